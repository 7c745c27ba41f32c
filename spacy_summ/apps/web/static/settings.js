// The controls for the length, the query, the method, the language and the view.
import { $ } from "./dom.js";

const SLIDER_SETTINGS = {
  sentences: { min: 1, max: 20, step: 1, value: 3 },
  words: { min: 10, max: 400, step: 5, value: 60 },
  percent: { min: 1, max: 100, step: 1, value: 20 },
};
const VALUE_IDS = ["unit", "length", "query", "config", "lang"];
const languageNames = new Intl.DisplayNames("en", { type: "language" });
const getLanguageName = (code) => (code === "xx" ? "Other" : languageNames.of(code));

export const isComparing = () => $("show-compare").ariaPressed === "true";
export const getConfigs = () => [...$("methods").querySelectorAll(":checked")].map(({ value }) => value);
export const resetLength = () => Object.assign($("length"), SLIDER_SETTINGS[$("unit").value]);

export function getOptions() {
  const [unit, amount] = [$("unit").value, $("length").valueAsNumber];
  const budget = unit === "percent" ? { ratio: amount / 100 } : { [unit]: amount };
  return { ...budget, lang: $("lang").value, query: $("query").value, per_section: $("per-section").checked };
}

export function getSettings() {
  const values = Object.fromEntries(VALUE_IDS.map((id) => [id, $(id).value]));
  return { ...values, perSection: $("per-section").checked, configs: getConfigs(), isComparison: isComparing() };
}

export function restoreSettings(settings) {
  for (const id of VALUE_IDS) {
    if (id === "length") {
      resetLength();
      $(id).max = Math.max($(id).max, settings.length);
    }
    $(id).value = settings[id];
    // A method may have been uninstalled.
    if ($(id).selectedIndex < 0) $(id).selectedIndex = 0;
  }
  $("per-section").checked = settings.perSection;
  for (const input of $("methods").elements) input.checked = settings.configs.includes(input.value);
  setView(settings.isComparison);
}

export function setMinSentenceCount(count) {
  if ($("unit").value !== "sentences" || count <= $("length").valueAsNumber) return;
  Object.assign($("length"), { max: Math.max($("length").max, count), value: count });
}

export function setView(isComparison) {
  $("show-summary").ariaPressed = !isComparison;
  $("show-compare").ariaPressed = isComparison;
  for (const id of ["summary-view", "config-field", "outline-pane", "skip-to-source"]) $(id).hidden = isComparison;
  for (const id of ["compare-view", "methods"]) $(id).hidden = !isComparison;
}

export function renderSettingLabels() {
  $("amount").value = $("length").value;
  $("length-label").textContent = $("per-section").checked ? "Per section" : "Length";
  $("length").ariaValueText = `${$("length").value} ${$("unit").value}`;
  $("config-description").textContent = `Method: ${$("config").selectedOptions[0].title}`;
}

export function showDetectedLanguage(code) {
  $("lang").options[0].text = code && $("lang").value === "auto" ? `Detect: ${getLanguageName(code)}` : "Detect";
}

for (const option of [...$("lang").options].slice(1)) option.text = getLanguageName(option.value);
