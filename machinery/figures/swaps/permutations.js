// Permutations: how a reader types one, and the swaps of the printed ψ and of the repaired one.
// Needs: shared/elements

const permuting = (() => {
  const LONGEST = 8;
  const NAME = /^(φ|ϕ|\\?(var)?phi)\s*=\s*/i;
  const ITEMS = String.raw`\s*\d+(?:(?:\s*[,;]\s*|\s+)\d+)*\s*`;
  const LIST = new RegExp(String.raw`^(?:${ITEMS}|\(${ITEMS}\)|\[${ITEMS}\])$`);
  const CYCLES = new RegExp(String.raw`^\(${ITEMS}\)(?:\s*(?:[,;∘·]\s*)?\(${ITEMS}\))*$`);
  const ADVICE = "Type the values of φ, as in 1\u00a02\u00a00, or disjoint cycles, as in (0\u00a02)(1\u00a03).";

  const numbers = (text) => (text.match(/\d+/g) ?? []).map(Number);
  const occurrences = (text, sign) => text.split(sign).length - 1;

  function fromCycles(text) {
    const phi = range(Math.max(...numbers(text)) + 1);
    for (const cycle of text.split(")").map(numbers)) {
      cycle.forEach((i, place) => (phi[i] = cycle[(place + 1) % cycle.length]));
    }
    return phi;
  }

  function fault(named, isCycles) {
    if (named.some((i) => i >= LONGEST)) return `The figure has room for the numbers 0 to ${LONGEST - 1}.`;
    const repeated = named.find((i, place) => named.indexOf(i) !== place);
    if (repeated !== undefined) return `${repeated} appears twice.`;
    const missing = range(named.length).find((i) => !named.includes(i));
    if (!isCycles && missing !== undefined) return `${missing} is missing.`;
    if (Math.max(...named) < 1) return "A swap needs two places.";
  }

  // Either `phi` and `how` it was read, or a `message`.
  function parse(typed) {
    const refuse = (cause) => ({ message: `${cause} ${ADVICE}` });
    const text = typed.trim().replace(NAME, "").replace(/[.,;]$/, "");
    const unpaired = ["()", "[]"].some(([open, close]) => occurrences(text, open) !== occurrences(text, close));
    if (unpaired) return refuse("A bracket lacks its partner.");
    if (!LIST.test(text) && !CYCLES.test(text)) return refuse("This is not a permutation.");
    // The book writes a list of values as (1, 2, 0), so one bracket is a cycle only if it has no comma.
    const isCycles = CYCLES.test(text) && (occurrences(text, "(") > 1 || !/[,;]/.test(text));
    const cause = fault(numbers(text), isCycles);
    const hint = !isCycles && text.startsWith("(") ? " For a cycle, leave out the commas." : "";
    if (cause) return refuse(`${cause}${hint}`);
    if (isCycles) return { phi: fromCycles(text), how: "cycles", hint };
    return { phi: numbers(text), how: "a list of values", hint };
  }

  const isPermutation = (values) => !fault(values, false);

  function printed(phi, i) {
    const j = phi.indexOf(i);
    return j >= i ? j : phi.indexOf(j);
  }

  function repaired(phi, i) {
    let j = phi.indexOf(i);
    while (j < i) j = phi.indexOf(j);
    return j;
  }

  // The place of each row at the start, and after each swap.
  function stages(phi, psi) {
    const all = [range(phi.length)];
    for (const i of phi.keys()) {
      const j = psi(phi, i);
      all.push(all[i].map((place) => (place === i ? j : place === j ? i : place)));
    }
    return all;
  }

  // Each cycle starts at its least point.
  function cycles(phi) {
    const all = [];
    for (const start of phi.keys()) {
      if (all.flat().includes(start)) continue;
      const cycle = [start];
      while (phi[cycle.at(-1)] !== start) cycle.push(phi[cycle.at(-1)]);
      all.push(cycle);
    }
    return all;
  }

  return { LONGEST, parse, isPermutation, PSI: { repaired, printed }, stages, cycles };
})();
