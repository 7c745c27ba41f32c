// The entry point: it restores the state, and starts a request after each change.
import { renderComparison, showComparison } from "./compare.js";
import {
  constraintEvents, getConstraintFields, getConstraints, relocateConstraints, restoreConstraints,
} from "./constraints.js";
import { $, setNotice } from "./dom.js";
import "./drop.js";
import { clearError, showError } from "./errors.js";
import { setExportText } from "./export.js";
import { findSection } from "./outline.js";
import * as settings from "./settings.js";
import { renderConstraints } from "./source-view.js";
import { getFiles, getSources, getUploadNames, restoreSources, sourceEvents } from "./sources.js";
import { hasUnsavedValues, loadValue, saveValue } from "./storage.js";
import { renderConstraintButtons } from "./summary-list.js";
import { clearSummary, isSourceRendered, showSummary } from "./summary.js";

// Typing and dragging send one request, after this delay.
const DEBOUNCE_MS = 120;
let controller = new AbortController();
let debounceTimer;

// Aborts the request in flight, and starts another unless files are being read.
function scheduleUpdate() {
  controller.abort();
  controller = new AbortController();
  clearTimeout(debounceTimer);
  settings.renderSettingLabels();
  saveValue("settings", settings.getSettings());
  setExportText("");
  $("csv").disabled = true;
  const [sources, [uploadName, ...queuedNames]] = [getSources(), getUploadNames()];
  // The results for another text can be neither used nor, after a CSS delay, seen.
  $("summary-view").inert = $("outline").inert = Boolean(uploadName) || !isSourceRendered(sources);
  $("compare-view").inert = true;
  if (uploadName) {
    setProgress(`Reading ${uploadName}${queuedNames.length ? `, then ${queuedNames.length} more` : ""}…`);
  } else {
    setProgress(`${settings.isComparing() ? "Comparing methods on" : "Summarizing"} ${describeSources(sources) || "the text"}…`);
    debounceTimer = setTimeout(updateView, DEBOUNCE_MS, sources, controller.signal);
  }
}

async function updateView(sources, signal) {
  let summary;
  try {
    if (sources.length) summary = await requestResults(sources, signal);
    else clearResults(sources);
    clearError("request");
  } catch (error) {
    if (signal.aborted) return;
    clearResults(sources);
    showError("request", [describeSources(sources), error.message].filter(Boolean).join(": "), scheduleUpdate);
  }
  settings.showDetectedLanguage(summary?.lang);
  setNotice("unmatched", summary?.query_matched === false ? `No word of “${$("query").value.trim()}” is in the text.` : "");
  $("summary-view").inert = $("outline").inert = $("compare-view").inert = false;
  setProgress("");
}

function requestResults(sources, signal) {
  const text = getFiles().length ? getFiles().map(({ content }) => content) : sources[0].text;
  const request = { text, ...settings.getOptions(), ...getConstraintFields() };
  return settings.isComparing() ? showComparison(request, signal) : showSummary(request, sources, signal);
}

function clearResults(sources) {
  clearSummary(sources);
  renderComparison([]);
}

function setProgress(message) {
  $("results").ariaBusy = Boolean(message);
  $("progress").textContent = message;
}

const describeSources = (sources) => (sources.length > 3 ? `${sources.length} files` : sources.map(({ name }) => name).join(", "));
const saveInput = () => saveValue("input", { text: $("text").value, files: getFiles(), constraints: getConstraints() });

// Raises a budget in sentences to the number of pins that it has to hold.
function fitBudgetToPins() {
  const getGroup = ({ source, offset }) => $("per-section").checked && findSection({ source, start: offset });
  for (const pins of Map.groupBy(getConstraintFields().pin_at, getGroup).values()) settings.setMinSentenceCount(pins.length);
}

const [storedInput, storedSettings] = await Promise.all([loadValue("input"), loadValue("settings")]);
if (storedInput) {
  restoreSources(storedInput);
  restoreConstraints(storedInput.constraints);
}
if (storedSettings) settings.restoreSettings(storedSettings);

sourceEvents.addEventListener("change", () => {
  relocateConstraints();
  scheduleUpdate();
  saveInput();
});
constraintEvents.addEventListener("change", () => {
  renderConstraints();
  renderConstraintButtons();
  fitBudgetToPins();
  scheduleUpdate();
  saveInput();
});
$("controls").onsubmit = (event) => event.preventDefault();
$("controls").oninput = ({ target }) => {
  if (target.id === "unit") settings.resetLength();
  scheduleUpdate();
};
$("methods").oninput = scheduleUpdate;
$("keyphrases").onclick = ({ target }) => {
  if (target.tagName !== "BUTTON") return;
  $("query").value = target.textContent;
  $("query").focus();
  scheduleUpdate();
};
for (const button of [$("show-summary"), $("show-compare")]) {
  button.onclick = () => {
    settings.setView(button.id === "show-compare");
    scheduleUpdate();
  };
}
addEventListener("beforeunload", (event) => {
  if (hasUnsavedValues() || getUploadNames().length) event.preventDefault();
});
// In the narrow layout, a long outline would separate the controls from the summary.
$("outline-pane").open = matchMedia("(width > 56rem)").matches;
scheduleUpdate();
