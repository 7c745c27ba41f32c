// The comparison view.
import { createAbstractNodes, describeUnsupported } from "./abstract.js";
import { $, createElement, setChildren } from "./dom.js";
import { clearError, showError } from "./errors.js";
import { downloadBlob } from "./export.js";
import { postRequest } from "./http.js";
import { getConfigs } from "./settings.js";

const METRIC_LABELS = { ms: "Milliseconds", words: "Words", chars: "Characters" };
// The rows of the methods that succeeded.
let currentRows = [];

// Returns the first summary that it has rendered.
export async function showComparison(request, signal) {
  const configs = getConfigs();
  if (!configs.length) throw new Error("Choose at least one method.");
  renderComparison(await postRequest("compare", { ...request, configs }, signal));
  return currentRows[0].summary;
}

export function renderComparison(allRows) {
  const rows = (currentRows = allRows.filter((row) => row.summary));
  $("comparison").hidden = $("csv").disabled = !rows.length;
  $("no-comparison").hidden = rows.length > 0;
  const createFailureNotice = ({ config, error }) => createElement("p", { className: "notice" }, `${config} failed: ${error}`);
  $("failures").replaceChildren(...allRows.filter((row) => !row.summary).map(createFailureNotice));
  $("charts").replaceChildren(...Object.keys(METRIC_LABELS).map(createChart));
  const header = rows.map(({ config }) => createElement("th", { scope: "col" }, config));
  $("overlap").replaceChildren(createElement("tr", {}, createElement("td", {}), ...header), ...rows.map(createOverlapRow));
  const selections = Map.groupBy(rows.flatMap(({ summary }) => summary.sentences), getSentenceKey);
  $("summaries").replaceChildren(...rows.map((row) => createSummaryCard(row, selections)));
}

function createChart(metric) {
  const maxValue = Math.max(...currentRows.map((row) => row[metric])) || 1;
  const elements = currentRows.map((row) => {
    const bar = createElement("div", { className: "bar" });
    bar.style.width = `${(100 * row[metric]) / maxValue}%`;
    const value = createElement("td", {}, row[metric].toFixed(metric === "ms" ? 1 : 0));
    return createElement("tr", {}, createRowHeader(row), createElement("td", { className: "track" }, bar), value);
  });
  return createElement("table", {}, createElement("caption", {}, METRIC_LABELS[metric]), ...elements);
}

function createOverlapRow(row) {
  const cells = Object.entries(row.overlap).map(([config, fraction]) => {
    if (config === row.config) return createElement("td", {}, "–");
    const cell = createElement("td", {}, `${Math.round(100 * fraction)}%`);
    cell.style.background = `rgb(70 130 220 / ${0.05 + 0.5 * fraction})`;
    return cell;
  });
  return createElement("tr", {}, createRowHeader(row), ...cells);
}

const createRowHeader = ({ config }) => createElement("th", { scope: "row" }, config);

const getSentenceKey = ({ source, start }) => `${source}:${start}`;

function createSummaryCard({ config, summary }, selections) {
  const elements = summary.sentences.map((sentence) => {
    const count = selections.get(getSentenceKey(sentence)).length;
    const countLabel = createElement("small", { title: "Methods that selected it" }, `${count} of ${currentRows.length}`);
    return createElement("p", { dir: "auto" }, sentence.text, " ", countLabel);
  });
  const body = summary.abstract ? [createElement("p", { dir: "auto" }, ...createAbstractNodes(summary.abstract))] : elements;
  const warning = describeUnsupported(summary.abstract);
  if (warning) body.push(createElement("p", { className: "notice" }, warning));
  return setChildren(createElement("section", { className: "card" }), [createElement("h3", {}, config), ...body]);
}

async function downloadCsv() {
  const header = ["config", ...Object.keys(METRIC_LABELS), ...currentRows.map((row) => `overlap with ${row.config}`), "summary"];
  const rows = currentRows.map(({ config, ms, words, chars, overlap, summary }) => [
    config, Number(ms.toFixed(2)), words, chars, ...Object.values(overlap), (summary.abstract ?? summary).text,
  ]);
  downloadBlob("comparison.csv", await postRequest("csv", [header, ...rows], undefined, "blob"));
  clearError("csv");
}

$("csv").onclick = () => downloadCsv().catch((error) => showError("csv", `comparison.csv: ${error.message}`));
