// Links to sentences of the source.
import { createElement } from "./dom.js";
import { showSentence } from "./source-view.js";

export function createSentenceLink(sentence, text) {
  const onclick = (event) => {
    event.preventDefault();
    showSentence(sentence, { focus: true });
  };
  return createElement("a", { href: `#${sentence.element.id}`, dir: "auto", onclick }, text);
}
