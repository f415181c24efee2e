// Builds the page. Until it has, and if it cannot, the text of `check` stands in its place.

/** @param {Run} run */
function showHeading({ isAmiga, data: { check, proof } }) {
  const errors = check.findings.filter(({ severity }) => severity === "error").length,
    warnings = check.findings.length - errors;
  const verdict = byId("verdict");
  verdict.textContent = [
    errors ? `✗ ${counted(errors, "error")}` : "✓ no errors",
    warnings && counted(warnings, "warning"),
  ]
    .filter(Boolean)
    .join(", ");
  verdict.classList.add(errors ? "error" : warnings ? "warning" : "clean");
  const proved = proof?.claims.filter((claim) => claim.verdict === "proved").length;
  byId("facts").textContent = [
    isAmiga ? "Amiga 500" : "Atari 2600",
    check.tv.toUpperCase(),
    check.lines && `${check.lines} lines`,
    counted(check.frames, "frame"),
    proof?.claims.length && `${proved} of ${proof.claims.length} timings proved`,
  ]
    .filter(Boolean)
    .join(" · ");
  for (const element of document.querySelectorAll("[data-machine]"))
    if (element.getAttribute("data-machine") !== check.machine) element.remove();
  byId("theme").addEventListener("click", () => {
    const { dataset } = document.documentElement;
    const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    dataset.theme = isDark ? "light" : "dark";
  });
}

async function main() {
  const run = new Run(JSON.parse(new TextDecoder().decode(await unpack(byId("data").textContent ?? ""))));
  showHeading(run);
  for (const id of ["plain", "main", "nav", "verdict"]) byId(id).hidden = id === "plain";
  const bench = new Bench(run),
    { exhibits, check } = run.data;
  const fault = check.findings.find(({ severity, exhibit }) => severity === "error" && exhibits[exhibit]);
  const midway = exhibits.findIndex((exhibit) => exhibit?.reason === "midway");
  const first =
    fault?.exhibit ?? (midway >= 0 ? midway : exhibits.findLastIndex((exhibit) => exhibit?.input === run.data.input));
  if (first >= 0) await bench.open(first, fault);
  await showFindings(bench);
  showCharts(bench);
  showProfile(bench);
  (run.isAmiga ? showBus : showRom)(bench);
  showProof(bench);
  document.body.dataset.ready = "true";
}

addEventListener("DOMContentLoaded", main);
