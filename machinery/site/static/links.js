// What a link leads to must be in sight: out of its fold, and not behind the drawer of a phone.
"use strict";

(() => {
  function unfoldTarget() {
    const target = document.querySelector(":target");
    target?.closest(".toggle-hidden")?.querySelector(".toggle-button").click();
  }

  addEventListener("load", unfoldTarget);
  addEventListener("hashchange", unfoldTarget);
  addEventListener("click", ({ target }) => target.closest("dialog a")?.closest("dialog").close());
})();
