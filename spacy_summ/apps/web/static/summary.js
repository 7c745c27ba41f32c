// The summary view: its requests, and the rendering of their responses.
import { createAbstractNodes, describeUnsupported } from "./abstract.js";
import { $, createButton, createElement, setNotice } from "./dom.js";
import { setExportText } from "./export.js";
import { postRequest } from "./http.js";
import { renderOutline, renderSectionCounts } from "./outline.js";
import { countCodePoints } from "./positions.js";
import { getSentenceCount, renderConstraints, renderSource, updateMarks } from "./source-view.js";
import { renderSummaryList } from "./summary-list.js";

// The sources of the rendered text.
let renderedSources = [];
// The options of the rendered text. While both are unchanged, only <mark> elements are updated.
let renderedKey = null;

export const isSourceRendered = (sources) =>
  sources.length === renderedSources.length &&
  sources.every(({ id, text }, index) => id === renderedSources[index].id && text === renderedSources[index].text);

// Returns the summary that it has rendered.
export async function showSummary(request, sources, signal) {
  const body = { ...request, config: $("config").value };
  const key = JSON.stringify([body.lang, body.query, body.config, body.per_section]);
  const [isSameText, sourceNames] = [isSourceRendered(sources), sources.map(({ name }) => name)];
  let summary = isSameText && key === renderedKey && (await postRequest("summarize", body, signal));
  if (!summary || !updateMarks(summary.sentences)) {
    const result = await postRequest("highlight", body, signal);
    summary = result.summary;
    renderText(result, sources);
    renderedKey = updateMarks(summary.sentences) ? key : null;
  }
  renderSummary(summary, sourceNames, body.per_section);
  if (!summary.sentences.length) $("size").textContent = "No sentence is left after your keywords and drops.";
  return summary;
}

// Removes every result. The text stays if it is that of `sources`, so that pins can be undone.
export function clearSummary(sources) {
  if (!isSourceRendered(sources)) renderText({ html: "", sections: [], keyphrases: [] }, []);
  updateMarks([]);
  renderSummary({ text: "", sentences: [] }, [], false);
  $("size").textContent = sources.length ? "No summary." : "Paste a text, or drop a file.";
}

function renderText({ html, sections, keyphrases }, sources) {
  const isSameText = isSourceRendered(sources);
  [renderedSources, renderedKey] = [sources, null];
  renderSource(html, isSameText);
  renderOutline(sections, sources.map(({ name }) => name));
  const createItem = ({ text }) => createElement("li", {}, createButton(text, { title: "Focus on this" }));
  $("keyphrases").replaceChildren(...keyphrases.map(createItem));
}

function renderSummary({ text, sentences, abstract }, sourceNames, isPerSection) {
  renderConstraints();
  renderSectionCounts(sentences);
  const groups = renderSummaryList(sentences, sourceNames, isPerSection);
  $("rewrite").hidden = !abstract;
  $("abstract").replaceChildren(...(abstract ? createAbstractNodes(abstract) : []));
  setNotice("unsupported", describeUnsupported(abstract));
  const summaryText = abstract?.text ?? text;
  const counts = [sentences.length, getSentenceCount(), countCodePoints(summaryText)].map((count) => count.toLocaleString("en"));
  $("size").textContent = `${counts[0]} of ${counts[1]} sentences, ${counts[2]} characters`;
  setExportText(!abstract && groups.some(({ heading }) => heading) ? groups.map(formatGroup).join("\n\n") : summaryText);
}

function formatGroup({ heading, members }) {
  return [heading, ...members.map(({ text }) => text.replace(/\s+/g, " "))].filter(Boolean).join("\n");
}
