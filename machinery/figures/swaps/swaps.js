// A permutation to untangle swap by swap, with the printed ψ beside the repaired one.
// Needs: shared/mount swaps/permutations swaps/strands

figuresToHandle["swaps"] = () => {
  const { whole, list } = address;
  const { LONGEST, parse, isPermutation, printed, repaired } = permuting;

  const SWAP_DURATION = 700;
  const movement = motion();
  let phi; // Undefined while the field holds no permutation.
  let step;
  let moment; // Where the strands are, on their way to `step`.
  let panels;

  function showMoment(wanted) {
    moment = wanted;
    panels.forEach((panel) => panel.show(moment));
  }

  function showStep(wanted, duration) {
    const from = moment;
    step = wanted;
    panels.forEach((panel) => panel.announce(step));
    markButtons();
    movement.play(duration, (progress) => showMoment(progress < 1 ? from + (step - from) * progress : step));
  }

  // A button that is truly disabled would drop the keyboard's focus.
  function markButtons() {
    back.setAttribute("aria-disabled", !phi || step === 0);
    restart.setAttribute("aria-disabled", !phi || step === 0);
    next.setAttribute("aria-disabled", !phi || step === phi.length);
  }

  function goTo(wanted) {
    if (!phi || wanted < 0 || wanted > phi.length) return;
    showStep(wanted, SWAP_DURATION * Math.sqrt(Math.abs(wanted - moment)));
    save({ phi, step });
  }

  function build(settings, introduction) {
    phi = settings.phi;
    panels = [strandsOf("Printed ψ", phi, printed), strandsOf("Repaired ψ", phi, repaired)];
    pair.inert = false;
    pair.replaceChildren(...panels.map((panel) => panel.element));
    reading.textContent = `${introduction} ${phi.map((j, i) => `${i}\u00a0↦\u00a0${j}`).join(", ")}.`;
    showStep(settings.step, 0);
  }

  function refuse(message) {
    phi = undefined;
    movement.stop();
    pair.inert = true;
    reading.textContent = message;
    markButtons();
  }

  function read() {
    const typed = parse(input.value);
    input.setAttribute("aria-invalid", !typed.phi);
    if (!typed.phi) return refuse(typed.message);
    build({ phi: typed.phi, step: 0 }, `Read as ${typed.how}:`);
    reading.append(typed.hint);
    save({ phi, step });
  }

  function restore(settings) {
    enter(input, `(${settings.phi.join(", ")})`);
    build(settings, "Swap the rows until every strand is level. The goals are");
  }

  function jumpToFrame({ target }) {
    const frame = target.closest(".frame");
    if (frame) goTo(Number(frame.dataset.step));
  }

  const input = field({ type: "text", spellcheck: false, autocapitalize: "off", oninput: read });
  const back = button("Back", () => goTo(step - 1));
  const next = button("Next swap", () => goTo(step + 1));
  const restart = button("Restart", () => goTo(0));
  const reading = make("p", { class: "reading goals", "aria-live": "polite" });
  const pair = make("div", { class: "pair", onclick: jumpToFrame });
  const controls = box("controls", make("label", {}, "Permutation φ ", input), box("controls", back, next, restart));
  next.classList.add("main");

  const save = mount("swaps", {
    label: "The swaps, step by step",
    content: [controls, reading, pair],
    opening: { phi: [1, 2, 3, 0], step: 0 },
    readers: { phi: list(whole(0, LONGEST - 1), isPermutation), step: whole(0, LONGEST) },
    agree: (settings) => settings.step <= settings.phi.length,
    restore,
  });
};
