// Unpacks what page.c and page_frames.c wrote.

/** As StepKind. */
const STEP = { works: 0, polls: 1, pollsBlitter: 2, held: 3 };

/** @param {Packed} text */
async function unpack(text) {
  const packed = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** Records of five numbers, each at seven bits a byte. @param {Packed} text */
async function unpackRecords(text) {
  const records = [];
  let record = [],
    number = 0,
    scale = 1;
  for (const byte of await unpack(text)) {
    number += (byte & 0x7f) * scale;
    scale *= 0x80;
    if (byte & 0x80) continue;
    if (record.push(number) === 5) {
      records.push(record);
      record = [];
    }
    [number, scale] = [0, 1];
  }
  return records;
}

/** @param {StillData} still @returns {Promise<Still>} */
async function unpackStill({ width, rows, runs }) {
  const words = new DataView((await unpack(runs)).buffer);
  const inks = new Uint16Array(width * rows);
  for (let at = 0, pixel = 0; at < words.byteLength; at += 4)
    inks.fill(words.getUint16(at + 2, true), pixel, (pixel += words.getUint16(at, true)));
  return { width, rows, inks };
}

/** The program and its run. */
class Run {
  /** @param {Data} data */
  constructor(data) {
    this.data = data;
    this.isAmiga = data.check.machine === "amiga500";
    /** @type {Site[]} */
    this.sites = data.sites.map(([trail, address, bank, disassembly, least, most, firstEnd, lastEnd, cycles]) => ({
      trail,
      address,
      bank,
      disassembly,
      least,
      most,
      firstEnd,
      lastEnd,
      cycles,
    }));
    this.files = data.files.map(({ name, text }) => ({ name, lines: text.split("\n") }));
    this.bare = this.listBareCode();
    this.ranking = data.routines
      .filter(({ prominence }) => prominence)
      .sort((one, other) => other.prominence - one.prominence);
    this.hues = data.routines.map((routine) => ROUTINE_HUES[this.ranking.indexOf(routine)] ?? HUES.grey);
  }

  /** Code that has no source gets a file of its disassembly. */
  listBareCode() {
    const bare = this.sites.filter(
      (site) => site.disassembly && !(site.trail.length && this.files[site.trail[0][0]].lines[site.trail[0][1] - 1]),
    );
    bare.sort((one, other) => one.bank - other.bank || one.address - other.address);
    const lines = bare.map((site) => ` ${this.addressOf(site)}  ${site.disassembly}`);
    bare.forEach((site, index) => site.trail.unshift([this.files.length, index + 1, 0]));

    if (lines.length) this.files.push({ name: "(disassembly)", lines });
    return bare;
  }

  /** @param {Site} site */
  addressOf(site) {
    return `${site.bank < 0 ? "" : `${site.bank}:`}${hex(site.address, this.isAmiga ? 6 : 4)}`;
  }

  /** Without its label and its comment. @param {Site} site */
  codeOf(site) {
    if (site.disassembly || !site.trail.length) return site.disassembly || this.addressOf(site);
    const [file, line] = site.trail[0];
    const text = (this.files[file].lines[line - 1] ?? "").replace(/;.*/, "");
    return (text.replace(/^(\S+|\s*[\w.$]+:)\s+(?=\S)/, "").trim() || this.addressOf(site)).replace(/\s+/g, " ");
  }

  /** @param {PlaceData | null} place @param {Trail} known @returns {Trail} */
  trailOf(place, known = []) {
    if (!place || known.length) return known;
    const file = this.files.findIndex(({ name }) => name === place.file);
    if (place.line && this.files[file]?.lines[place.line - 1] !== undefined) return [[file, place.line, 0]];
    return this.bare.find(({ address, bank }) => address === place.address && bank === (place.bank ?? -1))?.trail ?? [];
  }

  /** @param {Step} step */
  hueOf(step) {
    if (step.kind === STEP.pollsBlitter) return BLITTER_WAIT_HUE;
    return step.kind !== STEP.works ? HUES.idle : this.hues[step.routine];
  }

  /** @param {number} ink */
  rgbOf(ink) {
    return this.data.palette?.[ink] ?? [((ink >> 8) & 15) * 17, ((ink >> 4) & 15) * 17, (ink & 15) * 17];
  }

  /** @param {Still} still */
  imageOf({ width, rows, inks }) {
    const image = new ImageData(width, rows);
    for (let at = 0, rgb = [0]; at < inks.length; at++) {
      if (!at || inks[at] !== inks[at - 1]) rgb = [...this.rgbOf(inks[at]), 255];
      image.data.set(rgb, 4 * at);
    }
    return image;
  }

  /** @param {Packed} text @param {boolean} earlier @returns {Promise<Write[]>} */
  async unpackWrites(text, earlier) {
    const writes = (await unpackRecords(text)).map(([cell, site, register, value, byCopper]) => ({
      cell,
      site: this.sites[site - 1] ?? null,
      name: this.data.registers[register] ?? hex(register, 3),
      value,
      byCopper: byCopper > 0,
      earlier,
    }));
    return writes.sort((one, other) => one.cell - other.cell);
  }

  /** @param {number} index @returns {Promise<Frame>} */
  async unpackFrame(index) {
    const about = /** @type {ExhibitData} */ (this.data.exhibits[index]);
    let cell = 0;
    const steps = (await unpackRecords(about.steps)).map(([gap, cycles, site, routine, kind]) => ({
      cell: (cell += gap),
      end: about.lines * about.columns,
      cycles,
      site: this.sites[site],
      routine,
      kind,
    }));
    for (let at = 1; at < steps.length; at++) steps[at - 1].end = steps[at].cell;
    return {
      about,
      findings: this.data.check.findings.filter((finding) => finding.exhibit === index),
      steps,
      picture: await unpackStill(about.picture),
      writes: await this.unpackWrites(about.writes, false),
      held: await this.unpackWrites(about.held, true),
      bus: await unpack(about.bus),
    };
  }

  /** Where in this frame the fault happened, or null.
   * @param {FindingData} finding @param {ExhibitData} about @returns {Spot | null} */
  spotOf({ frame, scanline, cycle }, about) {
    if (scanline === null || frame !== about.frame) return null;
    // The Amiga's counters turn three slots before the line ends. On the 2600 it is the cycle after the access.
    const column = (cycle ?? 0) / this.data.geometry.cyclesPerCell - (this.isAmiga ? 3 : 1);
    return { column: Math.max(column, 0) + 0.5, line: scanline % about.lines };
  }

  /** @param {number} index */
  exhibitName(index) {
    const { frame, reason, input } = /** @type {ExhibitData} */ (this.data.exhibits[index]);
    return `Frame ${grouped(frame)} · ${reason}${input === this.data.input ? "" : " (in play)"}`;
  }
}
