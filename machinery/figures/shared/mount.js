// Put a figure to handle in the place of its still picture, and tie it to the address.
// Needs: shared/elements shared/address

// For each figure of the page, the function that makes it. The page calls it at the figure's place.
window.figuresToHandle = {};

// One message for the whole page, which stays in view wherever a link leads.
const notice = (() => {
  const LONGEST_QUOTE = 60;
  const messages = make("div", { role: "alert" });
  const element = box("address-notice", messages, button("Close", clear));

  function clear() {
    messages.replaceChildren();
    element.remove();
  }

  function add(entries, fault) {
    if (!entries.length) return;
    const text = entries.map((entry) => entry.join("=")).join("&");
    const quote = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
    document.body.append(element);
    messages.append(make("p", {}, `The address has “${quote}”, ${fault}`));
  }

  addEventListener("popstate", clear); // Before any figure reads the new address.
  for (const event of ["DOMContentLoaded", "popstate"]) {
    addEventListener(event, () => add(address.strays(), "which is for no figure of this page."));
  }
  return { add, clear };
})();

// `figure` has a `label`, its `content`, a way to `restore` its settings, and what `address.read`
// needs to read them. This gives the way to save them.
function mount(name, figure) {
  const attributes = { class: "handle", id: `handle-${name}`, role: "group", "aria-label": figure.label };
  document.currentScript.replaceWith(make("div", attributes, ...figure.content));
  let shown;

  function load() {
    const { settings, refused } = address.read(name, figure);
    notice.add(refused, `which cannot be used. “${figure.label}” shows its defaults.`);
    if (address.query(name, settings) === shown) return;
    shown = address.query(name, settings);
    figure.restore(settings);
  }

  load();
  addEventListener("popstate", load);

  return function save(settings) {
    notice.clear();
    shown = address.query(name, settings);
    address.write(name, settings);
  };
}
