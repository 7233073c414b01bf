// What the two figures that the reader can handle have in common.
"use strict";

const handles = {
  // Make an element. Keys of `attributes` that start with "on" are event listeners.
  make(tag, attributes = {}, ...children) {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) {
      if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
      else element.setAttribute(name, value);
    }
    element.append(...children);
    return element;
  },

  button: (text, onclick) => handles.make("button", { type: "button", onclick }, text),

  range: (size) => [...Array(size).keys()],
};
