"""A text with its selected sentences, salience and keyphrases, as the renderers take it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple


class Sentence(NamedTuple):
    """A sentence, with character offsets into the whole text."""

    #: The index in `doc.sents`.
    sent_index: int
    source: int
    start: int
    end: int
    salience: float
    #: The end of the selected prefix, or `start` if the sentence is not selected.
    selected_end: int


class Segment(NamedTuple):
    """A substring of a sentence that has one style."""

    text: str
    is_selected: bool
    is_keyphrase: bool


class HighlightedText(NamedTuple):
    """The concatenated sources, and the ranges to highlight."""

    text: str
    #: The start offset of each source.
    source_offsets: list[int]
    sentences: list[Sentence]
    #: The sorted, alternating start and end offsets of keyphrase mentions.
    mention_bounds: list[int]

    def iter_sentences(self) -> Iterator[tuple[str, Sentence, int]]:
        """Yield the preceding whitespace, the sentence and its salience quartile from 0 to 3."""
        # Quartiles, because on a linear scale most sentences would look alike.
        sorted_saliences = sorted(sentence.salience for sentence in self.sentences)
        end = 0
        for sentence in self.sentences:
            quartile = 4 * bisect_left(sorted_saliences, sentence.salience) // len(sorted_saliences)
            yield self.text[end : sentence.start], sentence, quartile
            end = sentence.end

    def iter_segments(self, sentence: Sentence) -> Iterator[Segment]:
        """Split `sentence` at the bounds of mentions and at the end of the selected prefix."""
        start, end, mentions = sentence.start, sentence.end, self.mention_bounds
        inner_bounds = mentions[bisect_left(mentions, start) : bisect_right(mentions, end)]
        for left, right in pairwise(sorted({start, sentence.selected_end, end, *inner_bounds})):
            in_mention = bisect_right(mentions, left) % 2 == 1
            yield Segment(self.text[left:right], left < sentence.selected_end, in_mention)


def merge_ranges(ranges: list[tuple[int, int]]) -> list[int]:
    """Return the alternating start and end offsets of the union of `ranges`."""
    bounds: list[int] = []
    for start, end in sorted(ranges):
        if bounds and start <= bounds[-1]:
            bounds[-1] = max(end, bounds[-1])
        else:
            bounds += start, end
    return bounds
