// Draws a frame's beam map at any zoom.

/** From this height, a scanline has room for its instructions under its pixels. */
const OPEN_LINE_PIXELS = 20;
const RULER = { left: 32, top: 20 };
const SCREEN = "#0a0c11",
  RULER_INK = "#97a1b3",
  FAULT_INK = "#ff8f52";
const MONO = "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace";

/** @typedef {{x: number, y: number, cell: number, line: number}} View the corner in cells, and pixels for each */

/** Calls `act` for the part in each scanline. @param {number} columns @param {{cell: number, end: number}} span
 * @param {(column: number, line: number, cells: number) => void} act */
function forEachPart(columns, { cell, end }, act) {
  for (let at = cell, cells = 0; at < end; at += cells) {
    cells = Math.min(end - at, columns - (at % columns));
    act(at % columns, Math.floor(at / columns), cells);
  }
}

class Painter {
  /** @param {Run} run @param {Frame} frame */
  constructor(run, frame) {
    this.run = run;
    this.frame = frame;
    const { columns, lines } = frame.about,
      { firstColumn, firstLine, inksPerCell } = run.data.geometry;
    /** @type {Box} */
    this.screen = {
      x: firstColumn,
      y: firstLine,
      width: frame.picture.width / inksPerCell,
      height: frame.picture.rows,
    };
    // The Amiga draws the end of a row in the first slots of the next line.
    this.width = Math.max(columns, this.screen.x + this.screen.width);
    this.height = lines;
    this.layers = { picture: this.pictureLayer(), code: this.codeLayer(), bus: this.busLayer() };
  }

  /** Clear where the 2600's VBLANK is on. */
  pictureLayer() {
    const canvas = canvasOf(this.run.imageOf(this.frame.picture)),
      { columns, lines } = this.frame.about;
    const blanks = [...this.frame.held, ...this.frame.writes].filter((write) => write.name === "VBLANK");
    const { firstColumn, inksPerCell } = this.run.data.geometry;
    blanks.forEach(({ cell, value }, index) => {
      if (value & 2)
        forEachPart(columns, { cell, end: blanks[index + 1]?.cell ?? columns * lines }, (column, line, cells) =>
          pen(canvas).clearRect(Math.round((column - firstColumn) * inksPerCell), line, cells * inksPerCell, 1),
        );
    });
    return canvas;
  }

  codeLayer() {
    const image = new ImageData(this.frame.about.columns, this.height),
      cells = image.width * image.height;
    for (const step of this.frame.steps) {
      // Each instruction keeps its own shade, so that a loop's rhythm shows.
      const shade = step.kind !== STEP.works ? 1 : 1 - ((step.site.address * 0.618) % 1) * 0.32;
      const rgba = [...rgbOf(this.run.hueOf(step)).map((level) => level * shade), 255];
      for (let cell = step.cell; cell < Math.min(step.end, cells); cell++) image.data.set(rgba, 4 * cell);
    }
    return canvasOf(image);
  }

  busLayer() {
    const image = new ImageData(this.frame.about.columns, this.height);
    const colours = BUS_HUES.map((hue) => [...rgbOf(hue), 255]);
    this.frame.bus.forEach((user, cell) => image.data.set(colours[user], 4 * cell));
    return canvasOf(image);
  }
}

/** One drawing of the map. */
class Painting {
  /** @param {Painter} painter @param {CanvasRenderingContext2D} context @param {View} view @param {Box} area */
  constructor(painter, context, view, area) {
    this.painter = painter;
    this.frame = painter.frame;
    this.context = context;
    this.view = view;
    this.area = area;
    this.columns = painter.frame.about.columns;
    this.firstLine = Math.max(Math.floor(view.y), 0);
    this.endLine = Math.min(Math.ceil(view.y + area.height / view.line), painter.height);
    this.isOpen = view.line >= OPEN_LINE_PIXELS;
  }

  /** @param {number} column */
  x(column) {
    return this.area.x + (column - this.view.x) * this.view.cell;
  }

  /** @param {number} line */
  y(line) {
    return this.area.y + (line - this.view.y) * this.view.line;
  }

