// Pins and drops. Each is anchored by its source and its text, because sentence indices change.
import { relocateAnchors } from "./anchors.js";
import { $, createButton, createElement, setChildren } from "./dom.js";
import { countCodePoints, toUtf16Offset } from "./positions.js";
import { TYPED_TEXT_ID, getFiles, getSources } from "./sources.js";

// It dispatches "change" when the user adds or removes a constraint.
export const constraintEvents = new EventTarget();
// Each is `{ type, sourceId, start, text, isMissing }`, where `type` is "pin" or "exclude".
let constraints = [];
// The typed text that the constraints' offsets index.
let anchoredText = $("text").value;

export const getConstraints = () => constraints;

export function restoreConstraints(stored) {
  [constraints, anchoredText] = [stored, $("text").value];
  renderConstraintList();
}

// Follows a change of the sources. Constraints on the typed text are kept while files replace it.
export function relocateConstraints() {
  const sourceIds = new Set([TYPED_TEXT_ID, ...getFiles().map(({ id }) => id)]);
  constraints = constraints.filter(({ sourceId }) => sourceIds.has(sourceId));
  relocateAnchors(constraints.filter(({ sourceId }) => sourceId === TYPED_TEXT_ID), anchoredText, $("text").value);
  anchoredText = $("text").value;
  renderConstraintList();
}

// Returns the constraints that apply, each with the code point position of the middle of its text.
export function locateConstraints() {
  return getSources().flatMap(({ id, text }, source) =>
    constraints
      .filter(({ sourceId, isMissing }) => sourceId === id && !isMissing)
      .map((constraint) => {
        const start = countCodePoints(text.slice(0, constraint.start)) + (countCodePoints(constraint.text) >> 1);
        return { constraint, source, start };
      }),
  );
}

export function getConstraintFields() {
  const fields = { pin_at: [], exclude_at: [] };
  for (const { constraint, source, start } of locateConstraints()) {
    fields[`${constraint.type}_at`].push({ source, offset: start });
  }
  return fields;
}

// Gives `sentence` a constraint of `type`, or removes the one that it has of that type.
export function toggleConstraint(sentence, type) {
  const { id, text } = getSources()[sentence.source];
  const [start, end] = [sentence.start, sentence.end].map((offset) => toUtf16Offset(text, offset));
  const previous = sentence.constraints;
  const isRemoval = previous.some((constraint) => constraint.type === type);
  const added = isRemoval ? [] : [{ type, sourceId: id, start, text: text.slice(start, end) }];
  setConstraints([...constraints.filter((constraint) => !previous.includes(constraint)), ...added]);
}

function setConstraints(newConstraints) {
  constraints = newConstraints;
  renderConstraintList();
  constraintEvents.dispatchEvent(new Event("change"));
}

function renderConstraintList() {
  const sourceIds = new Set(getSources().map(({ id }) => id));
  const listed = constraints.filter(({ sourceId }) => sourceIds.has(sourceId));
  const countType = (type) => listed.filter((constraint) => constraint.type === type).length;
  const missingCount = listed.filter(({ isMissing }) => isMissing).length;
  if ($("constraints").contains(document.activeElement)) {
    (listed.length ? $("constraint-count") : $("summary-heading")).focus();
  }
  $("constraints").hidden = !listed.length;
  $("constraint-count").textContent =
    `${countType("pin")} pinned, ${countType("exclude")} dropped` +
    (missingCount ? `, ${missingCount} no longer in the text` : "");
  setChildren($("constraint-list"), listed.map(createConstraintItem));
}

function createConstraintItem(constraint) {
  const label = (constraint.type === "pin" ? "Pinned" : "Dropped") + (constraint.isMissing ? ", no longer in the text" : "");
  const onclick = () => setConstraints(constraints.filter((other) => other !== constraint));
  const text = createElement("span", {}, createElement("small", {}, `${label}: `), createElement("bdi", {}, constraint.text));
  return createElement("li", {}, text, createButton("Undo", { ariaLabel: `Undo: ${constraint.text}`, onclick }));
}

$("reset").onclick = () => setConstraints([]);
