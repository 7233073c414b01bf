// Four guessers on classes that the reader skews: the accuracy moves, and the balanced accuracy stays.
// Needs: shared/mount

figuresToHandle["overview"] = () => {
  const { whole, oneOf } = address;

  const POINTS = 120;
  const K = 3;
  const EVEN = POINTS / K;
  const MOST_SKEWED = 114;
  const GUESSERS = {
    "always-0": { name: "Always 0", habit: "always answers 0", die: () => [1, 0, 0] },
    loaded: { name: "Loaded die", habit: "rolls a die loaded like the classes", die: (sizes) => sizes },
    fair: { name: "Fair die", habit: "rolls a fair die", die: () => [1, 1, 1] },
    "always-2": { name: "Always 2", habit: "always answers 2", die: () => [0, 0, 1] },
  };

  // The more points class 0 takes, the less evenly the other two share the rest.
  function classSizes(first) {
    const rest = POINTS - first;
    const last = Math.max(1, Math.round(rest ** 2 / (4 * EVEN)));
    return [first, rest - last, last];
  }

  // A guesser is right in a class as often as its die shows that class.
  function recalls(guesser, sizes) {
    const die = guesser.die(sizes);
    return die.map((weight) => weight / sum(die));
  }

  function gauge(style, name) {
    const number = make("span", { class: "number" });
    const bar = make("i");
    const element = box(`gauge ${style}`, make("span", { class: "visually-hidden" }, name), number, box("track", bar));

    function show(score) {
      number.textContent = fixed(score, 2);
      bar.style.width = `${100 * score}%`;
    }

    return { element, show };
  }

  function row([id, guesser]) {
    const radio = make("input", { type: "radio", name: "guesser", value: id, oninput: change });
    const accuracy = gauge("accuracy", "accuracy");
    const balanced = gauge("balanced", "balanced accuracy");
    const name = make("span", { class: "name" }, radio, guesser.name);
    const element = make("label", { class: "guesser" }, name, accuracy.element, balanced.element);

    function show(sizes) {
      const rates = recalls(guesser, sizes);
      const hits = rates.map((rate, y) => rate * sizes[y]);
      accuracy.show(sum(hits) / POINTS);
      balanced.show(sum(rates) / K);
    }

    return { element, radio, show };
  }

  // A dot is filled in part where the mean number of right guesses is not whole.
  function showCrowd(sizes, rates) {
    const points = sizes.flatMap((size, y) => range(size).map((i) => ({ y, right: rates[y] * size - i })));
    points.forEach(({ y, right }, i) => {
      dots[i].className = `class-${y}`;
      dots[i].style.setProperty("--right", Math.max(0, Math.min(1, right)));
    });
  }

  function show() {
    const settings = { skew: skew.read(), guesser: rows.find(({ radio }) => radio.checked).radio.value };
    const sizes = classSizes(settings.skew);
    const guesser = GUESSERS[settings.guesser];
    const rates = recalls(guesser, sizes);
    const [first, second, third] = rates.map((rate) => `${Math.round(100 * rate)}%`);
    rows.forEach((each) => each.show(sizes));
    showCrowd(sizes, rates);
    legend.replaceChildren(...sizes.map((size, y) => key(`class-${y}`, `Class ${y}: ${size}`)));
    say(status,
      `This guesser ${guesser.habit}.`,
      `It gets ${first}, ${second} and ${third} of the three classes right: a third on average.`);
    return settings;
  }

  function change() {
    save(show());
  }

  function restore(settings) {
    skew.input.value = settings.skew;
    rows.find(({ radio }) => radio.value === settings.guesser).radio.checked = true;
    show();
  }

  const bounds = { min: EVEN, max: MOST_SKEWED, step: 1, oninput: change };
  const skew = slider("skew", "Skew the classes", bounds, (first) => `${classSizes(first).join(", ")} points`);
  const legend = box("legend");
  const dots = range(POINTS).map(() => make("i"));
  const crowd = box("crowd", box("dots", ...dots), note("Filled: right, on average"));
  const rows = Object.entries(GUESSERS).map(row);
  const titles = box("titles",
    box("name", "Pick a guesser"), box("accuracy", "Accuracy"), box("balanced", "Balanced accuracy"));
  const ticks = () => ["0", "1/3", "1"].map((tick) => make("span", {}, tick));
  const scale = () => box("gauge", make("span"), box("ticks", ...ticks()));
  const scales = make("div", { class: "scales", "aria-hidden": true }, box("name"), scale(), scale());
  const guessers = make("div", { class: "guessers", role: "radiogroup", "aria-label": "Guesser" },
    titles, ...rows.map(({ element }) => element), scales);
  const status = make("div", { role: "status", class: "reading" });

  const save = mount("overview", {
    label: "Four guessers on skewed classes",
    content: [box("top", skew.row, legend), box("scene", crowd, guessers), status],
    opening: { skew: 96, guesser: "loaded" },
    readers: { skew: whole(EVEN, MOST_SKEWED), guesser: oneOf(Object.keys(GUESSERS)) },
    restore,
  });
};
