// Next and previous: movement between the sentences of the summary in the source.
import { $, hasModifierKey } from "./dom.js";
import { getCurrentSentence, showSentence } from "./source-view.js";

// Each is `{ sentence, text, location, item }`, in reading order.
let entries = [];

export function setNavigationEntries(newEntries) {
  entries = newEntries;
  renderPosition();
}

function findAdjacentEntry(step) {
  const index = getCurrentSentence()?.index ?? -1;
  return step > 0
    ? entries.find(({ sentence }) => sentence.index > index)
    : entries.findLast(({ sentence }) => sentence.index < index);
}

const findCurrentEntry = () => entries.find(({ sentence }) => sentence === getCurrentSentence());
const findNearestEntry = () => findCurrentEntry() ?? findAdjacentEntry(-1) ?? entries[0];

function renderPosition() {
  const [current, nearest] = [findCurrentEntry(), findNearestEntry()];
  $("summary").querySelector("[aria-current]")?.removeAttribute("aria-current");
  if (current) current.item.ariaCurrent = "true";
  $("navigator").hidden = !nearest;
  if (!nearest) return;
  const position = current ? `${entries.indexOf(current) + 1} of ${entries.length}` : `${entries.length} in the summary`;
  $("position").textContent = [position, current?.location].filter(Boolean).join(" · ");
  $("current-sentence").textContent = nearest.text;
  // A disabled button would lose the focus.
  $("previous").ariaDisabled = !findAdjacentEntry(-1);
  $("next").ariaDisabled = !findAdjacentEntry(1);
}

function showAdjacentEntry(step, focus) {
  const entry = findAdjacentEntry(step);
  if (!entry) return;
  entry.item.scrollIntoView({ block: "nearest" });
  showSentence(entry.sentence, { focus });
}

const focusSummary = () => (findNearestEntry()?.item.querySelector("a") ?? $("summary-heading")).focus();

$("highlights").addEventListener("positionchange", renderPosition);
$("previous").onclick = () => showAdjacentEntry(-1, false);
$("next").onclick = () => showAdjacentEntry(1, false);
$("back").onclick = focusSummary;
document.addEventListener("keydown", (event) => {
  if (hasModifierKey(event) || !event.target.closest("#summary-view, #outline")) return;
  if (event.key === "n" || event.key === "p") showAdjacentEntry(event.key === "n" ? 1 : -1, true);
  else if (event.key === "Escape") focusSummary();
});
