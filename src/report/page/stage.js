// The canvas: zooming, panning and pointing, by mouse, touch and keyboard.

const MOST_LINE_PIXELS = 64;

class Stage {
  /** @param {Run} run @param {(spot: Spot | null, pins: boolean) => void} onPoint null when the pointer leaves */
  constructor(run, onPoint) {
    this.run = run;
    this.onPoint = onPoint;
    this.canvas = /** @type {HTMLCanvasElement} */ (byId("stage"));
    /** @type {Painter | null} */
    this.painter = null;
    /** @type {Spot | null} */
    this.spot = null;
    /** @type {{cell: number, end: number}[]} */
    this.lit = [];
    this.shown = "picture";
    this.showsWrites = false;
    this.zoom = 1;
    this.corner = { x: 0, y: 0 };
    /** @type {Map<number, {x: number, y: number}>} */
    this.touches = new Map();
    this.dragged = 0;
    this.isDue = false;
    this.listen();
  }

  /** @returns {Box} */
  get area() {
    const { clientWidth, clientHeight } = this.canvas;
    return { x: RULER.left, y: RULER.top, width: clientWidth - RULER.left, height: clientHeight - RULER.top };
  }

  /** Lines grow faster than cells, as text needs less width than the picture's shape would give it. @returns {View} */
  get view() {
    const { area, zoom } = this,
      { width = 1, height = 1 } = this.painter ?? {};
    const cell = area.width / width,
      line = area.height / height,
      mostCell = this.run.isAmiga ? 34 : 38;
    const power = Math.log(Math.max(mostCell / cell, 1)) / Math.log(Math.max(MOST_LINE_PIXELS / line, 2));
    return { ...this.corner, cell: cell * zoom ** Math.min(power, 1), line: line * zoom };
  }

  /** @param {Frame} frame */
  show(frame) {
    this.painter = new Painter(this.run, frame);
    this.moveTo(this.corner.x, this.corner.y);
  }

  /** @param {number} x @param {number} y */
  moveTo(x, y) {
    const { area, view } = this,
      { width = 1, height = 1 } = this.painter ?? {};
    this.corner = { x: clamp(x, 0, width - area.width / view.cell), y: clamp(y, 0, height - area.height / view.line) };
    this.redraw();
  }

  /** Keeps what is at this point of the canvas in place. @param {number} factor @param {{x: number, y: number}} at */
  zoomBy(factor, at = this.focus()) {
    const before = this.view,
      x = at.x - RULER.left,
      y = at.y - RULER.top;
    this.zoom = Math.max(this.zoom * Math.min(factor, MOST_LINE_PIXELS / before.line), 1);
    this.canvas.classList.toggle("zoomed", this.zoom > 1);
    const after = this.view;
    this.moveTo(before.x + x / before.cell - x / after.cell, before.y + y / before.line - y / after.line);
  }

  /** The cursor if it is in view, or else the middle. */
  focus() {
    const { area, view, spot } = this;
    const x = spot ? (spot.column - view.x) * view.cell : -1,
      y = spot ? (spot.line + 0.5 - view.y) * view.line : -1;
    const inView = x >= 0 && x <= area.width && y >= 0 && y <= area.height;
    return { x: area.x + (inView ? x : area.width / 2), y: area.y + (inView ? y : area.height / 2) };
  }

  zoomToCycles() {
    this.zoomBy((this.run.isAmiga ? 38 : 32) / this.view.line);
    if (this.spot) this.centre(this.spot);
  }

  /** @param {Spot} spot */
  centre({ column, line }) {
    const { area, view } = this;
    this.moveTo(column - area.width / view.cell / 2, line + 0.5 - area.height / view.line / 2);
  }

  /** Moves as little as it can. @param {Spot} spot */
  reveal({ column, line }) {
    const { area, view } = this;
    this.moveTo(
      clamp(view.x, column + 1 - area.width / view.cell, column - 1),
      clamp(view.y, line + 1 - area.height / view.line, line),
    );
  }

  /** @param {number} column @param {number} line @returns {Spot} */
  within(column, line) {
    const { width = 1, height = 1 } = this.painter ?? {};
    return { column: clamp(column, 0, width - 0.01), line: clamp(Math.floor(line), 0, height - 1) };
  }

