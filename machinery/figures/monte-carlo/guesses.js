// A guesser who rolls a die, or peeks at the label, on test sets drawn from a seed.
// Needs: shared/elements

const guesses = (() => {
  // Park and Miller's generator. Its products stay below 2⁵³, so every browser draws the same.
  const MODULUS = 2 ** 31 - 1;
  const MULTIPLIER = 48271;
  const LAST_SEED = MODULUS - 1;
  const newSeed = () => 1 + Math.floor(Math.random() * LAST_SEED);

  // The probability of each answer, for a point of this class.
  function answers({ die, peek }, label) {
    const total = sum(die);
    return die.map((weight, face) => (1 - peek) * (weight / total) + (face === label ? peek : 0));
  }

  // This gives a function that draws the next test set: for each class, the answer at each point.
  function testSets(settings) {
    const laws = settings.sizes.map((_, label) => answers(settings, label));
    let state = settings.seed;

    function roll(law) {
      state = (state * MULTIPLIER) % MODULUS;
      let left = state / MODULUS;
      let face = 0;
      while (face < law.length - 1 && left >= law[face]) {
        left -= law[face];
        face += 1;
      }
      return face;
    }

    const points = settings.sizes.map((size) => range(size));
    return () => laws.map((law, label) => points[label].map(() => roll(law)));
  }

  // The exact mean and deviation of a weighted mean of the recalls.
  function moments(settings, weights) {
    const recalls = weights.map((_, label) => answers(settings, label)[label]);
    const means = recalls.map((recall, y) => weights[y] * recall);
    const spread = (recall) => Math.max(0, recall * (1 - recall)); // Rounding may take a recall past 1.
    const variances = recalls.map((recall, y) => (weights[y] ** 2 * spread(recall)) / settings.sizes[y]);
    return { mean: sum(means), deviation: Math.sqrt(sum(variances)) };
  }

  return { LAST_SEED, newSeed, testSets, moments };
})();
