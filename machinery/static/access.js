// Let the keyboard reach whatever scrolls sideways: formulas, tables and code.
"use strict";

function reachScrollingRegions() {
  const regions = "article :is(div.math, span.math, pre, .output, .cell_output, .pst-scrollable-table-container)";
  for (const region of document.querySelectorAll(regions)) {
    if (region.scrollWidth > region.clientWidth + 1) region.tabIndex = 0;
  }
}

addEventListener("load", async () => {
  await window.MathJax?.startup?.promise;
  new ResizeObserver(reachScrollingRegions).observe(document.body);
});
