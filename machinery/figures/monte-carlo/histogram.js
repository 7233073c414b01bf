// The pile of one score over many test sets. `weigh` gives the weight of each class's recall.
// Needs: shared/plot monte-carlo/guesses

function scoreHistogram(name, style, weigh) {
  const BINS = 50;
  const TOP = 22;
  const FLOOR = 128;
  const HEADROOM = 12; // It lets the first few test sets be seen to pile up.
  const { svg, line, text, path, axis } = plot([0, 1], FLOOR + 22, `Histogram of the ${name.toLowerCase()}`);
  const exactCells = [make("td"), make("td")];
  const drawnCells = [make("td"), make("td")];
  const row = (title, cells) => make("tr", {}, make("th", { scope: "row" }, title), ...cells);
  const headings = ["mean", "s.d."].map((title) => make("th", { scope: "col" }, title));
  const table = make("table", {},
    make("tr", {}, make("td"), ...headings), row("exact", exactCells), row("simulated", drawnCells));
  const element = make("div", { role: "group", "aria-label": name },
    make("p", { class: `title ${style}` }, name), svg, table);
  let pile;

  function reset(settings) {
    const weights = weigh(settings.sizes);
    // A bin holds a whole number of the score's smallest steps, or the bars would be falsely uneven.
    const steps = Math.round(Math.max(...settings.sizes.map((size, y) => size / weights[y])));
    const grid = steps * Math.ceil(BINS / steps);
    const width = Math.round(grid / BINS);
    const bins = range(Math.floor(grid / width) + 1).fill(0);
    const exact = guesses.moments(settings, weights);
    pile = { weights, grid, width, bins, exact, total: 0, squares: 0, n: 0 };
  }

  function add(recalls) {
    const score = sum(recalls.map((recall, y) => pile.weights[y] * recall));
    pile.bins[Math.floor(Math.round(score * pile.grid) / pile.width)] += 1;
    pile.total += score;
    pile.squares += score ** 2;
    pile.n += 1;
  }

  function bars() {
    const unit = (FLOOR - TOP) / (Math.max(...pile.bins) + HEADROOM);
    const edge = (bin) => Math.min(1.01, (bin * pile.width - 0.5) / pile.grid);
    return pile.bins.flatMap((height, bin) => {
      const left = edge(bin + 0.06);
      const right = edge(bin + 0.94);
      const top = FLOOR - (height && Math.max(1, height * unit));
      return [[left, FLOOR], [left, top], [right, top], [right, FLOOR]];
    });
  }

  function write(cells, values) {
    cells.forEach((cell, i) => (cell.textContent = Number.isNaN(values[i]) ? "–" : fixed(values[i], 3)));
  }

  // The accuracy has no such mark, since its level under guessing depends on the die.
  const chanceMarks = (chance) => [line(chance, TOP - 4, FLOOR, "chance"), text(chance, TOP - 9, "chance", "axis")];

  function show() {
    const { exact, total, squares, n, weights } = pile;
    const variance = n > 1 ? Math.max(0, squares - total ** 2 / n) / (n - 1) : NaN;
    svg.replaceChildren(
      path(bars(), `area strong ${style}`),
      ...axis(FLOOR, [[0, "0"], [1 / 3, "1/3"], [2 / 3, "2/3"], [1, "1"]]),
      ...(style === "balanced" ? chanceMarks(1 / weights.length) : []),
    );
    write(exactCells, [exact.mean, exact.deviation]);
    write(drawnCells, [total / n, Math.sqrt(variance)]);
  }

  return { element, reset, add, show };
}
