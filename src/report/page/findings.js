// A card for each finding, with the picture as it is and as it would be without the fault.

/** Only what a television shows counts. @param {Run} run @param {Still} actual @param {Still} bent */
function compareStills(run, actual, bent) {
  const [top, rows] = run.data.visible ?? [0, actual.rows],
    { width } = actual;
  const image = run.imageOf(actual),
    mark = [...rgbOf(HUES.yellow), 255];
  const pixels = new Set(),
    halves = run.isAmiga ? 2 : 1;
  let [left, right, first, last] = [width, 0, actual.rows, 0];
  for (let at = 0; at < actual.inks.length; at++) {
    const x = at % width,
      y = Math.floor(at / width);
    if (y < top || y >= Math.min(top + rows, bent.rows) || actual.inks[at] === bent.inks[at]) {
      image.data.fill((image.data[4 * at] + image.data[4 * at + 1] + image.data[4 * at + 2]) / 9, 4 * at, 4 * at + 3);
      continue;
    }
    image.data.set(mark, 4 * at);
    pixels.add(Math.floor(at / halves));
    [left, right, first, last] = [Math.min(left, x), Math.max(right, x), Math.min(first, y), y];
  }
  const whole = { x: 0, y: top, width, height: rows };
  const share = clamp(1.3 * Math.max((right - left + 1) / width, (last - first + 1) / rows), 0.25, 1);
  const near = {
    x: Math.round(clamp((left + right - share * width) / 2, 0, width * (1 - share))),
    y: Math.round(clamp((first + last - share * rows) / 2, top, top + rows * (1 - share))),
    width: Math.round(share * width),
    height: Math.round(share * rows),
  };
  const verdict = pixels.size ? `${counted(pixels.size, "pixel")} ${pixels.size === 1 ? "differs" : "differ"}` : "";
  return { image, verdict, whole, near: pixels.size && share < 0.8 ? near : whole };
}

/** Where only the lengths differ: the longer frame, with the lines that the other lacks marked.
 * @param {Run} run @param {Still} actual @param {Still} bent */
function compareLengths(run, actual, bent) {
  const [shorter, longer] = [actual, bent].sort((one, other) => one.rows - other.rows);
  const { image } = compareStills(run, longer, longer),
    mark = [...rgbOf(HUES.yellow), 255];
  for (let at = shorter.inks.length; at < longer.inks.length; at++) image.data.set(mark, 4 * at);
  const whole = { x: 0, y: 0, width: longer.width, height: longer.rows + 8 };
  const lines = counted(longer.rows - shorter.rows, "line");
  return { image, whole, near: whole, verdict: `${lines} ${longer === actual ? "longer" : "shorter"}` };
}

/** @param {[ImageData, string][]} pictures @param {Box} box */
function figures(pictures, { x, y, width, height }) {
  return pictures.map(([image, caption]) => {
    const canvas = make("canvas", { width: `${width}`, height: `${height}`, role: "img", "aria-label": caption });
    pen(canvas).putImageData(image, -x, -y);
    return make("figure", {}, canvas, make("figcaption", {}, caption));
  });
}

/** @param {Run} run @param {NonNullable<FindingData["evidence"]>} evidence */
async function evidencePanel(run, evidence) {
  const actual = await unpackStill(evidence.actual),
    bent = await unpackStill(evidence.bent);
  const pixels = compareStills(run, actual, bent);
  const { image, verdict, whole, near } =
    pixels.verdict || actual.rows === bent.rows ? pixels : compareLengths(run, actual, bent);
  const lengths = actual.rows === bent.rows ? ["", ""] : [actual, bent].map(({ rows }) => `, ${rows} lines`);
  /** @type {[ImageData, string][]} */
  const pictures = [
    [run.imageOf(actual), `As it is${lengths[0]}`],
    [
      run.imageOf(bent),
      `${evidence.bentIsWorse ? "As it may be on another machine" : "Without the fault"}${lengths[1]}`,
    ],
    [image, verdict || "No pixel differs"],
  ];
  const grid = make("div", { class: "figures" }, ...figures(pictures, near));
  const toggle = make("input", { type: "checkbox" });
  toggle.addEventListener("change", () => grid.replaceChildren(...figures(pictures, toggle.checked ? whole : near)));
  return make("div", {}, grid, near !== whole && make("label", { class: "quiet" }, toggle, " Show the whole picture"));
}

