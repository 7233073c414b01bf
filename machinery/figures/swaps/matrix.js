// The matrix of a classifier that leans to the selection of φ. Its rows go where the strands take them.
// Needs: shared/plot shared/fractions

function leaningMatrix(phi, level, height) {
  const K = phi.length;
  const ROW = level(1) - level(0);
  const MOST_FRACTIONS = 4; // With more classes, a phone has room only for the numerators.
  const { svg, cell, text } = plot([0, K], height, "The classifier’s matrix");

  // In Kths. A class is named once in K, and otherwise gets the answer that φ selects in its column.
  // Where that is the right answer too, the class gets every answer alike.
  const entry = (i, j) => (phi[j] === j || i === j ? 1 : phi[i] === j ? K - 1 : 0);
  const written = (count) => (count && K <= MOST_FRACTIONS ? `${count}/${K}` : count);
  const isCCA = range(K).every((i) => range(K).every((j) => entry(i, j) === entry(i, 0)));
  const score = (places) => fractions.brief([BigInt(sum(places.map((place, i) => entry(i, place)))), BigInt(K * K)]);

  function row(y, i) {
    return draw("g", { class: `matrix-row class-${i}` },
      cell(0, y, K, ROW - 10, "band"),
      cell(phi[i] + 0.08, y, 0.84, ROW - 10, "selected"),
      ...range(K).map((j) => text(j + 0.5, y + 4.5, written(entry(i, j)), j === phi[i] ? "chosen" : "")));
  }

  // `heights` says where each row is.
  function show(heights) {
    svg.replaceChildren(
      text(K / 2, 12, K <= MOST_FRACTIONS ? "matrix" : `matrix × ${K}`, "axis"),
      ...range(K).map((j) => cell(j, level(j), 1, ROW, "diagonal")),
      ...heights.map(row),
    );
  }

  return { svg, show, score, isCCA };
}
