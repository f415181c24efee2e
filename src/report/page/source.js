// The source, with what was measured and proved in its margin.

const ROW_PIXELS = 19,
  CHUNK_ROWS = 100,
  LONG_FILE_ROWS = 3000;
const VERDICT_SIGNS = { proved: "✓", unknown: "?", violated: "✗" };

/** @typedef {object} Margin
 * @property {Map<number, Site[]>} uses the instructions of each expansion of the line
 * @property {Data["slacks"]} slacks
 * @property {ClaimData[]} claims
 * @property {FindingData[]} findings */

/** @param {ClaimData} claim @param {boolean} rangesHold */
function claimText({ kind, verdict, from, least, most, limit, reason }, rangesHold) {
  const known = least !== null && (rangesHold || verdict === "proved");
  const size = known
    ? `${most === null ? `${least} or more` : range(least, most)} ${kind === "frame" ? "lines" : "cycles"}`
    : "";
  const what = [kind, from?.line && `from line ${from.line}`].filter(Boolean).join(" ");
  return [`${verdict}: ${what}`, reason ?? (size && limit ? `${size} of ${limit}` : size)].filter(Boolean).join("; ");
}

/** @param {string} text @param {boolean} isC */
function colouredText(text, isC) {
  const pattern = isC ? /^()((?:"(?:\\.|[^"\\])*"|[^"])*?)(\/[/*].*)?$/s : /^([\w.$]+:?|)((?:"[^"]*"|[^";])*)(;.*)?$/s;
  const [, label, code, comment] = (text.length < 500 && pattern.exec(text)) || ["", "", text];
  return make(
    "span",
    { class: "text" },
    label && make("span", { class: "label" }, label),
    code,
    comment && make("span", { class: "comment" }, comment),
  );
}

class SourcePane {
  /** @param {Run} run @param {(file: number, line: number, pins: boolean) => void} onPoint line 0 when it leaves */
  constructor(run, onPoint) {
    this.run = run;
    this.onPoint = onPoint;
    this.element = byId("source");
    this.picker = /** @type {HTMLSelectElement} */ (byId("file"));
    /** @type {Map<number, Margin>[]} */
    this.margins = run.files.map(() => new Map());
    /** @type {HTMLElement[]} */
    this.sheets = [];
    this.file = -1;
    this.line = 0;
    this.lookout = new IntersectionObserver(
      (entries) => entries.forEach(({ isIntersecting, target }) => isIntersecting && this.fill(target)),
      { root: this.element, rootMargin: "100%" },
    );
    this.fillMargins();
    this.picker.append(
      ...run.files.map(({ name }) =>
        make(
          "option",
          { title: name },
          run.files.filter((file) => baseName(file.name) === baseName(name)).length > 1 ? name : baseName(name),
        ),
      ),
    );
    this.picker.addEventListener("change", () => this.open(this.picker.selectedIndex));
    this.listen();
    if (run.files.length)
      this.open(
        Math.max(
          run.files.findIndex(({ name }) => name === run.data.check.file),
          0,
        ),
      );
  }

  /** @param {Trail} trail @param {(margin: Margin, use: number) => void} act */
  along(trail, act) {
    for (const [file, line, use] of trail) {
      const margin = this.margins[file].get(line) ?? { uses: new Map(), slacks: [], claims: [], findings: [] };
      this.margins[file].set(line, margin);
      act(margin, use);
    }
  }

  fillMargins() {
    const { data, sites } = this.run;
    for (const site of sites.filter(({ most }) => most))
      this.along(site.trail, ({ uses }, use) => uses.set(use, [...(uses.get(use) ?? []), site]));
    for (const slack of data.slacks)
      this.along(this.run.trailOf(slack.place, slack.trail), ({ slacks }) => slacks.push(slack));
    for (const claim of data.proof?.claims ?? [])
      this.along(this.run.trailOf(claim.to, claim.trail), ({ claims }) => claims.push(claim));
    for (const finding of data.check.findings)
      this.along(this.run.trailOf(finding, finding.trail), ({ findings }) => findings.push(finding));
  }

  /** A macro call or a line of C counts each of its instructions once. @param {Site[][]} uses */
  cyclesCells(uses) {
    const sum = (/** @type {Site[]} */ sites, /** @type {"least" | "most" | "cycles"} */ key) =>
      sites.reduce((total, site) => total + site[key], 0);
    const least = Math.min(...uses.map((sites) => sum(sites, "least")));
    const most = Math.max(...uses.map((sites) => sum(sites, "most")));
    const cycles = sum(uses.flat(), "cycles"),
      share = cycles / (this.run.data.frameCycles || 1);
    const lasts = uses.map((sites) => sites.reduce((one, other) => (other.address > one.address ? other : one)));
    const ends = range(Math.min(...lasts.map((site) => site.firstEnd)), Math.max(...lasts.map((site) => site.lastEnd)));
    return [
      make(
        "span",
        {
          class: "cycles",
          style: `--share: ${percent(Math.sqrt(Math.min(share * 8, 1)))}`,
          title: `${counted(cycles, "cycle")} of work a frame, ${percent(share)}`,
        },
        range(least, most),
      ),
      this.run.isAmiga ? null : make("span", { class: "ends" }, ends),
    ];
  }

  /** @param {Margin["slacks"]} slacks */
  slackCell(slacks) {
    const [least] = [...slacks].sort((one, other) => one.cycles - other.cycles);
    if (!least) return make("span", { class: "slack" });
    const title = `at worst, ${counted(Math.abs(least.cycles), "cycle")} ${least.cycles < 0 ? "late" : "to spare"}`;
    return make(
      "span",
      { class: `slack ${least.cycles < 0 ? "error" : ""}`, title: `${least.deadline}: ${title}` },
      grouped(least.cycles),
    );
  }

  /** @param {Margin} margin */
  markCell({ claims, findings }) {
    const verdict = /** @type {const} */ (["violated", "unknown", "proved"]).find((each) =>
      claims.some((claim) => claim.verdict === each),
    );
    const title = [
      ...findings.map(({ severity, message }) => `${severity}: ${message}`),
      ...claims.map((claim) => claimText(claim, this.run.data.proof?.ranges_hold ?? false)),
    ].join("\n");
    return make(
      "span",
      { class: `mark ${findings[0]?.severity ?? verdict ?? ""}`, title },
      findings.length ? "!" : verdict && VERDICT_SIGNS[verdict],
    );
  }

  /** @param {number} file @param {number} line */
  row(file, line) {
    const { name, lines } = this.run.files[file];
    const margin = this.margins[file].get(line) ?? { uses: new Map(), slacks: [], claims: [], findings: [] };
    const cycles = margin.uses.size
      ? this.cyclesCells([...margin.uses.values()])
      : [make("span", { class: "cycles" }), this.run.isAmiga ? null : make("span", { class: "ends" })];
    return make(
      "div",
      {
        class: `row ${margin.findings[0]?.severity ?? ""}`,
        id: `line-${file}-${line}`,
        role: "option",
        "data-line": `${line}`,
      },
      make("span", { class: "number" }, `${line}`),
      ...cycles,
      this.slackCell(margin.slacks),
      this.markCell(margin),
      colouredText(lines[line - 1], /\.[ch]$/i.test(name)),
    );
  }

  /** @param {Element | null} chunk */
  fill(chunk) {
    if (!chunk || chunk.firstChild) return;
    const [, file, first] = chunk.id.split("-").map(Number);
    const lines = this.run.files[file].lines.slice(first, first + CHUNK_ROWS);
    chunk.append(...lines.map((_, index) => this.row(file, first + index + 1)));
  }

  /** @param {number} file */
  sheet(file) {
    const { isAmiga, files } = this.run,
      { lines } = files[file];
    const widest = lines.reduce((most, text) => Math.max(most, text.replaceAll("\t", "        ").length), 0);
    const head = [
      ["number", "", ""],
      ["cycles", "cycles", "Least and most, as measured. The bar is its share of the frame"],
      ...(isAmiga ? [] : [["ends", "ends", "The cycles of the scanline on which it ends"]]),
      ["slack", "slack", "The fewest cycles that were left at this wait, in any frame"],
      ["mark", "", ""],
      ["text", "", ""],
    ];
    const sheet = make(
      "div",
      { class: "sheet", style: `width: ${Math.min(widest, 400) + 34}ch; --slack: ${isAmiga ? 9 : 6.5}ch` },
      make(
        "div",
        { class: "row head", "aria-hidden": "true" },
        ...head.map(([name, text, title]) => make("span", { class: name, title }, text)),
      ),
    );
    for (let first = 0; first < lines.length; first += CHUNK_ROWS) {
      const height = Math.min(lines.length - first, CHUNK_ROWS) * ROW_PIXELS;
      const chunk = make("div", { id: `chunk-${file}-${first}`, style: `height: ${height}px` });
      sheet.append(chunk);
      // A short file is there whole, for the browser's search.
      if (lines.length > LONG_FILE_ROWS) this.lookout.observe(chunk);
      else this.fill(chunk);
    }
    return sheet;
  }

  /** @param {number} file */
  open(file) {
    if (file === this.file) return;
    this.select(0);
    this.picker.selectedIndex = this.file = file;
    this.element.replaceChildren((this.sheets[file] ??= this.sheet(file)));
  }

  /** @param {number} line or 0 for none */
  select(line) {
    this.element.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
    this.line = line;
    this.fill(document.getElementById(`chunk-${this.file}-${line - 1 - ((line - 1) % CHUNK_ROWS)}`));
    const id = `line-${this.file}-${line}`;
    document.getElementById(id)?.setAttribute("aria-selected", "true");
    this.element.setAttribute("aria-activedescendant", line ? id : "");
  }

  /** @param {number} file @param {number} line */
  show(file, line) {
    this.open(file);
    this.select(line);
    const { scrollTop, clientHeight } = this.element,
      top = line * ROW_PIXELS;
    if (top < scrollTop + 2 * ROW_PIXELS || top > scrollTop + clientHeight - 2 * ROW_PIXELS)
      this.element.scrollTop = top - Math.round(clientHeight / 2 / ROW_PIXELS) * ROW_PIXELS;
  }

  listen() {
    const { element } = this;
    const lineOf = (/** @type {Event} */ { target }) =>
      Number(/** @type {Element} */ (target).closest(".row")?.getAttribute("data-line") ?? 0);
    element.addEventListener("pointerover", (event) => this.onPoint(this.file, lineOf(event), false));
    element.addEventListener("pointerleave", () => this.onPoint(this.file, 0, false));
    element.addEventListener("click", (event) => this.onPoint(this.file, lineOf(event), true));
    element.addEventListener("keydown", (event) => {
      const count = this.run.files[this.file]?.lines.length ?? 0;
      const step = { ArrowUp: -1, ArrowDown: 1, PageUp: -15, PageDown: 15, Home: -count, End: count }[event.key];
      if (event.key === "Escape") this.onPoint(this.file, 0, true);
      if (!step || !count) return;
      event.preventDefault();
      this.show(this.file, clamp(this.line + step, 1, count));
      this.onPoint(this.file, this.line, true);
    });
  }
}
