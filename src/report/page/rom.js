// The 2600's ROM, a row for each page.

const PAGE_BYTES = 256;

/** A table that could fit in a page, and does not lie in one. @param {RomSpan} span */
function isSplit({ kind, address, size }) {
  return kind === "data" && size <= PAGE_BYTES && address >> 8 !== (address + size - 1) >> 8;
}

/** @param {Bench} bench @param {RomSpan} span @param {number} start the page's offset */
function romPiece(bench, span, start) {
  const first = Math.max(span.offset - start, 0),
    bytes = Math.min(span.offset + span.size - start, PAGE_BYTES) - first;
  const text = bytes >= 12 ? span.label : "",
    piece = bench.link(span.trail, text) ?? make("div", {}, text);
  piece.className = `kind-${isSplit(span) ? "split" : span.kind}`;
  piece.style.cssText = `left: ${first / 2.56}%; width: ${bytes / 2.56}%`;
  piece.title = piece.ariaLabel = [
    span.label || span.kind,
    counted(span.size, "byte"),
    span.address >= 0 && `${hex(span.address, 4)}–${hex(span.address + span.size - 1, 4)}`,
    isSplit(span) && "crosses a page",
  ]
    .filter(Boolean)
    .join(", ");
  piece.tabIndex = span.kind === "data" ? 0 : -1;
  return { piece, free: span.kind === "free" ? bytes : 0 };
}

/** @param {Bench} bench @param {RomSpan[]} spans those in the page @param {number} start @param {number} origin */
function romRow(bench, spans, start, origin) {
  const pieces = spans.map((span) => romPiece(bench, span, start));
  const free = pieces.reduce((total, piece) => total + piece.free, 0);
  return make(
    "div",
    { class: "page" },
    make("span", {}, hex((origin + start) & 0xffff, 4)),
    make("div", { class: "bytes" }, ...pieces.map(({ piece }) => piece)),
    make("span", {}, free ? `${free} free` : ""),
  );
}

/** @param {Bench} bench */
function showRom(bench) {
  const { rom = [], cart } = bench.run.data,
    BANK_BYTES = 4096;
  const size = rom.reduce((total, span) => total + span.size, 0);
  const bytesOf = (/** @type {string} */ kind) =>
    rom.reduce((total, span) => total + (span.kind === kind ? span.size : 0), 0);
  const pages = make("div", { class: "scroll" });
  for (let start = 0, origin = 0, bytes = 0; start < size; start += bytes) {
    const spans = rom.filter((span) => span.offset < start + PAGE_BYTES && span.offset + span.size > start);
    const placed = spans.find(({ address }) => address >= 0);
    if (placed) origin = placed.address - placed.offset;
    else if (start % BANK_BYTES === 0) origin = 0x10000 - Math.min(size, BANK_BYTES) - start;
    if (size > BANK_BYTES && start % BANK_BYTES === 0)
      pages.append(make("h3", {}, `${start / 1024}K to ${(start + BANK_BYTES) / 1024}K`));
    // Empty pages that follow each other in a bank share a row.
    const end = Math.min(spans[0].offset + spans[0].size, start - (start % BANK_BYTES) + BANK_BYTES);
    bytes = PAGE_BYTES * Math.max(spans[0].kind === "free" ? Math.floor((end - start) / PAGE_BYTES) : 1, 1);
    const row = romRow(bench, spans, start, origin);
    if (bytes > PAGE_BYTES) {
      row.querySelector(".kind-free")?.append(`${bytes / PAGE_BYTES} empty pages`);
      row.lastElementChild?.replaceChildren(`${bytes} free`);
    }
    pages.append(row);
  }
  const keys = [
    ["code", "code"],
    ["data", "tables"],
    ["used", "used"],
    ["free", "free"],
  ]
    .filter(([kind]) => bytesOf(kind))
    .map(([kind, name]) => [kind, `${name} ${grouped(bytesOf(kind))}`]);
  if (rom.some(isSplit)) keys.push(["split", "a table that crosses a page"]);
  byId("rom").append(
    make(
      "div",
      { class: "card padded" },
      make(
        "ul",
        { class: "legend" },
        make("li", {}, make("b", {}, `${cart} cartridge`)),
        ...keys.map(([kind, text]) => make("li", {}, make("span", { class: `swatch kind-${kind}` }), text)),
      ),
      pages,
      bytesOf("used") > 0 &&
        make("p", { class: "note" }, "Without source, a run of 16 or more $00 or $FF is taken to be free."),
    ),
  );
}
