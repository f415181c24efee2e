// Ties the beam map, the inspector and the source together. Pointing shows a thing; a click keeps it.

class Bench {
  /** @param {Run} run */
  constructor(run) {
    this.run = run;
    this.stage = new Stage(run, (spot, pins) => this.pointAtSpot(spot, pins));
    this.source = new SourcePane(run, (file, line, pins) => this.pointAtLine(file, line, pins));
    this.picker = /** @type {HTMLSelectElement} */ (byId("exhibit"));
    /** @type {Frame | null} */
    this.frame = null;
    /** @type {Spot | null} */
    this.keptSpot = null;
    this.keptLine = { file: 0, line: 0 };
    run.data.exhibits.forEach(
      (exhibit, index) => exhibit && this.picker.append(make("option", { value: `${index}` }, run.exhibitName(index))),
    );
    this.listen();
    this.showLayer("picture");
  }

  listen() {
    const { stage } = this;
    this.picker.addEventListener("change", () => this.open(Number(this.picker.value)));
    for (const choice of byId("layers").querySelectorAll("button"))
      choice.addEventListener("click", () => this.showLayer(choice.value));
    byId("show-writes").addEventListener("change", ({ target }) => {
      stage.showsWrites = /** @type {HTMLInputElement} */ (target).checked;
      stage.redraw();
    });
    byId("zoom-in").addEventListener("click", () => stage.zoomBy(2));
    byId("zoom-out").addEventListener("click", () => stage.zoomBy(0.5));
    byId("zoom-fit").addEventListener("click", () => stage.zoomBy(0));
    byId("zoom-cycles").addEventListener("click", () => stage.zoomToCycles());
  }

  /** @param {string} layer */
  showLayer(layer) {
    const { run } = this;
    for (const choice of byId("layers").querySelectorAll("button"))
      choice.setAttribute("aria-pressed", `${choice.value === layer}`);
    const present = new Set(this.frame?.steps.map((step) => run.hueOf(step)));
    const routines = [
      ...run.ranking.slice(0, ROUTINE_HUES.length).map(({ name }, rank) => [ROUTINE_HUES[rank], name]),
      [HUES.grey, "other code"],
      [BLITTER_WAIT_HUE, "waiting for the blitter"],
      [HUES.idle, "waiting"],
    ];

    const keys =
      layer === "bus"
        ? (run.data.busUsers ?? []).map(({ name }, user) => [BUS_HUES[user], name])
        : routines.filter(([hue]) => present.has(hue));
    byId("legend").replaceChildren(...keys.map(([hue, name]) => make("li", {}, swatch(hue), name)));
    this.stage.shown = layer;
    this.stage.redraw();
  }

  /** Opens a frame, with the beam at the finding or else in the middle.
   * @param {number} index @param {FindingData} [finding] */
  async open(index, finding) {
    this.picker.value = `${index}`;
    const frame = await this.run.unpackFrame(index);
    if (this.picker.value !== `${index}`) return;
    this.frame = frame;
    this.stage.show(frame);
    this.showLayer(this.stage.shown);
    const fault = finding ?? frame.findings[0],
      { columns, lines } = frame.about;
    const spot = (fault && this.run.spotOf(fault, frame.about)) ??
      this.keptSpot ?? { column: columns * 0.62, line: lines / 2 };
    this.pointAtSpot(this.stage.within(spot.column, spot.line), true);
    this.stage.reveal(spot);
    if (fault) this.showTrail(this.run.trailOf(fault));
  }

  /** @param {Trail} trail */
  showTrail(trail) {
    if (trail.length) this.source.show(trail[0][0], trail[0][1]);
    else this.source.select(0);
  }

  /** @param {Spot | null} pointed @param {boolean} keeps */
  pointAtSpot(pointed, keeps) {
    const { frame } = this,
      spot = pointed ?? this.keptSpot;
    if (!frame || !spot) return;
    if (keeps) {
      this.keptSpot = spot;
      this.keptLine.line = 0;
      this.light(0, 0);
    }
    this.inspect(frame, spot);
    const step = frame.steps[lastAt(frame.steps, spot.line * frame.about.columns + Math.floor(spot.column))];
    const { file, line } = this.keptLine;
    this.showTrail(!pointed && line ? [[file, line, 0]] : (step?.site.trail ?? []));
  }

  /** @param {Frame} frame @param {Spot} spot */
  inspect(frame, spot) {
    this.stage.spot = spot;
    this.stage.redraw();
    byId("inspector").replaceChildren(...describeSpot(this, frame, spot));
  }

  /** @param {number} file @param {number} line 0 for none @param {boolean} keeps */
  pointAtLine(file, line, keeps) {
    if (keeps) {
      this.keptLine = { file, line };
      this.source.select(line);
    }
    const [first] = line ? this.light(file, line) : this.light(this.keptLine.file, this.keptLine.line);
    if (!keeps || !first || !this.frame) return;
    const { columns } = this.frame.about;
    this.keptSpot = this.stage.within((first.cell % columns) + 0.5, first.cell / columns);
    this.stage.reveal(this.keptSpot);
    this.inspect(this.frame, this.keptSpot);
  }

  /** Lights up everywhere that a line ran, for the CPU or the copper. @param {number} file @param {number} line */
  light(file, line) {
    const sites = new Set(this.run.sites.filter(({ trail }) => trail.some((at) => at[0] === file && at[1] === line)));
    const steps = this.frame?.steps.filter((step) => sites.has(step.site)) ?? [];
    const moves = (this.frame?.writes ?? []).filter(({ byCopper, site }) => byCopper && site && sites.has(site));
    const spans = steps.length ? steps : moves.map(({ cell }) => ({ cell: Math.max(cell - 2, 0), end: cell + 1 }));
    const runs = steps.filter(({ kind }) => kind !== STEP.held);
    const cycles = runs.reduce((total, step) => total + step.cycles, 0);
    const count = counted(runs.length, sites.size > 1 ? "instruction" : "run");
    byId("lit").textContent = runs.length
      ? `Line ${line}: ${count}, ${counted(cycles, "cycle")} in this frame`
      : moves.length
        ? `Line ${line}: ${counted(moves.length, "copper move")} in this frame`
        : sites.size
          ? `Line ${line} does not run in this frame`
          : "Point at a line to see where it ran";
    this.stage.lit = spans;
    this.stage.redraw();
    return spans;
  }

  /** A button that leads to a line, or null if there is none. @param {Trail} trail @param {string} [text] */
  link(trail, text) {
    if (!trail.length) return null;
    const [file, line] = trail[0],
      { name } = this.run.files[file];
    const bare = file === this.run.data.files.length && this.run.bare[line - 1];
    return button("link", text ?? (bare ? this.run.addressOf(bare) : `${baseName(name)}:${line}`), () => {
      this.source.show(file, line);
      this.pointAtLine(file, line, true);
      this.source.element.focus({ preventScroll: true });
      byId("reader").scrollIntoView({ block: "nearest" });
    });
  }

  /** From elsewhere on the page. @param {number} index @param {FindingData} [finding] */
  async visit(index, finding) {
    byId("monitor").scrollIntoView({ block: "nearest" });
    this.stage.canvas.focus({ preventScroll: true });
    await this.open(index, finding);
  }
}
