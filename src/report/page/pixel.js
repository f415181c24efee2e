// Which writes made a pixel. The colour tells which register drew it; where several hold that colour, all are named.

/** @typedef {Map<string, Write>} Registers */

/** @param {Frame} frame @param {number} cell @returns {Registers} */
function registersAt(frame, cell) {
  const writes = [...frame.held, ...frame.writes.slice(0, lastAt(frame.writes, cell) + 1)];
  return new Map(writes.map((write) => [write.name, write]));
}

/** The register that has this pixel of the playfield. @param {number} x @param {boolean} reflected */
function playfieldRegister(x, reflected) {
  const bit = (x < 80 ? x : reflected ? 159 - x : x - 80) >> 2;
  return bit < 4 ? "PF0" : bit < 12 ? "PF1" : "PF2";
}

/** @param {Registers} registers @param {number} ink @param {number} x */
function atariMakers(registers, ink, x) {
  const value = (/** @type {string} */ name) => registers.get(name)?.value ?? 0;
  const shows = (/** @type {string} */ name) => (value(name) & 0xfe) === (ink & 0xfe);
  if (value("VBLANK") & 2) return ["VBLANK"];
  const names = [],
    playfield = playfieldRegister(x, (value("CTRLPF") & 1) > 0);
  for (const n of [0, 1]) {
    if (!shows(`COLUP${n}`)) continue;
    // With vertical delay, what shows is the write before the last.
    if (value(`GRP${n}`) || value(`VDELP${n}`) & 1) names.push(`GRP${n}`, `COLUP${n}`, `RESP${n}`);
    if (value(`ENAM${n}`) & 2) names.push(`ENAM${n}`, `COLUP${n}`, `RESM${n}`);
    if (value("CTRLPF") & 2 && n === Number(x >= 80) && value(playfield)) names.push(playfield, `COLUP${n}`);
  }
  if (shows("COLUPF") && value(playfield)) names.push(playfield, "COLUPF");
  if (shows("COLUPF") && value("ENABL") & 2) names.push("ENABL", "COLUPF", "RESBL");
  if (shows("COLUBK")) names.unshift("COLUBK");
  if (!names.length && !ink && x < 8) return ["HMOVE"];
  return names.length ? names : ["COLUP0", "COLUP1", "COLUPF"].filter(shows);
}

/** @param {Registers} registers @param {number} ink */
function amigaMakers(registers, ink) {
  const planes = ((registers.get("BPLCON0")?.value ?? 0) >> 12) & 7;
  const colourName = (/** @type {number} */ index) => `COLOR${`${index}`.padStart(2, "0")}`;
  const colours = [...Array(32).keys()].filter(
    (index) => (index < 1 << planes || index > 16) && ((registers.get(colourName(index))?.value ?? -1) & 0xfff) === ink,
  );
  if (colours[0] === 0) return ["COLOR00", "BPLCON0"];
  const fetchers = (/** @type {number} */ index) => {
    const pair = ((index - 16) >> 2) << 1;
    if (index >= 1 << planes) return [pair, pair + 1].map((sprite) => `SPR${sprite}PTL`);
    return [...Array(planes).keys()].filter((plane) => (index >> plane) & 1).map((plane) => `BPL${plane + 1}PTL`);
  };
  // Hold-and-modify and half-bright colours are in no register.
  if (!colours.length) return [...fetchers((1 << planes) - 1), "BPLCON0"];
  return [...colours.map(colourName), ...colours.flatMap(fetchers), "BPLCON0"];
}

/** Null in the blanking. @param {Run} run @param {Frame} frame @param {Spot} spot */
function pixelAt(run, frame, { column, line }) {
  const { firstColumn, firstLine, inksPerCell } = run.data.geometry;
  const { width, rows, inks } = frame.picture;
  const x = Math.floor((column - firstColumn) * inksPerCell),
    y = line - firstLine;
  if (x < 0 || x >= width || y < 0 || y >= rows) return null;
  const ink = inks[y * width + x],
    cell = line * frame.about.columns + Math.floor(column);
  const makers = (/** @type {Registers} */ registers) =>
    [...new Set(run.isAmiga ? amigaMakers(registers, ink) : atariMakers(registers, ink, x))].flatMap(
      (name) => registers.get(name) ?? [],
    );
  // A write reaches the picture a pixel or two after it lands.
  const writes = makers(registersAt(frame, cell));
  return { x, ink, writes: writes.length ? writes : makers(registersAt(frame, cell - 1)) };
}
