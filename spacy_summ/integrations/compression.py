"""The settings and the passage compression that all adapters share."""

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from numbers import Real
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, BeforeValidator, ConfigDict
from spacy.language import Language

from ..api import summarize_with_options
from ..errors import SummarizerError
from ..pipeline.options import BUILTIN_UNITS, Budget, SummaryOptions
from ..pipeline.registry import get_length_function
from ..pipeline.summary import SourceGroup, Summary
from ..validation import Count, Fraction, PositiveFraction, convert_validation_errors

#: The metadata key of the `[start, end]` offsets of the selected sentences in the input passage.
OFFSETS_KEY = "summary_offsets"
_DEFAULT_WORD_COUNT = 200
# What LangChain and LlamaIndex put between passages in a prompt.
_PASSAGE_SEPARATOR = "\n\n"


def _convert_path(value: Any) -> Any:
    return str(value) if isinstance(value, Path) else value


class CompressionSettings(BaseModel):
    """The arguments of every adapter. All but `use_scores` are as in `spacy_summ.summarize`."""

    model_config = ConfigDict(strict=True, extra="forbid", arbitrary_types_allowed=True)

    sentences: Count | None = None
    words: Count | None = None
    chars: Count | None = None
    ratio: PositiveFraction | None = None
    limit: Count | None = None
    length: Any = None  # validated by SummaryOptions
    min_relevance: Fraction | None = None
    lang: str | None = None
    config: Annotated[Any, BeforeValidator(_convert_path)] = "default"
    #: If false, only the order of the passages is used, as it must be where scores are distances.
    use_scores: bool = True

    def __init__(self, **values: Any) -> None:
        with convert_validation_errors("", type(self)):
            super().__init__(**values)
        if not isinstance(self.config, str | Language):
            raise SummarizerError(
                f"config has type {type(self.config).__name__}; give a name, a path or a pipeline"
            )
        # Loads the pipeline, so that an invalid `config` or `lang` fails before the first request.
        summarize_with_options("", self._make_options(), lang=self.lang, config=self.config)

    def _make_options(self, query: str | None = None, **values: Any) -> SummaryOptions:
        budget = {name: getattr(self, name) for name in (*BUILTIN_UNITS, "limit", "length")}
        if all(value is None for value in budget.values()):
            budget["words"] = _DEFAULT_WORD_COUNT
        options = SummaryOptions.create(**budget, query=query, **values)
        return options.replace(min_relevance=self.min_relevance) if options.query else options

    def _check_config_is_serializable(self) -> None:
        if isinstance(self.config, Language):
            raise SummarizerError(
                "config is a pipeline object, which cannot be serialized; save it with"
                " nlp.to_disk(path) and pass config=path"
            )


class Passage[Item](NamedTuple):
    """A framework's `item` with its text, which is None for an image or other media."""

    item: Item
    text: str | None
    score: Any


def compress_passages[Item](
    passages: Sequence[Passage[Item]],
    query: str | None,
    settings: CompressionSettings,
    copy_item: Callable[[Item, str, dict[str, Any]], Item],
) -> list[Item]:
    """Return the items cut to one shared budget, in input order, without the emptied ones.

    Args:
        passages: The retriever's results, best first. Those whose text is None pass unchanged.
        query: The question. With none, the passages are summarized without `min_relevance`.
        settings: The adapter's settings.
        copy_item: Returns a copy of an item with the given text and additional metadata.
    """
    texts = {index: text for index, (_, text, _) in enumerate(passages) if text and text.strip()}
    scores = [passages[index].score for index in texts]
    if not (settings.use_scores and all(map(_is_finite_number, scores))):
        scores = list(range(len(scores), 0, -1))
    options = settings._make_options(query, source_scores=scores)
    summary = summarize_with_options(
        list(texts.values()), options, lang=settings.lang, config=settings.config
    )
    groups = dict(zip(texts, _group_within_budget(summary, options.budget), strict=False))
    results = []
    for index, (item, text, _) in enumerate(passages):
        if text is None:
            results.append(item)
        elif group := groups.get(index):
            metadata = {OFFSETS_KEY: list(map(list, group.offsets))}
            results.append(copy_item(item, group.text, metadata))
    return results


def _is_finite_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value)


def _group_within_budget(summary: Summary, budget: Budget | None) -> list[SourceGroup]:
    """Group by source, and drop the lowest-ranked sentences until the groups fit in `budget`.

    The selection limits `summary.text`, but token counts are not additive: the passages can be
    longer when each is measured alone, or when they are joined by `_PASSAGE_SEPARATOR`.
    """
    if budget is None or budget.unit in ("sentences", "words", "ratio"):
        return summary.group_by_source()
    measure = len if budget.unit == "chars" else get_length_function(budget.unit)

    def group_best(sentence_count: int) -> list[SourceGroup]:
        char_ranges = summary.char_ranges[:sentence_count]
        return Summary.from_char_ranges(summary.doc, char_ranges).group_by_source()

    def exceeds_budget(groups: list[SourceGroup]) -> bool:
        texts = [group.text for group in groups if group]
        return (
            max(sum(map(measure, texts)), measure(_PASSAGE_SEPARATOR.join(texts))) > budget.amount
        )

    if not exceeds_budget(groups := summary.group_by_source()):
        return groups
    counts = range(1, len(summary))
    return group_best(bisect_left(counts, True, key=lambda n: exceeds_budget(group_best(n))))
