// What a table of counts says, in exact arithmetic. Answers are in rows, and counts are BigInts.
// Needs: shared/elements

const counting = (() => {
  const abs = (a) => (a < 0n ? -a : a);
  const classSizes = (counts) => counts.map((_, j) => sum(counts.map((row) => row[j])));

  function permutations(items) {
    if (items.length < 2) return [items];
    return items.flatMap((i) => permutations(items.filter((j) => j !== i)).map((rest) => [i, ...rest]));
  }

  // The last of the cells furthest from independence, or undefined for a CCA.
  function witness(counts) {
    const sizes = classSizes(counts);
    const total = sum(sizes);
    const cells = counts.flatMap((row, i) =>
      row.map((count, j) => ({ i, j, joint: count * total, product: sum(row) * sizes[j], scale: total ** 2n })));
    const gap = (cell) => abs(cell.joint - cell.product);
    const furthest = cells.reduce((a, b) => (gap(b) >= gap(a) ? b : a));
    return gap(furthest) ? furthest : undefined;
  }

  // Each renaming `phi`, the identity first. Its balanced accuracy, `score`, is a fraction, and its
  // `lead` over chance has the same denominator as all the scores.
  function renamings(counts) {
    const sizes = classSizes(counts);
    const scale = sizes.reduce((a, b) => a * b);
    return permutations(range(counts.length)).map((phi) => {
      const recalls = sum(phi.map((j, i) => (counts[i][j] * scale) / sizes[j]));
      return { phi, score: [recalls, scale * BigInt(counts.length)], lead: recalls - scale };
    });
  }

  const inWords = (phi) => phi.flatMap((j, i) => (i === j ? [] : [`${i}\u00a0as\u00a0${j}`])).join(", ");

  return { classSizes, witness, renamings, inWords };
})();
