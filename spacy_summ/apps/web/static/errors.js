// The list of errors. Each stays until it is dismissed, or cleared or replaced by its key.
import { $, createButton, createElement } from "./dom.js";

const itemsByKey = new Map();

export function showError(key, message, retry) {
  clearError(key);
  const createAction = (text, ariaLabel, action) => {
    const onclick = () => {
      clearError(key);
      ($("errors").querySelector("button") ?? $("results")).focus({ preventScroll: true });
      action?.();
    };
    return createButton(text, { ariaLabel, onclick });
  };
  const item = createElement("div", { className: "error" }, createElement("p", {}, message));
  if (retry) item.append(createAction("Retry", null, retry));
  item.append(createAction("Dismiss", `Dismiss: ${message}`));
  itemsByKey.set(key, item);
  $("errors").prepend(item);
}

export function clearError(key) {
  itemsByKey.get(key)?.remove();
  itemsByKey.delete(key);
}
