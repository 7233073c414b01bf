// The construction as strands. Each runs from a row of a matrix to the place that φ gives it.
// Needs: swaps/permutations swaps/matrix

function strandsOf(phi, psi) {
  const K = phi.length;
  const GAP = K > 5 ? 32 : 44;
  const TOP = 22 + GAP / 2;
  const HEIGHT = TOP + GAP * (K - 0.5);
  const stages = permuting.stages(phi, psi);
  const level = (place) => TOP + GAP * place;
  const ease = (t) => t * t * (3 - 2 * t);
  const between = (a, b, t) => a + (b - a) * ease(t);
  const curve = (from, to) => range(25).map((i) => [i / 24, between(from, to, i / 24)]);
  const goesBack = (i) => psi(phi, i) < i;
  const { svg, dot, text, path } = plot([0, 1], HEIGHT, "The strands");
  const matrix = leaningMatrix(phi, level, HEIGHT);

  // A small picture of the strands as swap i leaves them.
  function frame(i) {
    const SMALL = 30;
    const small = plot([0, 1], SMALL, `After swap ${i + 1}`);
    const height = (place) => (SMALL * (place + 0.5)) / K;
    const strand = (place, row) => small.path(curve(height(place), height(phi[row])), `class-${row}`);
    small.svg.append(...stages[i + 1].map(strand));
    const style = goesBack(i) ? "frame backwards" : "frame";
    return make("div", { class: style, "data-step": i + 1 }, small.svg, `${i}↔${psi(phi, i)}`);
  }

  // The bracket that joins the two places of the next swap.
  function bracket(i) {
    const from = level(i);
    const to = level(psi(phi, i));
    if (from === to) return [];
    return [draw("path", { d: `M-4,${from} C-20,${from} -20,${to} -4,${to}`, class: "thin next-swap" })];
  }

  function goal(row, moment) {
    const y = level(phi[row]);
    const sign = stages[moment]?.[row] === phi[row] ? "✓" : moment === K ? "✗" : "";
    return [dot(1, y, 5, `class-${row}`), text(1, y + 4.5, phi[row], "axis", 14), text(1, y + 5, sign, "verdict", 28)];
  }

  // A `moment` between two whole numbers falls during a swap.
  function show(moment) {
    const step = Math.min(K - 1, Math.floor(moment));
    const heights = stages[step].map((from, row) => between(level(from), level(stages[step + 1][row]), moment - step));
    const curves = heights.map((y, row) => curve(y, level(phi[row])));
    svg.replaceChildren(
      text(1, 12, "goal", "axis", 14),
      ...curves.flatMap((points, row) => [path(points, "casing"), path(points, `strand class-${row}`)]),
      ...range(K).flatMap((row) => goal(row, moment)),
    );
    matrix.show(heights);
    matrix.svg.append(
      text(0, 12, "place", "axis", -24),
      ...range(K).map((place) => text(0, level(place) + 4.5, place, "axis place", -27)),
      ...(moment === step ? bracket(step) : []),
    );
  }

  function outcome(step) {
    if (!step) return "Press “Next swap” until every strand is level.";
    const i = step - 1;
    const j = psi(phi, i);
    const wrong = stages[step].filter((place, row) => place !== phi[row]).length;
    const effect = j < i ? `That disturbs place ${j}.` : j === i ? "Nothing moves." : `That fills place ${i}.`;
    const ending = wrong ? `In the end, ${wrong} rows are misplaced.` : "Every row has arrived.";
    return `ψ(${i}) = ${j}. ${step === K ? ending : effect}`;
  }

  // After i swaps of the repaired ψ, the strands are φ with 0, …, i − 1 struck out of its cycles.
  function struckOut(step) {
    const point = (i) => [" ", make(i < step ? "s" : "span", {}, i)];
    const cycle = (points) => make("span", { class: "cycle" }, "(", ...points.flatMap(point).slice(1), ")");
    const struck = step ? ` with ${range(step).join(", ")} struck out` : "";
    return [`The strands draw φ${struck}. In cycles: `, ...permuting.cycles(phi).map(cycle)];
  }

  // Mark the step's frame, and put the step into words.
  function announce(step) {
    const standing = range(K).map((place) => stages[step].indexOf(place));
    svg.ariaLabel = `The strands: from the top, rows ${standing.join(", ")}`;
    frames.forEach((each, i) => each.classList.toggle("current", i === step - 1));
    const against = matrix.isCCA ? "This classifier is a CCA, so no swap moves its score." : `Chance is 1/${K}.`;
    say(status, outcome(step), headed(`Balanced accuracy: ${matrix.score(stages[step])}.`, against));
    if (psi === permuting.PSI.repaired) remark.replaceChildren(...struckOut(step));
    else if (range(K).some(goesBack)) remark.textContent = "Red: a swap that goes back to an earlier place.";
    else remark.textContent = "For this φ, the printed ψ is right.";
  }

  const frames = range(K).map(frame);
  const status = make("div", { role: "status", class: "reading" });
  const remark = make("p", { class: "reading remark" });
  const picture = make("div", { class: "picture", style: `--classes: ${K}` },
    box("matrix", matrix.svg), box("strands", svg));
  const legend = note("Framed: the selection of φ. Grey: the diagonal. Dashed: the next swap.");
  const element = box("construction", picture, legend, box("frames", ...frames), status, remark);
  return { element, show, announce };
}
