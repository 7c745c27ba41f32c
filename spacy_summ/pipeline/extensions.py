"""The `._` attributes. Their functions are at module level, so that `spawn` can pickle them."""

import warnings
from bisect import bisect_left
from functools import partial
from operator import itemgetter
from typing import Any, Literal, NamedTuple

from spacy.tokens import Doc, Span

from ..text.sources import get_source_index
from .abstractive_summary import AbstractiveSummary
from .doc_state import CharRange, DocState
from .keyphrases import Keyphrases, get_keyphrase_mentions, get_keyphrase_score
from .options import DOC_OPTION_NAMES
from .summary import Summary

type ResultType = Literal["summary", "abstract", "keyphrases"]


class _Extension(NamedTuple):
    owner: Any
    name: str
    #: The keyword arguments of `set_extension`.
    accessors: dict[str, Any]


def register_extensions(result_type: ResultType | None) -> None:
    """Register the attributes of `result_type`, and warn of any name that other code owns."""
    result_class = "Keyphrases" if result_type == "keyphrases" else "Summary"
    for owner, name, accessors in _EXTENSIONS.get(result_type, ()):
        if not owner.has_extension(name):
            owner.set_extension(name, **accessors)
        elif not _is_registered_by_package(owner, name):
            warnings.warn(
                f"{owner.__name__.lower()}._.{name} belongs to other code, and spacy_summ does not"
                f" replace it; read the result with spacy_summ.{result_class}(doc)",
                stacklevel=2,
            )


def _is_registered_by_package(owner: Any, name: str) -> bool:
    _, method, getter, _ = owner.get_extension(name)
    # By module, because a partial that was pickled to another process is a new object.
    function = method or getattr(getter, "func", getter)
    return getattr(function, "__module__", "").startswith("spacy_summ.")


def _get_trimmed_range(span: Span) -> CharRange:
    start, end = span.start, span.end
    while end - start > 1 and span.doc[start].is_space:
        start += 1
    while end - start > 1 and span.doc[end - 1].is_space:
        end -= 1
    trimmed = span.doc[start:end]
    return trimmed.start_char, trimmed.end_char


def _get_salience(span: Span) -> float | None:
    state = DocState(span.doc)
    [value] = state.get_salience(_get_trimmed_range(span)[:1])
    # spaCy's parser can make a sentence of whitespace alone.
    if value is None and span.text.isspace() and state.revision:
        return 0.0
    return value


def _set_salience(span: Span, value: float) -> None:
    DocState(span.doc).set_salience(_get_trimmed_range(span)[:1], [float(value)])


def _get_saliences(span: Span) -> dict[str, float]:
    scores, (start, _) = DocState(span.doc).scores, _get_trimmed_range(span)
    if scores is None:
        return {}
    row = bisect_left(scores.sentence_starts, start)
    if start not in scores.sentence_starts[row : row + 1]:
        return {}
    return {name: values[row] for name, (_, values) in scores.by_scorer.items()}


def _get_rank(span: Span) -> int | None:
    return DocState(span.doc).get_rank(_get_trimmed_range(span)[0])


def _set_rank(span: Span, rank: int | None) -> None:
    DocState(span.doc).set_rank(_get_trimmed_range(span), None if rank is None else int(rank))


def _get_source(span: Span) -> int:
    return get_source_index(span.doc, _get_trimmed_range(span)[0])


def _get_abstract(doc: Doc) -> AbstractiveSummary | None:
    return Summary(doc).abstract if DocState(doc).abstract else None


def _set_summary(doc: Doc, value: Any) -> None:
    """Accept only the JSON form of a summary of this text, which `Doc.from_json` assigns."""
    value = value.to_json() if isinstance(value, Summary) else value
    try:
        text, sentences = doc.text, sorted(value["sentences"], key=itemgetter("rank"))
        # The offset is relative to the sentence's source, and so a lower bound.
        starts = [text.index(sentence["text"], sentence["start"]) for sentence in sentences]
    except TypeError, KeyError, ValueError:
        return _raise_read_only("doc._.summary")
    state = DocState(doc)
    state.set_salience(starts, [sentence["salience"] for sentence in sentences])
    state.selection = [
        (start, start + len(sentence["text"]))
        for start, sentence in zip(starts, sentences, strict=True)
    ]


def _get_option(name: str, doc: Doc) -> Any:
    return DocState(doc).get_option(name)


def _set_option(name: str, doc: Doc, value: Any) -> None:
    DocState(doc).set_option(name, value)


def _get_state_property(name: str, doc: Doc) -> Any:
    return getattr(DocState(doc), name) or None


def _set_state_property(name: str, doc: Doc, value: Any) -> None:
    setattr(DocState(doc), name, value)


def _raise_read_only(name: str, *_: Any) -> None:
    raise AttributeError(
        f"{name} is computed by spacy_summ and cannot be set; use another name, or register"
        " your own extension before adding a spacy_summ component"
    )


def _define_property(owner: Any, name: str, getter: Any, setter: Any = None) -> _Extension:
    setter = setter or partial(_raise_read_only, f"{owner.__name__.lower()}._.{name}")
    return _Extension(owner, name, {"getter": getter, "setter": setter})


def _define_option(name: str) -> _Extension:
    accessors = partial(_get_option, name), partial(_set_option, name)
    return _define_property(Doc, f"summary_{name}", *accessors)


def _define_state_property(name: str, state_name: str) -> _Extension:
    accessors = partial(_get_state_property, state_name), partial(_set_state_property, state_name)
    return _define_property(Doc, name, *accessors)


# By result type, so that a summarizer takes no name that only keyphrases need.
_EXTENSIONS: dict[ResultType | None, list[_Extension]] = {
    "summary": [
        _define_property(Doc, "summary", Summary, _set_summary),
        _Extension(Doc, "summarize", {"method": Summary}),
        _define_property(Span, "salience", _get_salience, _set_salience),
        _define_property(Span, "saliences", _get_saliences),
        _define_property(Span, "summary_rank", _get_rank, _set_rank),
        _define_property(Span, "summary_source", _get_source),
        _define_state_property("summary_references", "reference_summaries"),
        _define_state_property("summary_answers", "reference_answers"),
        *map(_define_option, DOC_OPTION_NAMES),
    ],
    "abstract": [_define_property(Doc, "abstract", _get_abstract)],
    "keyphrases": [
        _define_property(Doc, "keyphrases", Keyphrases),
        _define_property(Span, "keyphrase_score", get_keyphrase_score),
        _define_property(Span, "keyphrase_mentions", get_keyphrase_mentions),
        _define_property(Span, "summary_source", _get_source),
        _define_state_property("summary_keyphrases", "reference_keyphrases"),
    ],
}
