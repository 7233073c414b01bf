// A table of counts to edit, beside the answers that each class gets.
// Needs: shared/mount shared/counts

figuresToHandle["table"] = () => {
  const { classSizes, witness, scores } = counting;

  const LARGEST = 5;
  const DIGITS = 20;
  const PRESETS = {
    "Nine points": [1, 1, 2, 1, 1, 0, 1, 1, 1],
    "A guess": [12, 6, 3, 4, 2, 1, 8, 4, 2],
    "Three-cycle": [1, 2, 0, 0, 1, 2, 2, 0, 1],
  };

  const readCount = (text) => (/^\d+$/.test(text) && text.length <= DIGITS ? BigInt(text) : undefined);
  const side = (cells) => Math.sqrt(cells.length);
  const toRows = (cells) => range(side(cells)).map((i) => cells.slice(i * side(cells), (i + 1) * side(cells)));
  const isSquare = (cells) => Number.isInteger(side(cells)) && side(cells) >= 2 && side(cells) <= LARGEST;
  const emptyClass = (cells) => classSizes(toRows(cells)).indexOf(0n);

  function describe(counts, cell) {
    const { balanced, chance, relabelling, best } = scores(counts);
    const moves = relabelling.flatMap((j, i) => (i === j ? [] : [`${i} as ${j}`]));
    const line = (lead, rest) => make("span", {}, make("strong", {}, lead), " ", rest);
    const dependence = () =>
      `P(Ŷ = ${cell.i}, Y = ${cell.j}) is ${cell.joint}, where independence would give ${cell.product}.`;
    return [
      line(`Balanced accuracy: ${balanced}.`, `Chance is ${chance}.`),
      cell ? line("Not a CCA:", dependence()) : line("A CCA:", "every class gets the same mix of answers."),
      moves.length
        ? `Reading its answer ${moves.join(", ")} gives the best score, ${best}.`
        : "No renaming of its answers scores higher.",
    ];
  }

  function stack(counts, size, j) {
    const height = (row) => `height: ${(100 * Number(row[j])) / Number(size)}%`;
    const part = (row, i) => make("i", { class: `class-${i} ${i === j ? "right" : ""}`, style: height(row) });
    return make("div", {}, `Y = ${j}`, box("stack", ...counts.map(part)));
  }

  function refuse(message) {
    stacks.inert = true;
    say(verdict, message);
  }

  // This gives the counts, if they make a table.
  function show() {
    const cells = inputs.flat().map((input) => readCount(input.value));
    inputs.flat().forEach((input, place) => {
      input.classList.remove("witness");
      input.setAttribute("aria-invalid", cells[place] === undefined);
    });
    if (cells.includes(undefined)) return refuse(`Each cell needs a whole number, 0 or more, of up to ${DIGITS} digits.`);
    if (emptyClass(cells) >= 0) return refuse(`Class ${emptyClass(cells)} has no count, so it has no recall.`);
    const counts = toRows(cells);
    const cell = witness(counts);
    if (cell) inputs[cell.i][cell.j].classList.add("witness");
    stacks.inert = false;
    stacks.replaceChildren(...classSizes(counts).map((size, j) => stack(counts, size, j)));
    say(verdict, ...describe(counts, cell));
    return cells;
  }

  function change() {
    const counts = show();
    if (counts) save({ counts });
  }

  function layOut() {
    const size = Number(classes.value);
    const heading = (j) => make("th", { scope: "col" }, `Y = ${j}`);
    const row = (cells, i) => make("tr", {},
      make("th", { scope: "row" }, key(`class-${i}`, `Ŷ = ${i}`)), ...cells.map((input) => make("td", {}, input)));
    inputs = fields.slice(0, size).map((cells) => cells.slice(0, size));
    table.replaceChildren(make("tr", {}, make("td"), ...range(size).map(heading)), ...inputs.map(row));
  }

  function load(cells) {
    const counts = toRows(cells);
    fields.forEach((row, i) => row.forEach((input, j) => enter(input, counts[i]?.[j] ?? 1)));
    classes.value = counts.length;
    layOut();
  }

  function restore({ counts }) {
    load(counts);
    show();
  }

  function choose(cells) {
    load(cells);
    change();
  }

  function resize() {
    layOut();
    change();
  }

  // The fields of the largest table. A smaller one shows a corner of them, so no count is lost.
  const fields = range(LARGEST).map((i) => range(LARGEST).map((j) =>
    field({ type: "number", min: 0, "aria-label": `Answer ${i}, class ${j}`, oninput: change })));
  let inputs;
  const table = make("table");
  const stacks = make("div", { class: "stacks", "aria-hidden": true });
  const verdict = make("div", { role: "status", class: "reading" });
  const classes = make("select", { oninput: resize }, ...range(LARGEST - 1).map((k) => make("option", {}, k + 2)));
  const presets = Object.entries(PRESETS).map(([name, cells]) => button(name, () => choose(cells)));
  const panel = (title, picture, note) =>
    make("div", {}, make("p", { class: "title" }, title), picture, make("p", { class: "note" }, note));

  const save = mount("table", {
    label: "A table of counts to edit",
    content: [
      box("sides",
        panel("Points, by answer and class", box("panels", table), "Ŷ is the answer, Y the class. Edit any count."),
        panel("The answers in each class", stacks, "Solid: right. A CCA’s bars are alike.")),
      verdict,
      box("controls", ...presets, make("label", {}, "Classes ", classes)),
    ],
    opening: { counts: PRESETS["Nine points"] },
    readers: { counts: address.list(readCount, (cells) => isSquare(cells) && emptyClass(cells) < 0) },
    restore,
  });
};
