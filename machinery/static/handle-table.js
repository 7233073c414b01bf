// A table of counts to edit. Predictions are in rows, and all arithmetic is exact.
"use strict";

(() => {
  const figure = document.querySelector("figure.handle-table");
  if (!figure) return;
  const { make, button, range } = handles;

  const PRESETS = {
    "Nine points": [[1, 1, 2], [1, 1, 0], [1, 1, 1]],
    "A guess": [[12, 6, 3], [4, 2, 1], [8, 4, 2]],
    "Three-cycle": [[1, 2, 0], [0, 1, 2], [2, 0, 1]],
  };

  const sum = (terms) => terms.reduce((a, b) => a + b, 0n);
  const abs = (a) => (a < 0n ? -a : a);
  const gcd = (a, b) => (b ? gcd(b, a % b) : a);
  const fraction = (a, b) => (a % b ? `${a / gcd(a, b)}/${b / gcd(a, b)}` : `${a / b}`);
  const permutations = (items) =>
    items.length < 2
      ? [items]
      : items.flatMap((i) => permutations(items.filter((j) => j !== i)).map((p) => [i, ...p]));

  // The cell furthest from independence, or null for a CCA.
  function witness(counts, classes) {
    const total = sum(classes);
    let found = null;
    counts.forEach((row, i) => row.forEach((count, j) => {
      const [joint, product] = [count * total, sum(row) * classes[j]];
      const gap = abs(joint - product);
      if (gap && gap >= (found?.gap ?? 0n)) {
        found = { i, j, gap, joint: fraction(joint, total ** 2n), product: fraction(product, total ** 2n) };
      }
    }));
    return found;
  }

  function describe(counts, classes, cell) {
    const size = counts.length;
    const scale = classes.reduce((a, b) => a * b);
    const gain = (phi) => sum(phi.map((j, i) => (counts[i][j] * scale) / classes[j]));
    const score = (phi) => fraction(gain(phi), scale * BigInt(size));
    // The identity comes first, so it wins a tie.
    const best = permutations(range(size)).reduce((a, b) => (gain(b) > gain(a) ? b : a));
    const moves = best.flatMap((j, i) => (i === j ? [] : [`${i} as ${j}`]));
    return [
      `Balanced accuracy: ${score(range(size))}. Chance is 1/${size}.`,
      cell
        ? `Not a CCA: P(Ŷ = ${cell.i}, Y = ${cell.j}) is ${cell.joint}, where independence would give ${cell.product}.`
        : "A CCA: every cell is the product of its margins.",
      moves.length
        ? `Best relabelling: read ${moves.join(", ")}, for a score of ${score(best)}.`
        : "No relabelling scores higher.",
    ];
  }

  let inputs;
  const table = make("table");
  const verdict = make("div", { role: "status" });
  const say = (lines) => verdict.replaceChildren(...lines.map((line) => make("p", {}, line)));

  function update() {
    const valid = (input) => /^\d+$/.test(input.value);
    for (const input of inputs.flat()) {
      input.classList.remove("witness");
      input.setAttribute("aria-invalid", !valid(input));
    }
    if (!inputs.flat().every(valid)) return say(["Each cell needs a whole number of 0 or more."]);
    const counts = inputs.map((row) => row.map((input) => BigInt(input.value)));
    const classes = counts.map((_, j) => sum(counts.map((row) => row[j])));
    if (classes.includes(0n)) return say([`Label ${classes.indexOf(0n)} has no count, so it has no recall.`]);
    const cell = witness(counts, classes);
    if (cell) inputs[cell.i][cell.j].classList.add("witness");
    say(describe(counts, classes, cell));
  }

  function load(counts) {
    inputs = counts.map((row, i) => row.map((value, j) =>
      make("input", { type: "number", min: 0, value, "aria-label": `Prediction ${i}, label ${j}`, oninput: update })));
    table.replaceChildren(
      make("tr", {}, make("td"), ...counts.map((_, j) => make("th", { scope: "col" }, `Y = ${j}`))),
      ...inputs.map((row, i) =>
        make("tr", {}, make("th", { scope: "row" }, `Ŷ = ${i}`), ...row.map((input) => make("td", {}, input)))),
    );
    sizes.value = counts.length;
    update();
  }

  function resize() {
    const indices = range(Number(sizes.value));
    load(indices.map((i) => indices.map((j) => inputs[i]?.[j]?.value ?? 1)));
  }

  const sizes = make("select", { onchange: resize }, ...[2, 3, 4, 5].map((k) => make("option", {}, k)));
  const presets = Object.entries(PRESETS).map(([name, counts]) => button(name, () => load(counts)));
  figure.firstElementChild.replaceWith(
    make("div", { class: "handle", id: "handle-table", role: "group", "aria-label": "A table of counts to edit" },
      make("div", { class: "controls" }, ...presets, make("label", {}, "Classes ", sizes)), table, verdict),
  );
  load(PRESETS["Nine points"]);
})();
