// Put a figure to handle in the place of its still picture, and tie it to the address.
// Needs: shared/elements shared/address shared/lecture
"use strict";

const handleMount = (() => {
  const LONGEST_QUOTE = 60;
  const place = (name) => document.querySelector(`article .handle-${name}`);

  function namesOnPage() {
    const places = [...document.querySelectorAll("article :is(figure, div)[class*='handle-']")];
    return places.map((element) => element.className.match(/handle-(\S+)/)[1]);
  }

  // In a chapter, a key with no dot may be the search's, or that of a site which linked here.
  function isStray(key) {
    const isMeantForFigures = key.includes(".") || document.querySelector(".lecture") !== null;
    return isMeantForFigures && !namesOnPage().includes(handleAddress.owner(key));
  }

  function quote(entries) {
    const text = entries.map((entry) => entry.join("=")).join("&");
    return text.length > LONGEST_QUOTE ? `“${text.slice(0, LONGEST_QUOTE)}…”` : `“${text}”`;
  }

  function complaints(refused, strays) {
    const messages = [];
    if (refused.length) {
      messages.push(`The address has ${quote(refused)}, which this figure cannot use. It shows its defaults.`);
    }
    if (strays.length) messages.push(`The address has ${quote(strays)}, which is for no figure of this page.`);
    return messages;
  }

  // `figure` has a `label`, its `content`, its `opening` settings with their `readers`, perhaps a
  // test that they `agree` together, and a way to `restore` them. This gives the way to save them.
  function mount(name, figure) {
    const { make, say } = handles;
    const isFirst = name === namesOnPage()[0];
    const notice = make("div", { class: "notice", role: "alert" });
    const attributes = { class: "handle", id: `handle-${name}`, role: "group", "aria-label": figure.label };
    const element = make("div", attributes, notice, ...figure.content);
    place(name).firstElementChild.replaceWith(element);
    const link = place(name).matches(".lecture") ? handleLecture(place(name), element) : undefined;
    let shown;

    function remember(settings) {
      shown = handleAddress.query(name, settings);
      link?.(shown);
    }

    function load() {
      const { settings, refused } = handleAddress.read(name, figure);
      const strays = isFirst ? handleAddress.entries().filter(([key]) => isStray(key)) : [];
      say(notice, ...complaints(refused, strays));
      if (handleAddress.query(name, settings) === shown) return;
      remember(settings);
      figure.restore(settings);
    }

    load();
    addEventListener("popstate", load);

    return function save(settings) {
      say(notice);
      remember(settings);
      handleAddress.write(name, settings, isStray);
    };
  }

  return { place, mount };
})();