  /** Those that may be in view. @template {{cell: number}} Item @param {Item[]} list */
  inView(list) {
    return list.slice(
      Math.max(lastAt(list, this.firstLine * this.columns), 0),
      lastAt(list, this.endLine * this.columns) + 1,
    );
  }

  /** @param {HTMLCanvasElement} layer @param {Box} box in cells @param {number} alpha */
  layer(layer, box, alpha) {
    const { context, view } = this;
    context.globalAlpha = alpha;
    context.imageSmoothingEnabled = box.width * view.cell * devicePixelRatio < layer.width;
    context.drawImage(layer, this.x(box.x), this.y(box.y), box.width * view.cell, box.height * view.line);
    context.globalAlpha = 1;
  }

  /** @param {string} shown */
  whole(shown) {
    const { layers, screen, height } = this.painter,
      all = { x: 0, y: 0, width: this.columns, height };
    this.layer(shown === "bus" ? layers.bus : layers.code, all, shown === "picture" ? 0.62 : 1);
    if (shown === "bus") return;
    this.context.globalCompositeOperation = shown === "picture" ? "source-over" : "screen";
    this.layer(layers.picture, screen, shown === "picture" ? 1 : 0.2);
    this.context.globalCompositeOperation = "source-over";
  }

  /** Each scanline as its pixels, over its instructions, over its bus slots. */
  openLines() {
    const { context, view, painter } = this,
      { layers, screen } = painter;
    const busHeight = this.frame.bus.length ? 0.17 : 0,
      top = 0.46 - busHeight / 2;
    context.imageSmoothingEnabled = false;
    for (let line = this.firstLine; line < this.endLine; line++) {
      if (line >= screen.y && line < screen.y + screen.height)
        context.drawImage(
          layers.picture,
          0,
          line - screen.y,
          layers.picture.width,
          1,
          this.x(screen.x),
          this.y(line),
          screen.width * view.cell,
          top * view.line,
        );
      if (busHeight)
        context.drawImage(
          layers.bus,
          0,
          line,
          this.columns,
          1,
          this.x(0),
          this.y(line + 1 - busHeight) - 1,
          this.columns * view.cell,
          busHeight * view.line - 1,
        );
    }
    const height = (1 - top - busHeight) * view.line - 3;
    context.font = `${clamp(height - 3, 8, 12)}px ${MONO}`;
    for (const step of this.inView(this.frame.steps))
      forEachPart(this.columns, step, (column, line, cells) =>
        this.instruction(step, { x: this.x(column), y: this.y(line + top) + 1, width: cells * view.cell - 1, height }),
      );
  }

  /** @param {Step} step @param {Box} box */
  instruction(step, { x, y, width, height }) {
    const { context, area } = this,
      { run } = this.painter,
      hue = run.hueOf(step);
    if (x > area.x + area.width || x + width < area.x) return;
    context.fillStyle = hue;
    context.fillRect(x, y, width, height);
    const left = Math.max(x, area.x) + 2,
      room = Math.floor((x + width - left) / context.measureText("0").width);
    const isDark = step.kind !== STEP.works || hue === HUES.blue;
    context.fillStyle = isDark ? "#dfe4ec" : SCREEN;
    const text = step.kind === STEP.held ? "held by WSYNC" : run.codeOf(step.site);
    if (room >= 3) context.fillText(text.slice(0, room), left, y + height / 2 + 0.5);
  }

  /** @param {Write[]} writes */
  writes(writes) {
    const { context, view } = this;
    const height = this.isOpen ? view.line * (this.frame.bus.length ? 0.375 : 0.46) : Math.max(view.line, 1.5);
    context.font = `${clamp(height - 3, 8, 10)}px ${MONO}`;
    writes.forEach((write, index) => {
      const x = this.x(write.cell % this.columns),
        y = this.y(Math.floor(write.cell / this.columns));
      const room = ((writes[index + 1]?.cell ?? Infinity) - write.cell) * view.cell;
      const width = this.isOpen ? context.measureText(write.name).width + 6 : 0;
      context.fillStyle = "#0a0c11b8";
      if (width && width <= room) context.fillRect(x, y, width, Math.min(height, 12));
      else if (view.line > 4) context.fillRect(x - 2, y, 4, height);
      context.fillStyle = write.byCopper ? HUES.yellow : "#fff";
      context.fillRect(x - 0.75, y, 1.5, height);
      if (width && width <= room) context.fillText(write.name, x + 3, y + Math.min(height, 12) / 2 + 0.5);
    });
  }

