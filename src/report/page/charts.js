// The figures of every frame. Where there are too many frames to draw, a band spans the least and the most.

/** @typedef {{title: string, series: SeriesData, isShare: boolean}} Chart a share is per mille */

const PER_MILLE = 1000;

/** @param {string} className @param {string} steps */
function svgPath(className, steps) {
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  path.setAttribute("class", className);
  path.setAttribute("d", steps);
  return path;
}

/** @param {SeriesData} series @param {number} frames @param {number} low @param {number} high */
function chartSvg({ width, buckets }, frames, low, high) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("viewBox", `0 ${-high} ${frames} ${high - low}`);
  svg.setAttribute("preserveAspectRatio", "none");
  let band = "",
    under = "",
    tops = "",
    bottoms = "",
    start = 0;
  [...buckets, null].forEach((bucket, index) => {
    const left = Math.min(index * width, frames),
      right = Math.min(left + width, frames);
    if (bucket) {
      start = tops ? start : left;
      tops += `${left},${-bucket[1]} ${right},${-bucket[1]} `;
      bottoms = `${right},${-bucket[0]} ${left},${-bucket[0]} ${bottoms}`;
    } else if (tops) {
      band += `M${tops}${bottoms}Z`;
      under += `M${start},${-low} ${tops}${left},${-low}Z`;
      tops = bottoms = "";
    }
  });
  svg.append(svgPath("under", under), svgPath("band", band));
  return svg;
}

/** @param {Chart} chart @param {number} frames */
function chartBlock({ title, series, isShare }, frames) {
  const values = series.buckets.flatMap((bucket) => bucket ?? []);
  const least = Math.min(...values),
    most = Math.max(...values),
    isFlat = !isShare && least === most;
  const label = (/** @type {number} */ value) => (isShare ? percent(value / PER_MILLE) : grouped(value));
  const span = (/** @type {number[]} */ [from, to]) => (from === to ? label(from) : `${label(from)} to ${label(to)}`);
  const step = isShare ? 250 * roundStep(most / 1500) : roundStep((most - least) / 3);
  const low = isShare ? 0 : Math.max(Math.ceil(least / step - 1) * step, 0);
  const high = isShare ? Math.max(PER_MILLE, most) * 1.08 : Math.floor(most / step + 1) * step;
  const plot = make("div", { class: isFlat ? "plot flat" : isShare ? "plot" : "plot low" });
  for (let value = low; value <= high; value += step)
    if (!isFlat || value === least)
      plot.append(
        make(
          "div",
          {
            class: isShare && value === PER_MILLE ? "tick limit" : "tick",
            style: `bottom: ${percent((value - low) / (high - low))}`,
          },
          make("span", {}, isShare ? `${value / 10}%` : grouped(value)),
        ),
      );
  plot.append(chartSvg(series, frames, low, high));
  const summary = `${least === most ? "always " : ""}${span([least, most])}`;
  const readout = make("span", { class: "quiet" }, summary);
  plot.addEventListener("pointermove", ({ clientX }) => {
    const box = plot.getBoundingClientRect();
    const index = Math.floor(clamp(((clientX - box.left) / box.width) * frames, 0, frames - 1) / series.width);
    const bucket = series.buckets[index];
    readout.textContent = `frame ${range(index * series.width + 1, Math.min((index + 1) * series.width, frames))}: ${
      bucket ? span(bucket) : "not measured"
    }`;
  });
  plot.addEventListener("pointerleave", () => (readout.textContent = summary));
  return {
    plot,
    block: make("div", { class: "chart" }, make("div", { class: "line-up" }, make("h3", {}, title), readout), plot),
  };
}

/** @param {Run} run @returns {Chart[]} */
function chartsOf({
  isAmiga,
  data: {
    series: { budget, pace, lines },
  },
}) {
  const charts = isAmiga
    ? [
        { title: "Budget used by the main loop", series: budget, isShare: true },
        { title: "Passes of the main loop", series: pace, isShare: false },
      ]
    : [
        budget.buckets.length
          ? { title: "Budget used, of the tightest timer", series: budget, isShare: true }
          : { title: "Budget used: the time that WSYNC does not hold the CPU", series: pace, isShare: true },
      ];
  return [...charts, { title: "Scanlines", series: lines, isShare: false }].filter(
    ({ series }) => series.buckets.length,
  );
}

/** @param {Bench} bench */
function showCharts(bench) {
  const { run } = bench,
    { frames, findings } = run.data.check;
  const charts = chartsOf(run).map((chart) => chartBlock(chart, frames));
  const axis = make("div", { class: "axis" }),
    chips = make("div", { class: "line-up chips" });
  const step = roundStep(frames / 4);
  for (let frame = 0; frame < frames - 0.6 * step; frame += step)
    axis.append(make("span", { style: `left: ${percent(frame / frames)}` }, grouped(frame || 1)));
  axis.append(make("span", { style: "left: 100%" }, grouped(frames)));
  run.data.exhibits.forEach((exhibit, index) => {
    if (!exhibit) return;
    chips.append(button("button", run.exhibitName(index), () => bench.visit(index)));
    if (exhibit.input !== run.data.input) return;
    const isFault = findings.some((finding) => finding.exhibit === index);
    const pin = button(isFault ? "pin fault" : "pin", isFault ? "!" : "▾", () => bench.visit(index));
    Object.assign(pin, { title: run.exhibitName(index), ariaLabel: run.exhibitName(index), tabIndex: -1 });
    pin.style.left = percent((exhibit.frame - 0.5) / frames);
    charts[0]?.plot.append(pin);
  });
  byId("frames").append(
    make(
      "div",
      { class: "card padded" },
      ...charts.map(({ block }) => block),
      charts.length ? axis : make("p", { class: "quiet" }, "The run ended before start-up was over."),
      chips,
      run.data.check.explored &&
        make(
          "p",
          { class: "note" },
          "The charts are of the run without input. Frames “in play” are from games that the check played.",
        ),
    ),
  );
}
