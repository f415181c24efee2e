// The time by routine and, on the Amiga, the main loops' budgets and the users of the bus.

/** @param {string[]} heads "" for a bar @param {Child[][]} rows */
function table(heads, rows) {
  const classOf = (/** @type {number} */ column) => ({ class: column && !heads[column] ? "bar" : "" });
  return make(
    "table",
    {},
    heads.some(Boolean) && make("tr", {}, ...heads.map((head, column) => make("th", classOf(column), head))),
    ...rows.map((row) => make("tr", {}, ...row.map((cell, column) => make("td", classOf(column), cell)))),
  );
}

/** @param {number} share @param {string} hue */
function bar(share, hue) {
  return make("div", { style: `width: ${percent(Math.min(share, 1))}; background: ${hue}` });
}

/** @param {Bench} bench */
function showProfile(bench) {
  const { run } = bench,
    { routines, frameCycles, sampledFrames } = run.data;
  const waiting = routines.reduce((total, routine) => total + routine.waiting, 0);
  const ranked = routines
    .filter(({ cycles, most, prominence }) => cycles || prominence || most > frameCycles / 100)
    .sort((one, other) => other.cycles - one.cycles || other.most - one.most);
  const longest = ranked[0]?.cycles || 1,
    share = (/** @type {number} */ cycles) => percent(cycles / (frameCycles || 1));
  const rows = ranked.map((routine) => {
    const { name, site, cycles, most, calls } = routine,
      hue = run.hues[routines.indexOf(routine)];
    return [
      make("span", {}, swatch(hue), bench.link(run.sites[site].trail, name) ?? make("code", {}, name)),
      cycles ? bar(cycles / longest, hue) : "",
      share(cycles),
      grouped(cycles),
      grouped(most),
      calls ? `${+calls.toFixed(1)}` : "",
    ];
  });
  rows.unshift([
    make("span", { class: "quiet" }, swatch(HUES.idle), "waiting"),
    "",
    share(waiting),
    grouped(waiting),
    "",
    "",
  ]);
  byId("profile").append(
    make(
      "div",
      { class: "card padded" },
      make("div", { class: "scroll" }, table(["Routine", "", "Share", "Mean", "Most", "Calls"], rows)),
      make(
        "p",
        { class: "note" },
        "Cycles a frame in each routine’s own code. Means are of a sample of ",
        `${counted(sampledFrames, "frame")}; the most also takes in start-up and the frames that can be opened.`,
      ),
    ),
  );
}

/** @param {Bench} bench @param {BudgetData} budget */
function budgetCard(bench, budget) {
  const { typical, worst, allowed_cycles: allowed } = budget,
    longest = Math.max(allowed, worst.cycles);
  const row = (/** @type {string} */ name, /** @type {number} */ cycles, /** @type {string} */ hue) => [
    name,
    bar(cycles / longest, cycles > allowed ? HUES.vermilion : hue),
    percent(cycles / allowed),
    grouped(cycles),
  ];
  const losses = [
    ["waiting for the blitter", worst.blitter_wait_cycles],
    ...Object.entries(worst.dma).map(([name, cycles]) => [`lost to ${name}`, cycles]),
  ].filter(([, cycles]) => cycles);
  return make(
    "div",
    { class: "card padded" },
    make("h3", {}, bench.link(bench.run.trailOf(budget), budget.name) ?? budget.name, `, paced by ${budget.paced_by}`),
    table(
      ["A pass", "", "Share", "Cycles"],
      [
        row("Allowed", allowed, "var(--rule)"),
        row("Typical", typical.cycles, HUES.sky),
        row(`Worst (frame ${grouped(worst.frame)})`, worst.cycles, HUES.sky),
        ...losses.map(([name, cycles]) => row(`… ${name}`, Number(cycles), HUES.grey)),
      ],
    ),
  );
}

/** @param {Bench} bench */
function showBus(bench) {
  const users = (bench.run.data.busUsers ?? [])
    .map((user, index) => ({ ...user, hue: BUS_HUES[index] }))
    .filter(({ slots }) => slots)
    .sort((one, other) => Number(one.hue === HUES.idle) - Number(other.hue === HUES.idle));
  const total = users.reduce((sum, { slots }) => sum + slots, 0);
  byId("bus").append(
    ...(bench.run.data.check.budgets ?? []).map((budget) => budgetCard(bench, budget)),
    make(
      "div",
      { class: "card padded" },
      make("h3", {}, "Who has the bus"),
      make(
        "div",
        { class: "stack" },
        ...users.map(({ slots, hue }) => make("div", { style: `flex: ${slots}; background: ${hue}` })),
      ),
      table(
        ["User", "Share", "Slots a frame"],
        users.map(({ name, slots, hue }) => [
          make("span", {}, swatch(hue), name),
          percent(slots / total),
          grouped(slots),
        ]),
      ),
    ),
  );
}
