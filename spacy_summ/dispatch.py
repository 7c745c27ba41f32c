"""Routing of inputs to the pipeline for their language, in batches."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from .config import accepts_any_language, get_cached_pipeline, is_shipped
from .errors import SummarizerError, prefix_errors
from .pipeline.options import SummaryOptions
from .pipeline.runner import prepare_doc, summarize_docs
from .pipeline.summary import Summary
from .text.language_codes import AUTO, get_supported_code
from .text.language_detection import detect_language

# In characters, and in items.
_MAX_BATCH_LENGTH, _MAX_BATCH_SIZE = 500_000, 1000

type Sources = Sequence[str | Doc]


class Request(NamedTuple):
    """What one summary is made from."""

    sources: Sources
    options: SummaryOptions
    lang: str | None = None


def resolve_language(
    sources: Sources, config: str | Path, lang: str | None, nlp: Language | None = None
) -> str | None:
    """Return the language in which to load `config`, or None for its own.

    The first of these decides: `lang`, `nlp`, a Doc, a config of the user's, and detection.
    `lang="auto"` lets detection decide over a config file.
    """
    if lang and lang != AUTO:
        return lang
    if nlp:
        return nlp.lang
    if docs := [source for source in sources if isinstance(source, Doc)]:
        return docs[0].lang_
    if (lang or is_shipped(config)) and accepts_any_language(config):
        return get_supported_code(detect_language(" ".join(map(str, sources))))
    return None


def get_pipeline(
    sources: Sources, config: str | Path | Language, lang: str | None, nlp: Language | None = None
) -> Language:
    """Return the shared pipeline of `config` for the language of `sources`."""
    if isinstance(config, Language):
        return config
    return get_cached_pipeline(config, resolve_language(sources, config, lang, nlp))


def summarize_requests(
    requests: Sequence[Request], config: str | Path | Language, nlp: Language | None = None
) -> list[Summary]:
    """Return a summary for each of `requests`. Those of one language run as a batch."""
    indices_by_pipeline = defaultdict(list)
    for index, (sources, _, lang) in enumerate(requests):
        indices_by_pipeline[get_pipeline(sources, config, lang, nlp)].append(index)
    summaries: dict[int, Summary] = {}
    for pipeline, indices in indices_by_pipeline.items():
        docs = [prepare_doc(requests[index].sources, nlp or pipeline) for index in indices]
        doc_options = [requests[index].options for index in indices]
        summaries.update(zip(indices, summarize_docs(docs, doc_options, pipeline), strict=True))
    return [summaries[index] for index in range(len(requests))]


def summarize_stream(
    items: Iterable[Any],
    make_request: Callable[[Any], Request | None],
    config: str | Path | Language,
    nlp: Language | None,
) -> Iterator[Summary | None]:
    """Yield the summary of each item's request, or None if it has none, one batch at a time."""
    for batch in _read_batches(items, make_request):
        try:
            summaries = iter(summarize_requests(list(filter(None, batch.values())), config, nlp))
        except SummarizerError:
            # One at a time, so that the results before the invalid item are not lost.
            for index, request in batch.items():
                with prefix_errors(f"item {index}"):
                    summary = summarize_requests([request], config, nlp)[0] if request else None
                yield summary
        else:
            yield from (next(summaries) if request else None for request in batch.values())


def _read_batches(
    items: Iterable[Any], make_request: Callable[[Any], Request | None]
) -> Iterator[dict[int, Request | None]]:
    """Yield the requests by index. An error is raised after those that precede it."""
    batch: dict[int, Request | None] = {}
    length = 0
    try:
        for index, item in enumerate(items):
            with prefix_errors(f"item {index}"):
                request = batch[index] = make_request(item)
            length += sum(map(len, request.sources)) if request else 0
            if length >= _MAX_BATCH_LENGTH or len(batch) >= _MAX_BATCH_SIZE:
                yield batch
                batch, length = {}, 0
    except Exception:
        yield batch
        raise
    yield batch
