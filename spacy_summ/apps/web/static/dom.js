// DOM helpers.
export const $ = (id) => document.getElementById(id);

// String children become text nodes and are not parsed as HTML.
export function createElement(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const createButton = (text, properties) => createElement("button", { type: "button", ...properties }, text);

// Unlike spread arguments, `children` can have any length.
export function setChildren(element, children) {
  const fragment = new DocumentFragment();
  for (const child of children) fragment.append(child);
  element.replaceChildren(fragment);
  return element;
}

export function setNotice(id, message) {
  $(id).textContent = message;
  $(id).hidden = !message;
}

export const hasModifierKey = (event) => event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