  /** Dims all but these. @param {{cell: number, end: number}[]} spans */
  light(spans) {
    const { context, view, area } = this,
      lit = new Path2D();
    for (const span of this.inView(spans))
      forEachPart(this.columns, span, (column, line, cells) =>
        lit.rect(this.x(column), this.y(line), Math.max(cells * view.cell, 2), Math.max(view.line, 1.5)),
      );
    if (this.isOpen) {
      context.strokeStyle = "#fff";
      context.lineWidth = 1.5;
      context.stroke(lit);
      return;
    }
    context.fillStyle = "#0a0c1173";
    context.fillRect(area.x, area.y, area.width, area.height);
    context.fillStyle = "#ffffffe6";
    context.fill(lit);
  }

  /** @param {Spot} spot @param {string} name */
  fault({ column, line }, name) {
    const { context, area } = this,
      x = this.x(column),
      y = this.y(line + (this.isOpen ? 0.7 : 0.5));
    if (x < area.x || y < area.y || x > area.x + area.width || y > area.y + area.height) return;
    context.beginPath();
    context.arc(x, y, 8, 0, 2 * Math.PI);
    for (const [colour, width] of /** @type {const} */ ([
      [SCREEN, 5],
      [FAULT_INK, 2.5],
    ])) {
      context.strokeStyle = colour;
      context.lineWidth = width;
      context.stroke();
    }
    if (this.isOpen) return;
    context.font = `bold 11px ${MONO}`;
    const width = context.measureText(name).width + 10;
    // The damage lies to the right of the fault and below it, so the name keeps clear of those.
    const left = clamp(x - width, area.x, area.x + area.width - width);
    const top = y - 30 < area.y ? y + 12 : y - 30;
    context.fillStyle = FAULT_INK;
    context.fillRect(left, top, width, 18);
    context.fillStyle = SCREEN;
    context.fillText(name, left + 5, top + 9.5);
  }

  /** @param {Spot} spot */
  cursor({ column, line }) {
    const { context, view, area } = this,
      x = this.x(Math.floor(column)),
      y = this.y(line);
    context.fillStyle = "#ffffff38";
    if (!this.isOpen) context.fillRect(area.x, y + view.line / 2 - 0.5, area.width, 1);
    context.fillRect(x + view.cell / 2 - 0.5, area.y, 1, area.height);
    for (const [colour, margin] of /** @type {const} */ ([
      [SCREEN, 2.5],
      ["#fff", 1],
    ])) {
      context.strokeStyle = colour;
      context.lineWidth = 1.5;
      context.strokeRect(x - margin, y - margin, view.cell + 2 * margin, view.line + 2 * margin);
    }
  }

  rulers() {
    const { context, view, area } = this;
    context.fillStyle = SCREEN;
    context.fillRect(0, 0, area.x, area.y + area.height);
    context.fillRect(0, 0, area.x + area.width, area.y);
    context.fillStyle = RULER_INK;
    context.font = `10px ${MONO}`;
    const across = roundStep(24 / view.cell),
      down = roundStep(19 / view.line);
    for (
      let column = Math.ceil(view.x / across) * across;
      column < this.columns && this.x(column) < area.x + area.width - 20;
      column += across
    ) {
      context.fillRect(this.x(column), area.y - 12, 1, 12);
      context.fillText(`${column}`, this.x(column) + 3, area.y - 8);
    }
    context.textAlign = "right";
    for (let line = Math.ceil((view.y - 0.4) / down) * down; line < this.endLine; line += down)
      context.fillText(
        `${Math.abs(line)}`,
        area.x - 6,
        clamp(this.y(line + 0.5), area.y + 4, area.y + area.height - (this.isOpen ? -this.view.line : 6)),
      );
    context.textAlign = "left";
  }
}
