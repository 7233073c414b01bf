// One construction as strands. Each runs from the place where a row stands to the place that φ gives it.
// Needs: shared/plot swaps/permutations

function strandsOf(name, phi, psi) {
  const K = phi.length;
  const TOP = 36;
  const GAP = K > 5 ? 30 : 42;
  const DISC = 12;
  const stages = permuting.stages(phi, psi);
  const level = (place) => TOP + GAP * place;
  const ease = (t) => t * t * (3 - 2 * t);
  const between = (a, b, t) => a + (b - a) * ease(t);
  const curve = (left, from, to) => range(25).map((i) => [left + ((1 - left) * i) / 24, between(from, to, i / 24)]);
  const misplaced = (places) => places.filter((place, row) => place !== phi[row]).length;
  const { svg, rule, dot, text, path } = plot([0, 1], level(K - 1) + DISC + 4, name);

  // A small picture of the strands as swap i leaves them. One that goes back to an earlier place is marked.
  function frame(i) {
    const HEIGHT = 36;
    const small = plot([0, 1], HEIGHT, `After swap ${i + 1}`);
    const height = (place) => (HEIGHT * (place + 0.5)) / K;
    const strand = (place, row) => small.path(curve(0, height(place), height(phi[row])), `class-${row}`);
    small.svg.append(...stages[i + 1].map(strand));
    const style = psi(phi, i) < i ? "frame backwards" : "frame";
    return make("div", { class: style, "data-step": i + 1 }, small.svg, `${i}↔${psi(phi, i)}`);
  }

  // The two rows of a swap pass each other on opposite sides.
  function strand(row, moment) {
    const step = Math.min(K - 1, Math.floor(moment));
    const from = stages[step][row];
    const to = stages[step + 1][row];
    const y = between(level(from), level(to), moment - step);
    const x = 0.07 * Math.sign(to - from) * Math.sin(Math.PI * (moment - step));
    const points = curve(x, y, level(phi[row]));
    const goal = dot(1, level(phi[row]), 5, `goal class-${row}`);
    return {
      line: [path(points, "casing"), path(points, `strand class-${row}`)],
      ends: [goal, dot(x, y, DISC, `disc class-${row}`), text(x, y + 4.5, row, "row-name")],
    };
  }

  // The bracket that joins the two places of the next swap.
  function bracket(i) {
    const from = level(i);
    const to = level(psi(phi, i));
    if (from === to) return [];
    return [draw("path", { d: `M-15,${from} C-31,${from} -31,${to} -15,${to}`, class: "thin next-swap" })];
  }

  function verdicts(step) {
    const sign = (place, row) => (place === phi[row] ? "✓" : step === K ? "✗" : "");
    return stages[step].map((place, row) => text(1, level(phi[row]) + 5, sign(place, row), "verdict", 16));
  }

  // A `moment` between two whole numbers falls during a swap.
  function show(moment) {
    const strands = range(K).map((row) => strand(row, moment));
    const resting = Number.isInteger(moment);
    svg.replaceChildren(
      text(0, 12, "place", "axis", -38),
      text(0, 12, "row", "axis"),
      text(1, 12, "goal", "axis"),
      ...range(K).flatMap((place) => [rule(level(place), "grid"), text(0, level(place) + 4.5, place, "axis", -38)]),
      ...strands.flatMap(({ line }) => line),
      ...strands.flatMap(({ ends }) => ends),
      ...(resting ? verdicts(moment) : []),
      ...(resting && moment < K ? bracket(moment) : []),
    );
  }

  function effect(i, j) {
    if (j < i) return `That disturbs place ${j}.`;
    return j === i ? "Nothing moves." : `That fills place ${i}.`;
  }

  function outcome(step) {
    const i = step - 1;
    const j = psi(phi, i);
    const wrong = misplaced(stages[step]);
    const ending = wrong ? `In the end, ${wrong} rows are misplaced.` : "Every row has arrived.";
    return `ψ(${i}) = ${j}. ${step === K ? ending : effect(i, j)}`;
  }

  // Mark the step's frame, and put the step into words.
  function announce(step) {
    const standing = range(K).map((place) => stages[step].indexOf(place));
    svg.setAttribute("aria-label", `${name}: from the top, rows ${standing.join(", ")}`);
    frames.forEach((each, i) => each.classList.toggle("current", i === step - 1));
    const words = step ? outcome(step) : `First it swaps places 0 and ${psi(phi, 0)}.`;
    status.replaceChildren(make("span", { class: "visually-hidden" }, `${name}: `), words);
  }

  const frames = range(K).map(frame);
  const status = make("p", { role: "status", class: "reading" });
  const element = make("div", { class: "construction", role: "group", "aria-label": name },
    make("p", { class: "title" }, name), box("strands", svg), box("frames", ...frames), status);
  return { element, show, announce };
}
