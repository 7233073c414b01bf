// The elements and controls of which the figures to handle are made.

// Keys of `attributes` that start with "on" are event listeners.
function fill(element, attributes = {}, ...children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

function make(tag, ...rest) {
  const element = document.createElement(tag);
  // After Back, a browser would refill the fields and tell no one. The address does it instead.
  if (tag === "input" || tag === "select") element.autocomplete = "off";
  return fill(element, ...rest);
}

const draw = (tag, ...rest) => fill(document.createElementNS("http://www.w3.org/2000/svg", tag), ...rest);
const box = (style, ...children) => make("div", { class: style }, ...children);
const button = (text, onclick) => make("button", { type: "button", onclick }, text);
const range = (size) => [...Array(size).keys()];
const sum = (terms) => terms.reduce((a, b) => a + b);
const say = (status, ...lines) => status.replaceChildren(...lines.map((line) => make("p", {}, line)));
const fixed = (number, digits) => number.toFixed(digits).replace(/^-(?=[0.]+$)/, "").replace("-", "−");
const counted = (number, noun) => `${number.toLocaleString("en-GB")} ${noun}${number === 1 ? "" : "s"}`;
const key = (style, text) => make("span", { class: `key ${style}` }, text);
const note = (...words) => make("p", { class: "note" }, ...words);
const headed = (head, rest) => make("span", {}, make("strong", {}, head), " ", rest);
const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

// A labelled slider. Its `read` gives the value, and shows it in words.
function slider(id, text, attributes, describe = (value) => fixed(value, 2)) {
  const input = make("input", { id, type: "range", step: 0.01, ...attributes });
  const shown = make("b", { "aria-hidden": true });
  const row = box("slider", make("label", { for: id }, text), input, shown);

  function read() {
    shown.textContent = describe(input.valueAsNumber);
    input.setAttribute("aria-valuetext", shown.textContent);
    return input.valueAsNumber;
  }

  return { input, row, read };
}

// One movement at a time. `show` is given the progress, from 0 to 1, or just 1 if nothing may move.
function motion() {
  let frame;

  function stop() {
    cancelAnimationFrame(frame);
  }

  function play(duration, show) {
    const start = performance.now();
    const still = !duration || isStill();

    function advance() {
      const progress = still ? 1 : Math.min(1, (performance.now() - start) / duration);
      show(progress);
      if (progress < 1) frame = requestAnimationFrame(advance);
    }

    stop();
    advance();
  }

  return { play, stop };
}
