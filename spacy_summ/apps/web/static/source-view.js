// The source text, with its selected, pinned and dropped sentences.
import { locateConstraints, toggleConstraint } from "./constraints.js";
import { $, createElement, hasModifierKey, setChildren } from "./dom.js";
import { findRange } from "./positions.js";

const ARROW_STEPS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };
// Each is `{ index, source, start, end, element, constraints }`, in reading order.
let sentences = [];
let constrainedSentences = [];
// The reading position, which is also the text's one tab stop.
let currentSentence = null;

export const getSentenceCount = () => sentences.length;
export const getCurrentSentence = () => currentSentence;
export const findSentence = (position) => findRange(sentences, position);
const getSentenceOf = (element) => sentences[element.closest(".sentence")?.id.split("-")[1]];

// With `keepPosition`, `html` has the same text as before, and the reading position is restored.
export function renderSource(html, keepPosition) {
  const [previous, hadFocus] = [keepPosition && currentSentence, $("highlights").contains(document.activeElement)];
  replaceParagraphs(html, keepPosition);
  sentences = [...$("highlights").querySelectorAll(".sentence")].map((element, index) => {
    const [source, start, end] = element.dataset.range.split(":").map(Number);
    Object.assign(element, { id: `sentence-${index}`, role: "button", tabIndex: index ? -1 : 0 });
    element.ariaPressed = element.firstChild.nodeName === "MARK";
    return { index, source, start, end, element, constraints: [] };
  });
  [currentSentence, constrainedSentences] = [null, []];
  const restored = previous && findSentence(previous);
  if (!keepPosition) $("source-scroller").scrollTop = 0;
  // In the narrow layout, the window may be scrolled far into the previous text.
  if (!keepPosition && $("source-pane").getBoundingClientRect().top < 0) $("summary-pane").scrollIntoView();
  if (restored) setCurrentSentence(restored);
  if (restored && hadFocus) restored.element.focus({ preventScroll: true });
}

function replaceParagraphs(html, isSameText) {
  // The server has escaped the input text.
  const { content } = createElement("template", { innerHTML: html });
  const [oldBlocks, newBlocks] = [[...$("highlights").children], [...content.children]];
  if (!isSameText || oldBlocks.length !== newBlocks.length) return $("highlights").replaceChildren(content);
  // A reused paragraph keeps its measured height, and so the scroll position does not change.
  oldBlocks.forEach((block, index) => setChildren(block, [...newBlocks[index].childNodes]));
}

// Marks `ranges`. Returns false if one is part of a sentence, which only the server can render.
export function updateMarks(ranges) {
  const selected = ranges.map(findSentence);
  if (ranges.some(({ start, end }, index) => selected[index]?.start !== start || selected[index].end !== end)) return false;
  for (const mark of $("highlights").querySelectorAll("mark")) {
    mark.parentElement.ariaPressed = false;
    mark.replaceWith(...mark.childNodes);
  }
  for (const { element } of selected) {
    element.append(createElement("mark", {}, ...element.childNodes));
    element.ariaPressed = true;
  }
  return true;
}

export function renderConstraints() {
  for (const sentence of constrainedSentences) {
    sentence.constraints = [];
    sentence.element.classList.remove("pinned", "excluded");
    sentence.element.ariaDescription = null;
  }
  constrainedSentences = locateConstraints().flatMap(({ constraint, ...position }) => {
    const sentence = findSentence(position);
    if (!sentence) return [];
    sentence.constraints.push(constraint);
    sentence.element.classList.add(constraint.type === "pin" ? "pinned" : "excluded");
    sentence.element.ariaDescription = constraint.type === "pin" ? "Pinned" : "Dropped";
    return [sentence];
  });
}

export function showSentence(sentence, { focus }) {
  setCurrentSentence(sentence);
  if (focus) sentence.element.focus({ preventScroll: true });
  scrollToSentence(sentence);
}

// Paragraphs outside the viewport have estimated heights, which change once they are laid out.
// The scroll is therefore repeated, unless the user has moved the focus or the position.
function scrollToSentence(sentence, frameCount = 3, focusedElement = document.activeElement) {
  if (sentence !== currentSentence || focusedElement !== document.activeElement) return;
  sentence.element.scrollIntoView({ block: "center" });
  if (frameCount) requestAnimationFrame(() => scrollToSentence(sentence, frameCount - 1, focusedElement));
}

function setCurrentSentence(sentence) {
  Object.assign((currentSentence ?? sentences[0]).element, { tabIndex: -1, ariaCurrent: null });
  Object.assign(sentence.element, { tabIndex: 0, ariaCurrent: "location" });
  currentSentence = sentence;
  $("highlights").dispatchEvent(new Event("positionchange"));
}

$("highlights").addEventListener("focusin", ({ target }) => {
  const sentence = getSentenceOf(target);
  if (sentence) setCurrentSentence(sentence);
});

function toggleSentence(sentence) {
  const isSelected = sentence.element.ariaPressed === "true";
  toggleConstraint(sentence, sentence.constraints[0]?.type ?? (isSelected ? "exclude" : "pin"));
}

$("highlights").onclick = ({ target }) => {
  const sentence = getSentenceOf(target);
  // Ignore the click event that ends a text selection.
  if (sentence && getSelection().isCollapsed) toggleSentence(sentence);
};

$("highlights").onkeydown = (event) => {
  const sentence = getSentenceOf(event.target);
  if (!sentence || hasModifierKey(event)) return;
  if (event.key in ARROW_STEPS) sentences[sentence.index + ARROW_STEPS[event.key]]?.element.focus();
  else if (event.key === "Enter" || event.key === " ") toggleSentence(sentence);
  else return;
  event.preventDefault();
};
