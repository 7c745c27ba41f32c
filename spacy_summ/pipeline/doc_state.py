"""Typed access to the options and results in `Doc.user_data`.

Everything stored is plain data: a Span in `user_data` breaks serialization and multiprocessing,
and a later merge corrupts `doc.spans`. A sentence's values are stored under the offset of its
first character that is not whitespace, in the form of spaCy's extension keys. They therefore
survive retokenization, and `Doc.from_docs` and `Span.as_doc` shift them.

The string keys in this module are the stored format. docs/architecture.md lists them.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from spacy.tokens import Doc

from ..errors import SummarizerError, check_version
from ..text.sources import get_source_offsets
from ..validation import validate_value
from .options import DOC_OPTION_NAMES, Budget, SummaryOptions, Texts
from .registry import SimilaritySetting

_VERSION = 1
_RECORD_KEY = ("._.", "spacy_summ", None, None)
_CORPUS_RECORD_KEY = "spacy_summ.record"
_SALIENCE = "spacy_summ.salience"
# The rank of a selected sentence, and its length in characters.
_SELECTION = "spacy_summ.pick"
# The rank and score of a keyphrase, and the offsets of its mentions from its start.
_KEYPHRASE = "spacy_summ.keyphrase"

#: A start and an end offset in the Doc's text.
type CharRange = tuple[int, int]


class Focus(NamedTuple):
    """The options that scores depend on."""

    query: str | None = None
    title: str | None = None
    source_scores: tuple[float, ...] | None = None

    @classmethod
    def from_stored(
        cls, query: str | None, title: str | None, source_scores: Iterable[float] | None = None
    ) -> Focus:
        """Return the focus for values from `user_data`. The first release stored only two."""
        return cls(query, title, tuple(source_scores) if source_scores else None)


class ScorerConfig(NamedTuple):
    """A scorer as plain data, which a Doc keeps so that it can be scored for another query."""

    factory: str
    settings: dict[str, Any]
    terms: dict[str, Any] | None
    handles_query: bool


class SentenceScores(NamedTuple):
    """What the scorers have computed for one Doc."""

    sentence_starts: Sequence[int]
    #: By component name, its weight and its score for each sentence.
    by_scorer: dict[str, tuple[float, Sequence[float]]]
    #: The start offsets of the sentences that a scorer ruled out.
    filtered_starts: Sequence[int]
    #: What the scores were computed for.
    focus: Focus
    #: The setting of the last scorer, for a query that is set later.
    similarity: SimilaritySetting | None = None
    #: By component name, the config of each scorer that can run again without its pipeline.
    configs: dict[str, ScorerConfig] = {}  # noqa: RUF012


class SelectorConfig(NamedTuple):
    """A selector as plain data, which a Doc keeps so that it can be selected again."""

    name: str
    factory: str
    settings: dict[str, Any]
    terms: dict[str, Any] | None = None
    budget: Budget | None = None

    def to_scorer_config(self) -> ScorerConfig:
        """Return the config of the scoring step, for a selector that is a scorer too."""
        return ScorerConfig(self.factory, self.settings, self.terms, handles_query=True)


class StoredAbstract(NamedTuple):
    """The output of the rewriter."""

    text: str
    #: The ranges of `text` that the source does not support.
    unsupported: Sequence[Sequence[int]]
    #: The selection that it belongs to.
    source_ranges: list[CharRange]


class StoredKeyphrase(NamedTuple):
    """One keyphrase with its mentions."""

    #: The mention that represents the phrase.
    char_range: CharRange
    score: float
    mentions: list[CharRange]


class DocState:
    """A view of what spacy_summ stores on `doc`. It holds no data itself."""

    __slots__ = ("_data", "doc")

    def __init__(self, doc: Doc) -> None:
        self.doc = doc
        # spaCy's type stubs allow only strings as keys.
        self._data: dict[Any, Any] = doc.user_data
        version = self._record.get("version", _VERSION)
        check_version("the summary on this Doc", version, _VERSION)

    # Options, and the annotations for training and evaluation

    def get_option(self, name: str) -> Any:
        """Return `doc._.summary_<name>`, where `name` is one of `DOC_OPTION_NAMES`."""
        return self._data.get(_make_attribute_key(name))

    def set_option(self, name: str, value: Any) -> None:
        """Validate and set an option. An existing summary is selected again when it is read."""
        self._store_option(name, getattr(SummaryOptions.create(**{name: value}), name))

    def apply_options(self, options: SummaryOptions) -> None:
        """Store the budget of `options`, and each of its Doc options that is not None."""
        values = {name: getattr(options, name) for name in DOC_OPTION_NAMES}
        self.set_validated_options(options.budget, **values)

    def set_validated_options(self, budget: Budget | None, **values: Any) -> None:
        """As `apply_options`, for `values` that need no validation."""
        for name, value in values.items():
            if value is not None:
                self._store_option(name, value)
        self._update_record(budget=budget and tuple(budget))

    def _store_option(self, name: str, value: Any) -> None:
        if name == "source_scores" and value is not None:
            self._validate_score_count(len(value))
        if (value or None) != self.get_option(name):
            self._data[_make_attribute_key(name)] = value or None
            if self._record:
                self.discard_selection()

    def _validate_score_count(self, score_count: int) -> None:
        source_count = len(get_source_offsets(self.doc))
        # An empty list of sources becomes one empty Doc.
        if score_count != source_count and (score_count or len(self.doc)):
            raise SummarizerError(
                f"source_scores has length {score_count}, but the number of sources is"
                f" {source_count}; give one score for each source"
            )

    def validate_min_relevance(self) -> None:
        """Raise SummarizerError if the Doc has `min_relevance` and no query."""
        if self.get_option("min_relevance") and not self.get_option("query"):
            raise SummarizerError("min_relevance needs a query; give one, or omit min_relevance")

    @property
    def focus(self) -> Focus:
        return Focus.from_stored(*map(self.get_option, Focus._fields))

    @property
    def requested_budget(self) -> Budget | None:
        """The budget of the request, which replaces that of the pipeline."""
        budget = self._record.get("budget")
        return budget and Budget(*budget)

    @property
    def reference_summaries(self) -> list[str]:
        return self._data.get(_make_attribute_key("references")) or []

    @reference_summaries.setter
    def reference_summaries(self, texts: Any) -> None:
        self._store_texts("references", texts)

    @property
    def reference_keyphrases(self) -> list[str]:
        return self._data.get(_make_attribute_key("keyphrases")) or []

    @reference_keyphrases.setter
    def reference_keyphrases(self, texts: Any) -> None:
        self._store_texts("keyphrases", texts)

    @property
    def reference_answers(self) -> list[str]:
        return list(self._data.get(_make_attribute_key("answers")) or ())

    @reference_answers.setter
    def reference_answers(self, texts: Any) -> None:
        self._store_texts("answers", texts)

    def _store_texts(self, name: str, texts: Any) -> None:
        self._data[_make_attribute_key(name)] = validate_value(name, texts, Texts | None) or None

    @property
    def corpus_metadata(self) -> dict[str, Any]:
        """The id, digest, extracts and preparation time of the corpus record that the Doc is."""
        return self._data[_CORPUS_RECORD_KEY]

    @corpus_metadata.setter
    def corpus_metadata(self, metadata: dict[str, Any]) -> None:
        self._data[_CORPUS_RECORD_KEY] = metadata

    # Scores

    @property
    def scores(self) -> SentenceScores | None:
        record = self._record
        if "scorers" not in record:
            return None
        return SentenceScores(
            record["starts"],
            record["scorers"],
            record["filtered"],
            Focus.from_stored(*record["focus"]),
            record["similarity"],
            {name: ScorerConfig(*config) for name, config in record.get("methods", {}).items()},
        )

    def set_scores(self, scores: SentenceScores, salience: Sequence[float]) -> None:
        """Store `scores` and their blend `salience`, and discard any selection."""
        if "scorers" in self._record or "steps" in self._record:
            self._delete_field(_SALIENCE)
            self._delete_field(_SELECTION)
        self._write_field(_SALIENCE, scores.sentence_starts, salience)
        self._update_record(
            starts=scores.sentence_starts,
            scorers=scores.by_scorer,
            filtered=scores.filtered_starts,
            focus=tuple(scores.focus),
            similarity=scores.similarity,
            methods={name: tuple(config) for name, config in scores.configs.items()},
            edited=False,
            steps=(),
            top=None,
            unscored=False,
            per_section=False,
        )

    def get_salience(self, sentence_starts: Iterable[int]) -> list[float | None]:
        return self._read_field(_SALIENCE, sentence_starts)

    def set_salience(
        self, sentence_starts: Iterable[int], values: Iterable[float], *, is_fallback: bool = False
    ) -> None:
        self._write_field(_SALIENCE, sentence_starts, values)
        self._update_record(top=None, unscored=is_fallback, edited=not is_fallback)

    @property
    def has_edited_salience(self) -> bool:
        """Whether other code has set a salience since the last scorer ran."""
        return self._record.get("edited", False)

    @property
    def has_outdated_scores(self) -> bool:
        """Whether the salience may have been computed for another focus."""
        if (scores := self.scores) is not None:
            return scores.focus != self.focus
        return self.has_fallback_salience and self._record.get("outdated", False)

    @property
    def has_fallback_salience(self) -> bool:
        """Whether the salience is only a selector's initial gains, as no scorer ran."""
        return self._record.get("unscored", False)

    @property
    def has_salience(self) -> bool:
        """Whether any sentence has salience, also one outside a Doc from `Span.as_doc`."""
        return "scorers" in self._record or bool(self._find_keys(_SALIENCE))

    # The selection

    @property
    def selectors(self) -> list[SelectorConfig]:
        """The selectors that have run, in order."""
        return [
            SelectorConfig(name, factory, settings, terms, budget and Budget(*budget))
            for name, factory, settings, terms, budget in self._record.get("steps", ())
        ]

    @selectors.setter
    def selectors(self, selectors: Sequence[SelectorConfig]) -> None:
        plain = [(*config[:4], config.budget and tuple(config.budget)) for config in selectors]
        self._update_record(steps=plain, outdated=False, per_section=False)

    @property
    def is_per_section(self) -> bool:
        """Whether the scores and the selection were computed for each section separately."""
        return self._record.get("per_section", False)

    @is_per_section.setter
    def is_per_section(self, value: bool) -> None:
        self._update_record(per_section=value)

    @property
    def selection(self) -> list[CharRange] | None:
        """The selected ranges by rank, or None if they have yet to be computed."""
        ranked = sorted(
            (*self._data[key], key[2]) for key in self._find_keys(_SELECTION) if self._data[key]
        )
        ranges = self._filter_inside([(start, start + length) for _, length, start in ranked])
        record = self._record
        if ranges or (record.get("steps") and not record["outdated"]):
            return ranges
        unranked = record.get("top")
        return unranked and [(start, end) for start, end in unranked]

    @selection.setter
    def selection(self, ranges: Sequence[CharRange]) -> None:
        self._delete_field(_SELECTION)
        entries = [(rank, end - start) for rank, (start, end) in enumerate(ranges, 1)]
        self._write_field(_SELECTION, [start for start, _ in ranges], entries)
        # An empty selection has no keys, and must still differ from a missing one.
        self._update_record(top=None if ranges else [])

    def discard_selection(self) -> None:
        """Remove the selection, so that it is computed again when it is read."""
        self._delete_field(_SELECTION)
        self._update_record(top=None, outdated=True)

    def get_rank(self, sentence_start: int) -> int | None:
        [entry] = self._read_field(_SELECTION, [sentence_start])
        return entry and entry[0]

    def set_rank(self, char_range: CharRange, rank: int | None) -> None:
        start, end = char_range
        self._write_field(_SELECTION, [start], [None if rank is None else (rank, end - start)])

    @property
    def abstract(self) -> StoredAbstract | None:
        if not (stored := self._record.get("abstract")):
            return None
        ranges = [(start, end) for start, end in stored["picks"]]
        return StoredAbstract(stored["text"], stored["unsupported"], ranges)

    @abstract.setter
    def abstract(self, abstract: StoredAbstract) -> None:
        stored = dict(zip(("text", "unsupported", "picks"), abstract, strict=True))
        self._update_record(abstract=stored)

    # Keyphrases

    @property
    def keyphrases(self) -> list[StoredKeyphrase] | None:
        """The keyphrases by rank, or None if no keyphrase component has run."""
        ranked = sorted((*self._data[key], *key[2:]) for key in self._find_keys(_KEYPHRASE))
        phrases = []
        for _, score, offsets, start, end in ranked:
            mentions = self._filter_inside([(start + a, start + b) for a, b in offsets])
            if mentions:
                char_range = (start, end) if (start, end) in mentions else mentions[0]
                phrases.append(StoredKeyphrase(char_range, score, mentions))
        return phrases if ranked or self._record.get("keyphrases") else None

    @keyphrases.setter
    def keyphrases(self, phrases: Iterable[StoredKeyphrase]) -> None:
        self._delete_field(_KEYPHRASE)
        for rank, ((start, end), score, mentions) in enumerate(phrases, 1):
            offsets = tuple((a - start, b - start) for a, b in mentions)
            self._data["._.", _KEYPHRASE, start, end] = rank, score, offsets
        self._update_record(keyphrases=True)

    # The state as a whole

    @property
    def has_only_keyphrases(self) -> bool:
        return self._record.keys() == {"version", "keyphrases"}

    @property
    def revision(self) -> object:
        """An object whose identity changes whenever the scores or the options do."""
        return self._data.get(_RECORD_KEY)

    def clear_results(self) -> None:
        for field in (_SALIENCE, _SELECTION, _KEYPHRASE):
            self._delete_field(field)
        self._data.pop(_RECORD_KEY, None)

    @property
    def _record(self) -> dict[str, Any]:
        return self._data.get(_RECORD_KEY, {})

    def _update_record(self, **fields: Any) -> None:
        # A new dict, because copies of a Doc may share the old one.
        self._data[_RECORD_KEY] = {**self._record, "version": _VERSION, **fields}

    def _read_field(self, field: str, starts: Iterable[int]) -> list[Any]:
        get = self._data.get
        return [get(("._.", field, start, None)) for start in starts]

    def _write_field(self, field: str, starts: Iterable[int], values: Iterable[Any]) -> None:
        keys = [("._.", field, start, None) for start in starts]
        self._data.update(zip(keys, values, strict=True))

    def _delete_field(self, field: str) -> None:
        for key in self._find_keys(field):
            del self._data[key]

    def _find_keys(self, field: str) -> list[tuple[Any, ...]]:
        return [key for key in self._data if type(key) is tuple and field in key]

    def _filter_inside(self, ranges: list[CharRange]) -> list[CharRange]:
        """Drop ranges outside the Doc: `Span.as_doc` copies the keys of the whole original."""
        if not ranges or not len(self.doc):
            return []
        last_token = self.doc[-1]
        char_count = last_token.idx + len(last_token)
        return [(start, end) for start, end in ranges if start >= 0 and end <= char_count]


def _make_attribute_key(name: str) -> tuple[str, str, None, None]:
    return "._.", f"summary_{name}", None, None
