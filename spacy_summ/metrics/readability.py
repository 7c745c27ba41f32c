"""Flaws that a reader notices in an extract and ROUGE does not, by the package's sentence rules."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate

import numpy as np
from spacy.tokens import Doc

from ..text.segmentation.sentence_types import SentenceType
from ..text.segmentation.sentences import make_sentences

METRIC_NAMES = ("has_fragment", "has_non_body", "has_dangling_opening")
_FRAGMENT_TYPES = (SentenceType.FRAGMENT, SentenceType.LEAD_IN, SentenceType.WORDLESS)
_NON_BODY_TYPES = (SentenceType.HEADING, SentenceType.NON_BODY)


class ReadabilityScorer:
    """Scores extracts of `doc` that any system made, by finding their sentences in its text."""

    def __init__(self, doc: Doc) -> None:
        sentences, text = make_sentences([doc]), doc.text
        ranges = zip(sentences.start_chars.tolist(), sentences.end_chars.tolist(), strict=True)
        # Without whitespace, which each system normalizes in its own way.
        texts = [_remove_whitespace(text[start:end]) for start, end in ranges]
        self._text, self._bounds = "".join(texts), list(accumulate(map(len, texts), initial=0))
        self._starts = dict(zip(reversed(texts), reversed(self._bounds[:-1]), strict=True))
        self._is_fragment = np.isin(sentences.sentence_types, _FRAGMENT_TYPES)
        self._is_non_body = np.isin(sentences.sentence_types, _NON_BODY_TYPES)
        dependencies = sentences.dependencies
        self._is_dangling = dependencies.needs_previous | dependencies.needs_other_part

    def __call__(self, summary: Sequence[str]) -> dict[str, float]:
        """Return 1 or 0 for each of `METRIC_NAMES`. Sentences that are not verbatim are ignored."""
        has_fragment = has_non_body = is_dangling = False
        for index, text in enumerate(map(_remove_whitespace, summary)):
            start = self._starts[text] if text in self._starts else self._text.find(text)
            if start < 0 or not text:
                continue
            end = start + len(text)
            first, last = bisect_right(self._bounds, start) - 1, bisect_left(self._bounds, end)
            is_partial = (self._bounds[first], self._bounds[last]) != (start, end)
            has_fragment |= is_partial or bool(self._is_fragment[first:last].any())
            has_non_body |= bool(self._is_non_body[first:last].any())
            is_dangling |= index == 0 and bool(self._is_dangling[first])
        values = map(float, (has_fragment, has_non_body, is_dangling))
        return dict(zip(METRIC_NAMES, values, strict=True))


def _remove_whitespace(text: str) -> str:
    return "".join(text.split())