/** For a fault that is measured and not replayed. @param {Bench} bench @param {number} index */
async function framePanel({ run }, index) {
  const frame = await run.unpackFrame(index),
    { layers } = new Painter(run, frame);
  const [y, height] = run.data.visible ?? [0, frame.picture.rows];
  const panel = figures([[run.imageOf(frame.picture), `Frame ${grouped(frame.about.frame)}`]], {
    x: 0,
    y,
    width: frame.picture.width,
    height,
  });
  panel.push(make("figure", {}, layers.code, make("figcaption", {}, "Its code, by routine")));
  if (run.isAmiga) panel.push(make("figure", {}, layers.bus, make("figcaption", {}, "Its bus slots")));
  return make("div", { class: "figures" }, ...panel);
}

/** @param {Bench} bench @param {PlaceData} place */
function placeLink(bench, place) {
  return bench.link(bench.run.trailOf(place));
}

/** @param {Bench} bench @param {FindingData} finding */
async function findingCard(bench, finding) {
  const { run } = bench,
    { severity, evidence, exhibit, input } = finding;
  const [file, line] = run.trailOf(finding)[0] ?? [];
  const code = run.files[file]?.lines[line - 1] ?? finding.disassembly,
    opens = Boolean(run.data.exhibits[exhibit]);
  const when = [
    finding.frame && `frame ${grouped(finding.frame)}`,
    finding.scanline !== null && `line ${finding.scanline}`,
    finding.count > 1 && `${grouped(finding.count)} times`,
  ]
    .filter(Boolean)
    .join(", ");
  const words = make(
    "div",
    {},
    make(
      "div",
      { class: "line-up" },
      make("span", { class: `pill ${severity}` }, severity),
      make("code", {}, finding.rule),
      placeLink(bench, finding),
      make("span", { class: "quiet" }, when),
    ),
    make("h3", {}, ...marked(finding.message)),
    code && make("pre", {}, code.trim()),
    make(
      "ul",
      {},
      ...finding.notes.map((note) =>
        make(
          "li",
          {},
          ...marked(note.message),
          " ",
          (note.line !== finding.line || note.file !== finding.file) && placeLink(bench, note),
        ),
      ),
    ),
    opens && button("button", "Open in the beam map", () => bench.visit(exhibit, finding)),
    input === run.data.input &&
      input !== "none" &&
      input.length < 200 &&
      make("p", { class: "note" }, `With --input ${input}`),
  );
  const panel = evidence ? await evidencePanel(run, evidence) : opens && (await framePanel(bench, exhibit));
  return make(
    "article",
    { class: `card padded finding ${severity === "error" ? "grave" : ""} ${panel ? "" : "brief"}` },
    words,
    panel,
  );
}

/** @param {Bench} bench */
async function showFindings(bench) {
  const { findings, frames, explored } = bench.run.data.check;
  for (const finding of findings) byId("findings").append(await findingCard(bench, finding));
  if (!findings.length)
    byId("findings").append(
      make(
        "p",
        { class: "card padded" },
        make("b", { class: "clean" }, "✓ No faults"),
        ` in ${counted(frames, "frame")}`,
        explored && `, nor in ${grouped(explored.frames)} more that were played`,
        ".",
      ),
    );
}

/** Claims that share a reason share a row. @param {Bench} bench */
function showProof(bench) {
  const { proof } = bench.run.data;
  const claims = proof?.claims.filter(({ verdict, conditional }) => verdict !== "proved" && !conditional) ?? [];
  const doubts = (proof?.findings ?? []).filter(({ severity }) => severity === "warning");
  const entries = claims.length
    ? claims.map(({ verdict, reason = "", cause, to }) => ({ verdict, reason, place: cause ?? to }))
    : doubts.map((doubt) => ({ verdict: /** @type {const} */ ("unknown"), reason: doubt.message, place: doubt }));
  const rows = [...new Set(entries.map(({ reason }) => reason))].map((reason) => {
    const alike = entries.filter((entry) => entry.reason === reason),
      [{ verdict }] = alike;
    const places = new Map(alike.map(({ place }) => [`${place?.file}:${place?.line ?? place?.address}`, place]));
    return make(
      "li",
      {},
      make("b", { class: verdict }, `${VERDICT_SIGNS[verdict]} ${verdict}`),
      make(
        "span",
        {},
        ...marked(reason),
        ...[...places.values()].flatMap((place) => [" ", place && placeLink(bench, place)]),
      ),
    );
  });
  byId("proof").hidden = !rows.length;
  byId("proof").append(make("div", { class: "card padded scroll", tabindex: "0" }, make("ul", {}, ...rows)));
}
