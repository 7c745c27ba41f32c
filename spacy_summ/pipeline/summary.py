"""The public form of a Doc's summary."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from typing import Any, Literal, NamedTuple, Self, overload

from spacy.tokens import Doc, Span

from ..io.render.html import Html, to_html
from ..metrics.rouge import split_sentences
from ..text.segmentation.sentences import read_sentences
from ..text.sources import (
    get_relative_position,
    get_source_index,
    get_source_offsets,
    to_source_range,
)
from ..text.whitespace import join_sentences
from .abstractive_summary import AbstractiveSummary
from .callable_unit import LengthFunction
from .doc_state import CharRange, DocState
from .highlighting import get_highlighted_text
from .lazy_selection import get_selection
from .locations import find_enclosing_sections, get_locations
from .options import SummaryOptions
from .rescoring import rescore_doc
from .sentence_batch import SentenceBatch


class _RankedRange(NamedTuple):
    start: int
    end: int
    rank: int


class Section(NamedTuple):
    """The selected sentences of one section.

    Attributes:
        heading: The text of the heading, or None for the text before the first heading.
        level: The level of the heading from 1, or 0 if there is none.
        text: The sentences, joined as in `Summary.text`.
        sentences: The sentences in reading order.
        source: The index of the source that the section is in.
    """

    heading: str | None
    level: int
    text: str
    sentences: list[Span]
    source: int


@dataclass(frozen=True)
class SourceGroup:
    """The selected sentences of one source. It is falsy if there are none.

    Attributes:
        source: The index of the source.
        text: The sentences, joined as in `Summary.text`.
        sentences: The sentences in reading order.
        offsets: The start and end character offset of each sentence in the source's text.
    """

    source: int
    text: str
    sentences: list[Span]
    offsets: list[CharRange]

    def __len__(self) -> int:
        return len(self.sentences)


class Summary(Sequence[Span]):
    """The selected sentences of a Doc: a read-only sequence of `Span` in reading order.

    `Summary(doc)` is `doc._.summary`, also where another package owns that name. With a budget
    or a query, it selects again by the method that made the summary, and does not change the Doc.

    Args:
        doc: A Doc that a scorer or a selector has processed.
        sentences: At most this many sentences.
        words: At most this many words.
        chars: At most this many characters.
        ratio: At most this fraction of the sentences.
        limit: At most this length, as measured by `length`.
        length: A function from a text to its length, or the name of one in `spacy_summ.lengths`.
        query: A question or keywords, in place of the Doc's. "" removes the Doc's query.
        min_relevance: Select no sentence whose relevance to the query is below this, from 0 to 1.
        per_section: Whether the budget is for each section. By default as the summary was made.
        order: "relative" interleaves several sources by the relative position in each.
    """

    #: Whether the budget applied to each section.
    is_per_section = False
    _rescored_doc: Doc | None = None

    def __init__(
        self,
        doc: Doc,
        *,
        sentences: int | None = None,
        words: int | None = None,
        chars: int | None = None,
        ratio: float | None = None,
        limit: int | None = None,
        length: str | LengthFunction | None = None,
        query: str | None = None,
        min_relevance: float | None = None,
        per_section: bool | None = None,
        order: Literal["source", "relative"] = "source",
    ) -> None:
        state = DocState(doc)
        options = SummaryOptions.create(
            sentences=sentences,
            words=words,
            chars=chars,
            ratio=ratio,
            limit=limit,
            length=length,
            query=query,
            min_relevance=min_relevance,
            per_section=state.is_per_section if per_section is None else per_section,
            order=order,
        )
        self.doc, self.is_per_section = doc, options.per_section
        budget, per_section = options.budget, options.per_section
        is_outdated = state.has_outdated_scores and (budget or state.selection is None)
        if is_outdated or query is not None or min_relevance is not None:
            self._rescored_doc = rescore_doc(
                doc, budget, per_section, query=options.query, min_relevance=options.min_relevance
            )
            budget = None  # the copy stores it
        self._ranges = _sort_by_position(get_selection(self.scored_doc, budget, per_section))
        if order == "relative":
            self._ranges.sort(key=lambda item: get_relative_position(doc, item.start))

    @classmethod
    def from_char_ranges(cls, doc: Doc, char_ranges: Sequence[CharRange]) -> Self:
        """Return the summary that consists of `char_ranges`, which are in rank order.

        Args:
            doc: The Doc that the ranges index. It is not changed.
            char_ranges: The start and end character offset of each sentence.
        """
        summary = cls.__new__(cls)
        summary.doc, summary._ranges = doc, _sort_by_position(char_ranges)
        return summary

    @property
    def scored_doc(self) -> Doc:
        """The Doc with this summary's query and salience: `doc`, or a copy for a later query."""
        return self.doc if self._rescored_doc is None else self._rescored_doc

    @property
    def query_matched(self) -> bool | None:
        """Whether a word of the query occurs in the text, in any inflection; None with no query."""
        doc = self.scored_doc
        if not DocState(doc).get_option("query"):
            return None
        return bool(SentenceBatch([doc], read_sentences([doc])).has_query_match[0])

    @cached_property
    def _spans(self) -> tuple[Any, ...]:
        char_span = self.doc.char_span
        return tuple(char_span(*item[:2], alignment_mode="expand") for item in self._ranges)

    @cached_property
    def sentence_texts(self) -> list[str]:
        """The text of each sentence, exactly as in the source."""
        # A Span is wider than its range where the budget ends inside a token.
        return [
            span.text_with_ws[start - span.start_char : end - span.start_char]
            for span, (start, end, _) in zip(self._spans, self._ranges, strict=True)
        ]

    @property
    def text(self) -> str:
        """The sentences with hard wraps removed, and a newline after an unterminated one."""
        return join_sentences(self.sentence_texts)

    @property
    def char_ranges(self) -> list[CharRange]:
        """The start and end offset of each sentence in the Doc, in rank order."""
        return [(start, end) for start, end, _ in sorted(self._ranges, key=attrgetter("rank"))]

    @property
    def abstract(self) -> AbstractiveSummary | None:
        """The output of `abstractive_rewriter`, if it has run on exactly these sentences."""
        stored = DocState(self.scored_doc).abstract
        if stored is None or stored.source_ranges != self.char_ranges:
            return None
        return AbstractiveSummary.from_stored(stored)

    def group_by_section(self) -> list[Section]:
        """Return the sections that have a selected sentence, in reading order."""
        indices = sorted(range(len(self)), key=self._ranges.__getitem__)
        sections = find_enclosing_sections(self.doc, [item.start for item in self._ranges])
        groups = []
        for section, group in groupby(indices, sections.__getitem__):
            members = list(group)
            text = join_sentences(self.sentence_texts[index] for index in members)
            spans = [self[index] for index in members]
            groups.append(Section(section.heading, section.level, text, spans, section.source))
        return groups

    def group_by_source(self) -> list[SourceGroup]:
        """Return one entry for each source, in input order; empty if none of it was selected."""
        source_offsets = get_source_offsets(self.doc)
        members: list[list[int]] = [[] for _ in source_offsets]
        for index, item in enumerate(self._ranges):
            members[get_source_index(self.doc, item.start)].append(index)
        return [
            SourceGroup(
                source,
                join_sentences(self.sentence_texts[index] for index in indices),
                [self[index] for index in indices],
                [(self._ranges[i].start - offset, self._ranges[i].end - offset) for i in indices],
            )
            for source, (offset, indices) in enumerate(zip(source_offsets, members, strict=True))
        ]

    def to_json(self) -> dict[str, Any]:
        """Return the summary as plain data. Each sentence's offsets index its source text."""
        result = self._get_content() | {"lang": self.doc.lang_}
        if (query_matched := self.query_matched) is not None:
            result["query_matched"] = query_matched
        return result

    def _get_content(self) -> dict[str, Any]:
        starts = [item.start for item in self._ranges]
        saliences = DocState(self.scored_doc).get_salience(starts)
        locations = get_locations(self.doc, starts, is_per_section=self.is_per_section)
        rows = zip(self.sentence_texts, self._ranges, saliences, locations, strict=True)
        sentences = [
            {"text": text, **to_source_range(self.doc, start, end), "salience": value, "rank": rank}
            | location
            for text, (start, end, rank), value, location in rows
        ]
        result, abstract = {"text": self.text, "sentences": sentences}, self.abstract
        return result if abstract is None else result | {"abstract": abstract.to_json()}

    # The name under which srsly, and so `Doc.to_json`, looks for an object's JSON form.
    toDict = to_json

    def __getstate__(self) -> dict[str, Any]:
        # The cached Spans cannot be pickled.
        return {name: value for name, value in vars(self).items() if name != "_spans"}

    @overload
    def __getitem__(self, index: int) -> Span: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Span]: ...
    def __getitem__(self, index: int | slice) -> Span | Sequence[Span]:
        return self._spans[index]

    def __len__(self) -> int:
        return len(self._ranges)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Summary) and self._get_content() == other._get_content()

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Summary({self.text!r})"

    def _repr_html_(self) -> str:
        return render(self)


