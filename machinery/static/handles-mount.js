// Put a figure to handle in the place of its still picture, and tie it to the address.
"use strict";

const handleMount = (() => {
  const LONGEST_QUOTE = 60;
  const place = (name) => document.querySelector(`article .handle-${name}`);

  function namesOnPage() {
    const places = [...document.querySelectorAll("article :is(figure, div)[class*='handle-']")];
    return places.map((element) => element.className.match(/handle-(\S+)/)[1]);
  }

  function quote(entries) {
    const text = entries.map((entry) => entry.join("=")).join("&");
    return text.length > LONGEST_QUOTE ? `“${text.slice(0, LONGEST_QUOTE)}…”` : `“${text}”`;
  }

  // `figure` has a `label`, its `content`, its `opening` settings with their `readers`, perhaps a
  // test that they `agree` together, and a way to `restore` them. This gives the way to save them.
  function mount(name, figure) {
    const { make, say } = handles;
    const names = namesOnPage();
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
      const strays = name === names[0] ? handleAddress.strays(names) : [];
      const messages = [];
      if (refused.length) messages.push(`The address has ${quote(refused)}, which this figure cannot use. It shows its defaults.`);
      if (strays.length) messages.push(`The address has ${quote(strays)}, which is for no figure of this page.`);
      say(notice, ...messages);
      if (handleAddress.query(name, settings) === shown) return;
      remember(settings);
      figure.restore(settings);
    }

    load();
    addEventListener("popstate", load);

    return function save(settings) {
      say(notice);
      remember(settings);
      handleAddress.write(name, settings, names);
    };
  }

  return { place, mount };
})();
