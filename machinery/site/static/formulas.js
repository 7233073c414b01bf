// MathJax 3 breaks no line. So cut each formula at its \allowbreak, and let the browser wrap the pieces.
// This runs before MathJax does.
"use strict";

(() => {
  const BREAK = /\\allowbreak\b/;

  // An empty group keeps the space round an operator at a cut. A sign after a relation needs none.
  function pieces(tex) {
    return tex.split(BREAK).map((piece, i, all) => {
      const isSign = /^\s*-/.test(piece) && /([=<>,]|\\[lg]eq?)\s*$/.test(all[i - 1]);
      const before = i === 0 || isSign ? "" : "{}";
      const after = i === all.length - 1 ? "" : "{}";
      return `${before}${piece.replace(/\s+/g, " ")}${after}`;
    });
  }

  function inline(tex) {
    return Object.assign(document.createElement("span"), { className: "math", textContent: `\\(${tex}\\)` });
  }

  // If MathJax never arrives, the TeX is better than a blank.
  addEventListener("load", () => document.documentElement.classList.toggle("raw-tex", !MathJax.startup));

  for (const formula of document.querySelectorAll("article .math")) {
    const text = [...formula.childNodes].find((node) => BREAK.test(node.textContent));
    if (!text) continue;
    const cut = pieces(text.textContent.trim().slice(2, -2));
    if (formula.matches("div")) {
      formula.classList.add("pieces");
      text.replaceWith(...cut.map((piece) => inline(`\\displaystyle ${piece}`)));
    } else {
      // The last piece stays where it is, tied to its punctuation.
      text.textContent = `\\(${cut.pop()}\\)`;
      const whole = formula.closest(".unbroken") ?? formula;
      whole.before(...cut.flatMap((piece) => [inline(piece), document.createElement("wbr")]));
    }
  }
})();
