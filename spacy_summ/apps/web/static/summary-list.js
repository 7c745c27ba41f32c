// The sentences of the summary, each with its link, its location and its Pin and Drop buttons.
import { toggleConstraint } from "./constraints.js";
import { $, createButton, createElement, setChildren } from "./dom.js";
import { createSentenceLink } from "./links.js";
import { setNavigationEntries } from "./navigation.js";
import { findSection } from "./outline.js";
import { findSentence } from "./source-view.js";

let entries = [];

// Returns the groups of entries by heading. There is one group unless `isPerSection`.
export function renderSummaryList(ranges, sourceNames, isPerSection) {
  const restoreFocus = captureFocus();
  entries = ranges.map((range, index) => createEntry(range, index, sourceNames[range.source], isPerSection));
  const groups = [...Map.groupBy(entries, ({ section }) => (isPerSection ? section : null))].map(([section, members]) => ({
    heading: section && [sourceNames.length > 1 && sourceNames[section.source], section.heading].filter(Boolean).join(" · "),
    members,
  }));
  const elements = groups.flatMap(({ heading, members }) => [
    ...(heading ? [createElement("h3", { dir: "auto" }, heading)] : []),
    setChildren(createElement("ol", {}), members.map(({ item }) => item)),
  ]);
  setChildren($("summary"), elements);
  renderConstraintButtons();
  setNavigationEntries(entries);
  restoreFocus();
  return groups;
}

export function renderConstraintButtons() {
  for (const { sentence, item } of entries) {
    for (const button of item.querySelectorAll("button")) {
      button.ariaPressed = sentence.constraints.some(({ type }) => type === button.value);
    }
  }
}

function createEntry(range, index, sourceName, isPerSection) {
  const [sentence, section] = [findSentence(range), findSection(range)];
  const location = formatLocation(range, sourceName, isPerSection ? null : section?.heading);
  const link = Object.assign(createSentenceLink(sentence, range.text), { id: `summary-link-${index}` });
  const buttons = Object.entries({ pin: "Pin", exclude: "Drop" }).map(([value, text]) =>
    createButton(text, { value, onclick: () => toggleConstraint(sentence, value) }),
  );
  for (const button of buttons) button.setAttribute("aria-describedby", link.id);
  const footer = createElement("div", {}, createElement("small", { className: "location", title: location }, location), ...buttons);
  return { sentence, section, location, text: range.text, item: createElement("li", {}, link, footer) };
}

function formatLocation({ page, time, speaker }, sourceName, heading) {
  const pageLabel = page && `${/\.pptx$/i.test(sourceName) ? "slide" : "page"} ${page}`;
  return [sourceName, pageLabel, time !== undefined && formatTime(time), speaker, heading].filter(Boolean).join(" · ");
}

function formatTime(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padNumber = (number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${padNumber(minutes)}` : minutes}:${padNumber(Math.floor(seconds) % 60)}`;
}

// Returns a function that focuses the same control of the same sentence, or of its replacement.
function captureFocus() {
  const getControls = ({ item }) => [...item.querySelectorAll("a, button")];
  const index = entries.findIndex(({ item }) => item.contains(document.activeElement));
  if (index < 0) return () => {};
  const [{ source, start }, controlIndex] = [entries[index].sentence, getControls(entries[index]).indexOf(document.activeElement)];
  return () => {
    const sameEntry = entries.find(({ sentence }) => sentence.source === source && sentence.start === start);
    const entry = sameEntry ?? entries[index] ?? entries.at(-1);
    (entry ? getControls(entry)[controlIndex] : $("summary-heading")).focus();
  };
}
