// N(0, 1) against N(D, 1), and the classifier that answers 1 beyond a threshold.
// Needs: shared/mount shared/plot

figuresToHandle["maximiser"] = () => {
  const { hundredths } = address;

  const D = 2;
  const [FROM, TO] = [-3, 5];
  const [RAREST, COMMONEST] = [0.01, 0.99];

  const density = (x) => Math.exp((-x * x) / 2) / Math.sqrt(2 * Math.PI);

  // Φ(x) = 1/2 + density(x) (x + x³/3 + x⁵/(3·5) + …), whose terms all have one sign.
  function normalCdf(x) {
    let total = 0;
    let term = x;
    for (let n = 3; total + term !== total; n += 2) {
      total += term;
      term *= (x * x) / n;
    }
    return 0.5 + density(x) * total;
  }

  // The balanced accuracy is the accuracy that a share of 1/2 would give.
  const accuracy = (t, share) => (1 - share) * normalCdf(t) + share * normalCdf(D - t);
  const bestThreshold = (share) => D / 2 + Math.log((1 - share) / share) / D;

  // Heights in pixels: the bells stand above, the scores below, and the grip is at the top.
  const GRIP = 13;
  const PEAK = 36;
  const FLOOR = 166;
  const ONE = 216;
  const ZERO = 316;
  const { svg, line, rule, text, dot, path, axis } = plot([FROM, TO], ZERO + 4,
    "Two bell curves cut by the threshold, above the two scores that each threshold would give");
  const curve = (from, to, height) => range(121).map((i) => from + ((to - from) * i) / 120).map((x) => [x, height(x)]);
  const area = (from, to, height) => [[from, FLOOR], ...curve(from, to, height), [to, FLOOR]];
  const bell = (mean, weight) => (x) => FLOOR - ((FLOOR - PEAK) * weight * density(x - mean)) / density(0);
  const level = (score) => ZERO + (ONE - ZERO) * score;

  function classMarks(y, weight, wrong) {
    const mean = y * D;
    return [
      path(area(FROM, TO, bell(mean, weight)), `area class-${y}`),
      path(area(...wrong, bell(mean, weight)), `area strong class-${y}`),
      path(curve(FROM, TO, bell(mean, 1)), `class-${y}`),
      text(mean + (y ? 1.05 : -1.05), PEAK + 42, `Class ${y}`, `named class-${y} ${y ? "start" : "end"}`),
    ];
  }

  function scoreMarks(style, share) {
    const best = bestThreshold(share);
    return [
      path(curve(FROM, TO, (x) => level(accuracy(x, share))), style),
      line(best, PEAK, FLOOR, `thin ${style}`),
      line(best, level(accuracy(best, share)), ZERO, `thin ${style}`),
    ];
  }

  function gridMarks([score, words]) {
    return [rule(level(score), "grid"), text(FROM, level(score) - 4, words, "axis start")];
  }

  // Near an end of the axis, there is no room to name the answer on that side.
  function thresholdMarks(t, share) {
    return [
      line(t, GRIP, FLOOR, "threshold"),
      line(t, ONE, ZERO),
      text(t, GRIP + 4, t > FROM + 2 ? "answer 0" : "", "end", -18),
      text(t, GRIP + 4, t < TO - 2 ? "answer 1" : "", "start", 18),
      dot(t, level(accuracy(t, 0.5)), 5.5, "balanced"),
      dot(t, level(accuracy(t, share)), 5.5, "accuracy"),
      dot(t, GRIP, 13),
      text(t, GRIP + 5, "↔", "grip"),
    ];
  }

  function report(name, style, t, share) {
    const best = bestThreshold(share);
    const now = make("strong", { class: `curve-name ${style}` }, `${name}: ${fixed(accuracy(t, share), 3)}.`);
    const atBest = make("span", {}, `Its best is ${fixed(accuracy(best, share), 3)}, at ${fixed(best, 2)}.`);
    return make("p", {}, now, " ", atBest);
  }

  function show() {
    const t = threshold.read();
    const share = shares.read();
    svg.replaceChildren(
      ...classMarks(0, 1 - share, [t, TO]),
      ...classMarks(1, share, [FROM, t]),
      ...axis(FLOOR, [-2, 0, 2, 4].map((x) => [x, fixed(x, 0)])),
      text((FROM + TO) / 2, FLOOR + 34, "reading", "axis"),
      ...[[0, "0"], [0.5, "1/2"], [1, "Score: 1"]].flatMap(gridMarks),
      ...scoreMarks("balanced", 0.5),
      ...scoreMarks("accuracy dashed", share),
      ...thresholdMarks(t, share),
    );
    status.replaceChildren(
      report("Accuracy", "accuracy dashed", t, share),
      report("Balanced accuracy", "balanced", t, 0.5));
    return { threshold: t, share };
  }

  function change() {
    save(show());
  }

  function restore(settings) {
    threshold.input.value = settings.threshold;
    shares.input.value = settings.share;
    show();
  }

  function moveTo(t) {
    threshold.input.value = t; // The slider keeps it within its bounds.
    change();
  }

  function follow(event) {
    const { left, width } = svg.getBoundingClientRect();
    moveTo(FROM + ((TO - FROM) * (event.clientX - left)) / width);
  }

  // A finger that lands on the plot may only mean to scroll the page, so it must move sideways or lift.
  const canvas = make("div", {
    class: "draggable",
    onpointerdown(event) {
      if (event.button) return;
      canvas.setPointerCapture(event.pointerId);
      if (event.pointerType !== "touch") follow(event);
    },
    onpointermove(event) {
      const sideways = event.pointerType !== "touch" || Math.abs(event.movementX) > Math.abs(event.movementY);
      if (canvas.hasPointerCapture(event.pointerId) && sideways) follow(event);
    },
    onpointerup(event) {
      if (canvas.hasPointerCapture(event.pointerId)) follow(event);
    },
  }, svg);
  const threshold = slider("threshold", "Threshold", { min: FROM, max: TO, oninput: change });
  const shares = slider("share", "Share of class 1", { min: RAREST, max: COMMONEST, oninput: change });
  const status = make("div", { role: "status", class: "reading sides" });
  const advice = note("Drag the threshold. Shaded: each bell times its share. Stronger: the wrong answers.");
  const shortCuts = box("controls",
    button("Best for accuracy", () => moveTo(bestThreshold(shares.read()))),
    button("Best for balanced accuracy", () => moveTo(bestThreshold(0.5))));

  const save = mount("maximiser", {
    label: "A threshold between two bell curves",
    content: [advice, canvas, status, box("sides", threshold.row, shares.row), shortCuts],
    opening: { threshold: 0, share: 0.2 },
    readers: { threshold: hundredths(FROM, TO), share: hundredths(RAREST, COMMONEST) },
    restore,
  });
};
