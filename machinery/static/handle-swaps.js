// The permutation construction, swap by swap, with the printed ψ beside the repaired one.
"use strict";

(() => {
  const figure = document.querySelector("figure.handle-swaps");
  if (!figure) return;
  const { make, button, range } = handles;
  const LONGEST = 8;

  const PSI = {
    Repaired(phi, i) {
      let j = phi.indexOf(i);
      while (j < i) j = phi.indexOf(j);
      return j;
    },
    Printed(phi, i) {
      const j = phi.indexOf(i);
      return j >= i ? j : phi.indexOf(j);
    },
  };

  let phi;
  let step;
  const panels = make("div", { class: "panels" });
  const status = make("div", { role: "status" });

  function panel(name, psi) {
    const rows = range(phi.length); // rows[place] is the row that stands there.
    let swap = [];
    for (const i of range(step)) {
      swap = [i, psi(phi, i)];
      [rows[i], rows[swap[1]]] = [rows[swap[1]], rows[i]];
    }
    const cell = (row, place, j) =>
      make("td", { class: j === place ? "diagonal" : "" }, j === phi[row] ? "●" : "");
    const table = make("table", {}, make("caption", {}, `${name} ψ`), ...rows.map((row, place) =>
      make("tr", { class: swap.includes(place) ? "swapped" : "" },
        make("th", { scope: "row" }, `place ${place}: row ${row}`), ...range(phi.length).map((j) => cell(row, place, j)))));
    const misplaced = rows.filter((row, place) => phi[row] !== place).length;
    const ending = misplaced ? ` It leaves ${misplaced} rows misplaced.` : " It realises φ.";
    const line = `${name}: ψ(${swap[0]}) = ${swap[1]}.${step === phi.length ? ending : ""}`;
    return { table, line };
  }

  function show(wanted) {
    if (!phi) return;
    step = Math.max(0, Math.min(phi.length, wanted));
    const both = Object.entries(PSI).map(([name, psi]) => panel(name, psi));
    const lines = step
      ? [`Swap ${step} of ${phi.length} exchanges places ${step - 1} and ψ(${step - 1}).`, ...both.map((p) => p.line)]
      : ["Each dot is a selected entry. The swaps should bring them all to the shaded diagonal."];
    panels.replaceChildren(...both.map((p) => p.table));
    status.replaceChildren(...lines.map((line) => make("p", {}, line)));
  }

  function read() {
    const values = (field.value.match(/[^\s,()[\]]+/g) ?? []).map(Number);
    const valid = values.length >= 2 && values.length <= LONGEST && range(values.length).every((i) => values.includes(i));
    field.setAttribute("aria-invalid", !valid);
    phi = valid ? values : null;
    if (valid) return show(0);
    panels.replaceChildren();
    status.replaceChildren(make("p", {}, `Type each of 0, 1, …, K − 1 once, for a K from 2 to ${LONGEST}.`));
  }

  const field = make("input", { type: "text", value: "1 2 0", size: 14, oninput: read });
  figure.after(
    make("div", { class: "handle", id: "handle-swaps", role: "group", "aria-label": "The swaps, step by step" },
      make("div", { class: "controls" },
        make("label", {}, "Permutation φ ", field),
        button("Back", () => show(step - 1)),
        button("Next swap", () => show(step + 1)),
        button("Restart", () => show(0))),
      panels, status),
  );
  read();
})();
