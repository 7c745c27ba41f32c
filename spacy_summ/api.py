"""The one-call functions from text to a summary or to keyphrases."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from numbers import Real
from pathlib import Path
from typing import Any, Literal

from spacy.language import Language
from spacy.tokens import Doc, Span

from .config import get_cached_pipeline, resolve_keyphrase_config
from .dispatch import Request, get_pipeline, summarize_requests, summarize_stream
from .errors import SummarizerError
from .io.reader import read
from .keyphrases.component import get_keyphrase_component
from .pipeline.callable_unit import LengthFunction
from .pipeline.keyphrases import Keyphrases
from .pipeline.options import SummaryOptions
from .pipeline.runner import prepare_doc
from .pipeline.summary import Summary
from .validation import Count, validate_value

#: A `str` is always the text itself. A `Path` is a file to read.
Input = str | Doc | Path


def summarize(
    text: Input | Iterable[Input],
    *,
    sentences: int | None = None,
    words: int | None = None,
    chars: int | None = None,
    ratio: float | None = None,
    limit: int | None = None,
    length: str | LengthFunction | None = None,
    query: str | None = None,
    source_scores: Iterable[float] | None = None,
    min_relevance: float | None = None,
    title: str | None = None,
    seen: Input | Iterable[Input] | None = None,
    pin: Iterable[int] | None = None,
    exclude: Iterable[int] | None = None,
    clauses: bool = False,
    per_section: bool = False,
    order: Literal["source", "relative"] = "source",
    lang: str | None = None,
    config: str | Path | Language = "default",
    nlp: Language | None = None,
) -> Summary:
    """Summarize one or several sources within one budget; with none, that of the config.

    Args:
        text: A text, a Doc or the `Path` of a file, or several. A Doc is not changed.
        sentences: At most this many sentences.
        words: At most this many words.
        chars: At most this many characters.
        ratio: At most this fraction of the sentences.
        limit: At most this length, as measured by `length`.
        length: A function from a text to its length, or the name of one in `spacy_summ.lengths`.
        query: A question or keywords to focus on.
        source_scores: The retriever's score of each source, on any scale; higher is better.
        min_relevance: Select no sentence whose relevance to `query` is below this, from 0 to 1.
            The summary may then be empty.
        title: The title, as evidence of salience. By default a file's own.
        seen: Sources that the reader already knows, so that only new content is selected.
        pin: The indices in `doc.sents` of sentences that must be selected.
        exclude: The indices of sentences that must not be.
        clauses: Select clauses instead of sentences.
        per_section: Summarize each section. The budget is then for each.
        order: "relative" interleaves several sources by the relative position in each.
        lang: A language tag such as "de" or "pt-BR". By default that of `nlp`, of a Doc or of
            your own config, and else detected. "auto" detects it also with your own config file.
        config: The method: the name of a shipped config, the path of a config or of a saved
            pipeline, or a pipeline from `load`.
        nlp: A pipeline that preprocesses the text. It is not changed.

    Raises:
        SummarizerError: If an argument is invalid or a file cannot be read.
    """
    options = SummaryOptions.create(
        sentences=sentences,
        words=words,
        chars=chars,
        ratio=ratio,
        limit=limit,
        length=length,
        query=query,
        source_scores=source_scores,
        min_relevance=min_relevance,
        title=title,
        seen=None if seen is None else _read_sources(seen),
        pin=pin,
        exclude=exclude,
        clauses=clauses,
        per_section=per_section,
        order=order,
    )
    return summarize_with_options(text, options, lang=lang, config=config, nlp=nlp)


def summarize_with_options(
    text: Input | Iterable[Input],
    options: SummaryOptions,
    *,
    lang: str | None = None,
    config: str | Path | Language = "default",
    nlp: Language | None = None,
) -> Summary:
    """As `summarize`, for a caller that has built the options."""
    return summarize_requests([Request(_read_sources(text), options, lang)], config, nlp)[0]


def summarize_many(
    texts: Iterable[Any],
    *,
    lang: str | None = None,
    config: str | Path | Language = "default",
    nlp: Language | None = None,
    **options: Any,
) -> Iterator[Summary | None]:
    """Summarize each of `texts` separately. They are read in batches, as the result is iterated.

    Args:
        texts: A list, a generator or a DataFrame's column. Each item is a `text` of `summarize`.
        lang: As for `summarize`. By default it is detected for each item.
        config: As for `summarize`.
        nlp: As for `summarize`.
        options: The budget and the other options of `summarize`, which apply to each item.

    Returns:
        An iterator with a `Summary` for each item, in order, or None for None, NaN or `pandas.NA`.

    Raises:
        SummarizerError: If an argument is invalid. An invalid item is named by its index.
    """
    if _is_single_source(texts) or hasattr(texts, "columns"):
        raise SummarizerError(
            f"summarize_many takes a list, a generator or one column, not {type(texts).__name__}"
        )
    if options.get("seen") is not None:
        options["seen"] = _read_sources(options["seen"])
    validated = SummaryOptions.create(**options)
    # An invalid `config` or `lang` fails now, and not at the first item.
    get_pipeline([""], config, lang, nlp)
    return summarize_stream(
        texts,
        lambda item: None if _is_missing(item) else Request(_read_sources(item), validated, lang),
        config,
        nlp,
    )


def extract_keyphrases(
    text: Input | Iterable[Input],
    n: int | None = None,
    *,
    lang: str | None = None,
    config: str | Path | Language = "default",
    nlp: Language | None = None,
    stop_words: str | Collection[str] | None = None,
    min_words: int | None = None,
    max_words: int | None = None,
) -> Keyphrases:
    """Return the best keyphrases of one or several sources, as one list of `Span`.

    Args:
        text: A text, a Doc or the `Path` of a file, or several. A Doc is not changed.
        n: The maximum number of phrases. By default that of the config, which is 10.
        lang: A language tag such as "de" or "pt-BR". By default that of `nlp`, of a Doc or of
            your own config, and else detected. "auto" detects it also with your own config file.
        config: "default", "textrank", the path of a config or of a saved pipeline, or a pipeline.
        nlp: A pipeline that preprocesses the text. Its tags are used, as are those of a Doc.
        stop_words: Words or phrases, in any case, that no keyphrase may contain. They are added to
            the language's stop words, and replace the config's `stop_words`. A str is one entry.
        min_words: The minimum number of words in a phrase. By default the config's, which is 1.
        max_words: The maximum number of words in a phrase. By default the config's, which is 6.

    Raises:
        SummarizerError: If an argument is invalid or a file cannot be read.
    """
    n = validate_value("n", n, Count | None)
    sources = _read_sources(text)
    if not isinstance(config, Language):
        config = get_pipeline(sources, resolve_keyphrase_config(config), lang, nlp)
    component = get_keyphrase_component(config)
    options = component.options.override(
        stop_words=stop_words, min_words=min_words, max_words=max_words
    )
    doc = prepare_doc(sources, nlp or config)
    component.set_annotations([doc], component.predict([doc], n, options))
    return Keyphrases(doc)


def add_keyphrases(docs: Sequence[Doc], n: int | None = None) -> list[Keyphrases]:
    """Run the default keyphrase ranker on `docs`, in place."""
    pipeline = get_cached_pipeline(resolve_keyphrase_config("default"), docs[0].lang_)
    component = get_keyphrase_component(pipeline)
    component.set_annotations(docs, component.predict(docs, n))
    return list(map(Keyphrases, docs))


def _read_sources(text: Any) -> list[str | Doc]:
    if type(text).__name__ in ("Series", "DataFrame"):
        raise SummarizerError(
            f"a {type(text).__name__} holds separate texts; pass a column to summarize_many for a"
            " summary of each, or as a list for one result for all"
        )
    sources = [text] if _is_single_source(text) else list(text)
    for source in sources:
        if not isinstance(source, Input):
            raise SummarizerError(
                f"cannot read {type(source).__name__}; give a str, a Doc or a Path"
            )
    return [read(source) if isinstance(source, Path) else source for source in sources] or [""]


def _is_single_source(text: Any) -> bool:
    return isinstance(text, str | bytes | Doc | Span | Mapping) or not isinstance(text, Iterable)


def _is_missing(item: Any) -> bool:
    """Recognize the missing values of pandas and NumPy, without importing pandas."""
    is_nan = isinstance(item, Real) and math.isnan(item)
    return item is None or is_nan or type(item).__name__ in ("NAType", "NaTType")
