"""The computation of each endpoint, which runs in a worker thread or process."""

from functools import partial
from typing import Any

from spacy.tokens import Doc

from ... import api
from ...dispatch import get_pipeline
from ...errors import prefix_errors
from ...evaluation.compare import compare_configs
from ...io.reader import parse
from ...io.render.html import format_sentences
from ...pipeline.highlighting import get_highlighted_text
from ...pipeline.summary import Summary
from ...text.sections import find_sections
from ...text.segmentation.sentences import read_sentences
from ...text.sources import get_source_offsets
from .positions import summarize_request
from .schemas import CompareRequest, KeyphraseRequest, SummaryRequest


def summarize_texts(request: SummaryRequest) -> Any:
    """Return the summary as JSON."""
    return _compute_summary(request).to_json()


def extract_keyphrases(request: KeyphraseRequest) -> Any:
    """Return the keyphrases as JSON."""
    return api.extract_keyphrases(
        request.get_sources(),
        request.n,
        lang=request.lang,
        config=request.config,
        stop_words=request.stop_words,
        min_words=request.min_words,
        max_words=request.max_words,
    ).to_json()


def compare_summaries(request: CompareRequest) -> Any:
    """Return one row for each of `request.configs`."""
    sources = request.get_sources()
    summarize_sources = partial(summarize_request, request, sources)
    return compare_configs(sources, request.configs, summarize_sources, request.lang)


def highlight_summary(request: SummaryRequest) -> Any:
    """Return the summary, the keyphrases, the sections, and the text as highlighted HTML."""
    summary = _compute_summary(request)
    [phrases] = api.add_keyphrases([summary.doc])
    texts = [] if isinstance(request.text, str) else request.text
    names = [getattr(text, "name", "") or f"Text {n}" for n, text in enumerate(texts, 1)]
    return {
        "html": format_sentences(get_highlighted_text(summary.doc, summary.char_ranges), names),
        "summary": summary.to_json(),
        "keyphrases": phrases.to_json(),
        "sections": _list_sections(summary.doc),
    }


def read_file(data: bytes, name: str) -> Any:
    """Parse the uploaded `data`, whose file name is `name`."""
    with prefix_errors(name):
        document = parse(data, name)
    return {
        "name": name,
        "text": document,
        "title": document.headline,
        "headings": document.headings,
        "blocks": document.blocks,
    }


def _compute_summary(request: SummaryRequest) -> Summary:
    sources = request.get_sources()
    return summarize_request(request, sources, get_pipeline(sources, request.config, request.lang))


def _list_sections(doc: Doc) -> list[dict[str, Any]]:
    sentences, source_offsets = read_sentences([doc]), get_source_offsets(doc)
    return [
        {
            "source": source,
            "start": int(sentences.start_chars[rows.start]) - source_offsets[source],
            "heading": heading,
            "level": level,
        }
        for rows, heading, level, source in find_sections(doc, sentences)
    ]
