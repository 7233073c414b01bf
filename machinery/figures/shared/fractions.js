// How an exact fraction is written. It is a pair of BigInts, and lies between 0 and 1.

const fractions = (() => {
  const SHORT = 100n; // From this denominator on, a fraction says nothing to the eye.
  const PLAIN = 30n; // Below this one, it needs no decimals beside it.
  const gcd = (a, b) => (b ? gcd(b, a % b) : a);
  const lowest = ([a, b]) => [a / gcd(a, b), b / gcd(a, b)];
  const slashed = ([a, b]) => (b === 1n ? `${a}` : `${a}/${b}`);

  function decimal([a, b], digits) {
    const rounded = (2n * 10n ** BigInt(digits) * a + b) / (2n * b);
    const figures = `${rounded}`.padStart(digits + 1, "0");
    return `${figures[0]}.${figures.slice(1)}`;
  }

  function brief(value) {
    return lowest(value)[1] < SHORT ? slashed(lowest(value)) : decimal(value, 3);
  }

  // Values to be compared, with enough digits to tell them from each other, and from 0 and 1.
  function compared(...given) {
    const values = given.map(lowest);
    if (values.every(([, b]) => b < PLAIN)) return values.map(slashed);
    const kinds = (write) => new Set([...values, [0n, 1n], [1n, 1n]].map(write)).size;
    let digits = 3;
    while (kinds((value) => decimal(value, digits)) < kinds(slashed)) digits += 1;
    return values.map(([a, b]) => {
      if (b === 1n) return `${a}`;
      const sign = 10n ** BigInt(digits) % b ? "≈" : "=";
      return `${b < SHORT ? `${a}/${b}\u00a0${sign}\u00a0` : ""}${decimal([a, b], digits)}`;
    });
  }

  return { brief, compared };
})();
