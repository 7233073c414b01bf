// Print in dark ink, with the folds of text open, then give the reader their page back.
"use strict";

addEventListener("beforeprint", () => {
  const { dataset } = document.documentElement;
  const [theme, folds] = [dataset.theme, document.querySelectorAll("details.sd-dropdown:not([open])")];
  dataset.theme = "light";
  folds.forEach((fold) => (fold.open = true));

  addEventListener("afterprint", () => {
    dataset.theme = theme;
    folds.forEach((fold) => (fold.open = false));
  }, { once: true });
});