  /** @param {MouseEvent} event */
  placeOf(event) {
    const box = this.canvas.getBoundingClientRect();
    return { x: event.clientX - box.left, y: event.clientY - box.top };
  }

  /** @param {MouseEvent} event */
  spotOf(event) {
    const { view } = this,
      { x, y } = this.placeOf(event);
    return this.within(view.x + (x - RULER.left) / view.cell, view.y + (y - RULER.top) / view.line);
  }

  /** @param {PointerEvent} event */
  move(event) {
    const from = this.touches.get(event.pointerId),
      to = this.placeOf(event);
    if (!from) return this.onPoint(this.spotOf(event), false);
    this.touches.set(event.pointerId, to);
    this.dragged += Math.hypot(to.x - from.x, to.y - from.y);
    const other = [...this.touches.values()].find((touch) => touch !== to);
    if (other)
      this.zoomBy(
        Math.hypot(to.x - other.x, to.y - other.y) / (Math.hypot(from.x - other.x, from.y - other.y) || 1),
        other,
      );
    else
      this.moveTo(this.corner.x - (to.x - from.x) / this.view.cell, this.corner.y - (to.y - from.y) / this.view.line);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    /** @type {Record<string, number[]>} */
    const moves = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
    /** @type {Record<string, number>} */
    const zooms = { "+": 2, "=": 2, "-": 0.5, 0: 0 };
    if (event.ctrlKey || event.metaKey || event.altKey || !(event.key in moves || event.key in zooms)) return;
    event.preventDefault();
    if (event.key in zooms) return this.zoomBy(zooms[event.key]);
    const [across, down] = moves[event.key].map((cells) => cells * (event.shiftKey ? 10 : 1));
    const spot = this.within((this.spot?.column ?? 0.5) + across, (this.spot?.line ?? 0) + down);
    this.reveal(spot);
    this.onPoint(spot, true);
  }

  listen() {
    const { canvas } = this;
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.dragged = this.touches.size ? Infinity : 0;
      this.touches.set(event.pointerId, this.placeOf(event));
    });
    canvas.addEventListener("pointerup", (event) => {
      if (this.touches.delete(event.pointerId) && this.dragged < 5) this.onPoint(this.spotOf(event), true);
    });
    canvas.addEventListener("pointercancel", (event) => this.touches.delete(event.pointerId));
    canvas.addEventListener("pointermove", (event) => this.move(event));
    canvas.addEventListener("pointerleave", () => this.onPoint(null, false));
    canvas.addEventListener("dblclick", (event) => this.zoomBy(4, this.placeOf(event)));
    canvas.addEventListener("keydown", (event) => this.press(event));
    canvas.addEventListener(
      "wheel",
      (event) => {
        // With the whole frame in view, scrolling down belongs to the page.
        if (this.zoom === 1 && !event.ctrlKey && (event.deltaY > 0 || scrollY > 0)) return;
        event.preventDefault();
        this.zoomBy(2 ** (-clamp(event.deltaY * (event.deltaMode ? 33 : 1), -120, 120) / 240), this.placeOf(event));
      },
      { passive: false },
    );
    new ResizeObserver(() => this.moveTo(this.corner.x, this.corner.y)).observe(canvas);
  }

  redraw() {
    if (!this.isDue) requestAnimationFrame(() => this.draw());
    this.isDue = true;
  }

  draw() {
    const { canvas, painter } = this,
      context = pen(canvas);
    this.isDue = false;
    if (!painter) return;
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    context.scale(devicePixelRatio, devicePixelRatio);
    context.textBaseline = "middle";
    const painting = new Painting(painter, context, this.view, this.area);
    if (painting.isOpen) painting.openLines();
    else painting.whole(this.shown);
    if (this.showsWrites || painting.isOpen) painting.writes(painting.inView(painter.frame.writes));
    if (this.lit.length) painting.light(this.lit);
    if (this.spot) painting.cursor(this.spot);
    painting.rulers();
    for (const finding of painter.frame.findings) {
      const spot = this.run.spotOf(finding, painter.frame.about);
      if (spot) painting.fault(spot, finding.rule);
    }
  }
}
