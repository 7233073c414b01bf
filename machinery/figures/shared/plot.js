// A plot as wide as its box, whose text keeps its size: x is in the data's units, and y in pixels.
// Needs: shared/elements

function plot([from, to], height, label) {
  const svg = draw("svg", { height, role: "img", "aria-label": label });
  const share = (x) => (100 * (x - from)) / (to - from);
  const at = (x) => `${share(x)}%`;
  const line = (x, y1, y2, style = "") => draw("line", { x1: at(x), x2: at(x), y1, y2, class: style });
  const rule = (y, style) => draw("line", { x1: 0, x2: "100%", y1: y, y2: y, class: style });
  const dot = (x, y, r, style = "") => draw("circle", { cx: at(x), cy: y, r, class: style });
  const cell = (x, y, width, height, style) =>
    draw("rect", { x: at(x), y: y - height / 2, width: at(from + width), height, rx: 4, class: style });
  const text = (x, y, words, style = "", dx = 0) => draw("text", { x: at(x), y, dx, class: style }, words);

  function path(points, style) {
    const corners = points.map(([x, y]) => [share(x), y]);
    const outline = draw("path", { d: `M${corners.join(" ")}`, class: style });
    return draw("svg", { viewBox: `0 0 100 ${height}`, preserveAspectRatio: "none" }, outline);
  }

  function axis(y, ticks) {
    const marks = ticks.map(([x]) => line(x, y, y + 4, "axis"));
    const labels = ticks.map(([x, words]) => text(x, y + 18, words, "axis"));
    return [rule(y, "axis"), ...marks, ...labels];
  }

  return { svg, line, rule, dot, cell, text, path, axis };
}
