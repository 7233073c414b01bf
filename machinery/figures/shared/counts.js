// What a table of counts says, in exact arithmetic. Predictions are in rows, and counts are BigInts.
// Needs: shared/elements

const counting = (() => {
  const abs = (a) => (a < 0n ? -a : a);
  const gcd = (a, b) => (b ? gcd(b, a % b) : a);
  const classSizes = (counts) => counts.map((_, j) => sum(counts.map((row) => row[j])));

  function permutations(items) {
    if (items.length < 2) return [items];
    return items.flatMap((i) => permutations(items.filter((j) => j !== i)).map((rest) => [i, ...rest]));
  }

  // In lowest terms, with its decimal value unless it is short enough to be read without.
  function fraction(a, b) {
    if (a % b === 0n) return `${a / b}`;
    const divisor = gcd(a, b);
    const lowest = `${a / divisor}/${b / divisor}`;
    if (b / divisor < 30n) return lowest;
    const decimal = Number((2000n * a + b) / (2n * b)) / 1000;
    const isExact = (1000n * a) % b === 0n;
    return isExact ? `${lowest}\u00a0=\u00a0${decimal}` : `${lowest}\u00a0≈\u00a0${decimal.toFixed(3)}`;
  }

  // The last of the cells furthest from independence, or undefined for a CCA.
  function witness(counts) {
    const sizes = classSizes(counts);
    const total = sum(sizes);
    const cells = counts.flatMap((row, i) =>
      row.map((count, j) => ({ i, j, joint: count * total, product: sum(row) * sizes[j] })));
    const gap = (cell) => abs(cell.joint - cell.product);
    const furthest = cells.reduce((a, b) => (gap(b) >= gap(a) ? b : a));
    if (!gap(furthest)) return undefined;
    const probability = (count) => fraction(count, total ** 2n);
    return { ...furthest, joint: probability(furthest.joint), product: probability(furthest.product) };
  }

  // The balanced accuracy as it stands, at chance, and under the best relabelling.
  function scores(counts) {
    const K = BigInt(counts.length);
    const sizes = classSizes(counts);
    const scale = sizes.reduce((a, b) => a * b);
    const gain = (phi) => sum(phi.map((j, i) => (counts[i][j] * scale) / sizes[j]));
    const identity = range(counts.length);
    // The identity comes first, so it wins a tie.
    const relabelling = permutations(identity).reduce((a, b) => (gain(b) > gain(a) ? b : a));
    const score = (phi) => fraction(gain(phi), scale * K);
    return { balanced: score(identity), chance: fraction(1n, K), relabelling, best: score(relabelling) };
  }

  return { classSizes, witness, scores };
})();
