// Says what happened at one spot of the frame.

/** @param {Run} run @param {Frame} frame @param {Write} write */
function writeTime(run, frame, write) {
  const { columns } = frame.about;
  if (write.earlier) return "before this frame";
  return `line ${Math.floor(write.cell / columns)}, ${run.isAmiga ? "slot" : "cycle"} ${write.cell % columns}`;
}

/** @param {Bench} bench @param {Frame} frame @param {Write} write */
function writeRow(bench, frame, write) {
  const { run } = bench;
  const isStrobe = /^(RES[PMB][01L]|HMOVE|HMCLR|CXCLR|RSYNC)$/.test(write.name);
  return make(
    "tr",
    {},
    make("td", {}, make("code", {}, write.name)),
    make("td", {}, make("code", {}, isStrobe ? "" : hex(write.value, run.isAmiga ? 4 : 2))),
    make("td", { class: "quiet" }, writeTime(run, frame, write), write.byCopper && ", copper"),
    make("td", {}, write.site && (bench.link(write.site.trail) ?? make("code", {}, run.addressOf(write.site)))),
  );
}

/** @param {Bench} bench @param {Step | undefined} step */
function stepRow(bench, step) {
  if (!step) return make("div", { class: "now quiet" }, "No instruction begins in this frame by here.");
  const { run } = bench;
  const doing = ["", ", waiting", ", waiting for the blitter", " held by WSYNC"][step.kind];
  return make(
    "div",
    { class: "now" },
    make("code", {}, run.codeOf(step.site)),
    bench.link(step.site.trail),
    make("span", { class: "quiet" }, counted(step.cycles, "cycle"), doing),
    make("span", {}, swatch(run.hues[step.routine]), run.data.routines[step.routine].name),
  );
}

/** @param {Bench} bench @param {Frame} frame @param {Spot} spot @returns {Node[]} */
function describeSpot(bench, frame, spot) {
  const { run } = bench,
    { columns } = frame.about;
  const cell = spot.line * columns + Math.floor(spot.column);
  const pixel = pixelAt(run, frame, spot),
    user = run.data.busUsers?.[frame.bus[cell]];
  const where = make(
    "div",
    {},
    make("b", {}, `Line ${spot.line}, ${run.isAmiga ? "slot" : "cycle"} ${Math.floor(spot.column)}`),
    pixel
      ? make(
          "span",
          {},
          swatch(`rgb(${run.rgbOf(pixel.ink)})`),
          run.isAmiga ? hex(pixel.ink, 3) : `pixel ${pixel.x}, ${hex(pixel.ink, 2)}`,
        )
      : make("span", { class: "quiet" }, "blanking"),
    user && make("span", {}, swatch(BUS_HUES[frame.bus[cell]]), `bus: ${user.name}`),
  );
  const last = lastAt(frame.writes, cell + (run.isAmiga ? 0 : 1));
  const inBlanking = !pixel || pixel.writes[0]?.name === "VBLANK";
  const writes = inBlanking ? frame.writes.slice(Math.max(last - 3, 0), last + 1).reverse() : pixel.writes;
  const caption = inBlanking ? "The latest writes" : "The writes that made this pixel";
  return [
    where,
    stepRow(bench, frame.steps[lastAt(frame.steps, cell)]),
    make("div", { class: "quiet" }, writes.length ? caption : ""),
    make("table", {}, ...writes.map((write) => writeRow(bench, frame, write))),
  ];
}
