// Fields to type in. All are of text, since a browser's own field of numbers drops a typed comma.
// Needs: shared/elements

// The style sheet makes a field as wide as what it holds.
const fit = (input) => input.style.setProperty("--length", input.value.length);

function field(attributes) {
  const input = make("input", { type: "text", spellcheck: false, autocapitalize: "off", ...attributes });
  input.addEventListener("input", () => fit(input));
  return input;
}

function enter(input, value) {
  input.value = value;
  input.setAttribute("aria-invalid", false);
  fit(input);
}

// The arrow keys add or take away 1. So do two small buttons, which are in the field's parent.
function numberField(attributes) {
  function add(step) {
    const [, units, rest] = wholeText(input).match(/^(\d*)(.*)/);
    if (BigInt(units) + step < 0n) return;
    enter(input, `${BigInt(units) + step}${rest}`);
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function onkeydown(event) {
    const step = { ArrowUp: 1n, ArrowDown: -1n }[event.key];
    if (!step) return;
    event.preventDefault();
    add(step);
  }

  const input = field({ onkeydown, ...attributes });
  const arrow = (style, step) => make("i", { class: style, onclick: () => add(step) });
  box("number-field", input, arrow("more", 1n), arrow("less", -1n));
  return input;
}

// A whole number has no decimals, so there 1,000 is a thousand, as 1 000 is.
function wholeText(input) {
  const text = input.value.trim();
  const isGrouped = /^[1-9]\d{0,2}([,\s]\d{3})+$/.test(text);
  return isGrouped ? text.replace(/\D/g, "") : text.replace(/[.,]0{0,2}$/, "");
}

// Elsewhere a comma is a decimal point. This gives a message if it might as well mark thousands.
function doubtfulComma(input) {
  const [text, units, rest] = input.value.trim().match(/^([1-9]\d{0,2}),(\d{3})$/) ?? [];
  return text && `“${text}” could be ${units}${rest} or ${Number(`${units}.${rest}`)}. Type one of these.`;
}

function judged(input, value) {
  input.setAttribute("aria-invalid", value === undefined);
  return value;
}

// These give a field's value, by one of the address's readers, or mark the field as wrong.
const readWhole = (input, reader) => judged(input, reader(wholeText(input)));

function readDecimal(input, reader) {
  const text = input.value.trim().replace(/\s(?=\d{3}\b)/, "").replace(",", ".");
  return judged(input, text && !doubtfulComma(input) ? reader(String(Number(text))) : undefined);
}