def render(result: Doc | Summary, *, page: bool = False, names: Sequence[str] = ()) -> Html:
    """Render a summary above its text, in which sentences are marked and shaded by salience.

    Args:
        result: A summary, or a Doc that has a summary or keyphrases. Keyphrases are marked too.
        page: Return a whole HTML document instead of a fragment.
        names: A heading for each source.

    Returns:
        The HTML, as a `str` that a notebook displays.
    """
    if isinstance(result, Doc):
        has_summary = not DocState(result).has_only_keyphrases
        result = Summary(result) if has_summary else Summary.from_char_ranges(result, [])
    highlighted_text = get_highlighted_text(result.scored_doc, result.char_ranges)
    return to_html(highlighted_text, get_outline(result), names, page)


def get_outline(summary: Summary) -> list[tuple[str | None, str]]:
    """Return the headings and texts to display: one pair, unless `summary` is per section."""
    if summary.is_per_section and not summary.abstract:
        return [(section.heading, section.text) for section in summary.group_by_section()]
    return [(None, summary.abstract or summary.text)]


def get_output_sentences(summary: Summary) -> list[str]:
    """Return the sentences to evaluate: those of the abstract if there is one."""
    if (abstract := summary.abstract) is None:
        return summary.sentence_texts
    return split_sentences([abstract.text], summary.doc.lang_)[0]


def _sort_by_position(char_ranges: Sequence[CharRange]) -> list[_RankedRange]:
    return sorted(_RankedRange(*char_range, rank) for rank, char_range in enumerate(char_ranges, 1))
