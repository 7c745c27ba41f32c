// The outline: the files and their sections, with the number of summary sentences in each.
import { $, createElement, setChildren } from "./dom.js";
import { createSentenceLink } from "./links.js";
import { findRange } from "./positions.js";
import { findSentence, getCurrentSentence } from "./source-view.js";

// Each is `{ source, start, heading, level, item }`, in reading order.
let sections = [];

export const findSection = (position) => findRange(sections, position);

export function renderOutline(newSections, sourceNames) {
  const items = [];
  sections = newSections.map((section, index) => {
    const sentence = findSentence(section);
    const name = section.source !== newSections[index - 1]?.source && sourceNames[section.source];
    const createItem = (text, className) =>
      createElement("li", { className }, createSentenceLink(sentence, text), createElement("small", {}));
    if (name) items.push(createItem(name, "outline-source"));
    if (section.heading || !name) items.push(createItem(section.heading ?? "Beginning", ""));
    if (section.heading) sentence.element.classList.add("heading");
    return { ...section, item: items.at(-1) };
  });
  setChildren($("outline"), sections.length > 1 ? items : []);
  $("no-outline").hidden = sections.length !== 1;
}

export function renderSectionCounts(ranges) {
  const rangesBySection = Map.groupBy(ranges, findSection);
  for (const section of sections) {
    const count = rangesBySection.get(section)?.length;
    const label = count ? `${count} in the summary` : "";
    Object.assign(section.item.lastChild, { textContent: count ?? "", title: label, ariaHidden: true });
    section.item.firstChild.ariaDescription = label;
  }
}

$("highlights").addEventListener("positionchange", () => {
  $("outline").querySelector("[aria-current]")?.removeAttribute("aria-current");
  const section = findSection(getCurrentSentence());
  if (section) section.item.firstChild.ariaCurrent = "location";
});
