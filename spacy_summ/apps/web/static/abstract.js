// A rewritten summary, with the names and numbers that its source lacks.
import { createElement } from "./dom.js";

// Returns the nodes of the text, in which each unsupported span is marked.
export function createAbstractNodes({ text, unsupported }) {
  const characters = [...text];
  let offset = 0;
  const nodes = unsupported.flatMap((span) => {
    const precedingText = characters.slice(offset, span.start).join("");
    offset = span.end;
    return [precedingText, createElement("mark", { className: "unsupported", title: "Not in the text" }, span.text)];
  });
  return [...nodes, characters.slice(offset).join("")];
}

export function describeUnsupported(abstract) {
  const texts = new Set(abstract?.unsupported.map(({ text }) => text));
  return texts.size ? `Not in the text: ${[...texts].join(", ")}` : "";
}
