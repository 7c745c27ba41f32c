"""Selection of each Doc's keyphrases, and of their surface forms, from scored candidates."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from ..algorithms.arrays import Floats, Ints
from ..pipeline.doc_state import StoredKeyphrase
from ..text import lexicon as lx
from ..text.tokens import LINE
from .candidates import Candidates

#: The word hashes of a phrase.
type _PhraseKey = tuple[int, ...]


def select_keyphrases(
    candidates: Candidates, scores: Floats, n: int, max_overlap: float, allows_fragments: bool
) -> Iterator[list[StoredKeyphrase]]:
    """Yield the best phrases of each Doc, best first. Ties go to the earlier phrase.

    Args:
        candidates: The candidate phrases.
        scores: A score for each phrase. A phrase with score 0 is never selected.
        n: The maximum number of phrases for a Doc.
        max_overlap: A phrase is skipped if better phrases cover more than this fraction of the
            words of its mentions.
        allows_fragments: If false, a phrase is also skipped if it is part of a better phrase, or
            contains a better phrase of several words.
    """
    scores = scores.round(6)
    order = np.lexsort(
        (
            candidates.take_first_mention(candidates.first_words),
            -scores,
            candidates.doc_segments.ids,
        )
    )
    covered = bytearray(len(candidates.words.token_segments))
    bounds, tokens = candidates.mention_segments.bounds, candidates.tokens
    word_bounds = np.array([candidates.first_words, candidates.last_words + 1]).T
    offsets = np.array(
        [tokens.starts[candidates.token_starts], tokens.ends[candidates.token_ends - 1]]
    ).T
    penalties = _count_surface_form_penalties(candidates)
    for doc_slice in candidates.doc_segments:
        selected: list[StoredKeyphrase] = []
        selected_keys: set[_PhraseKey] = set()
        selected_parts: set[_PhraseKey] = set()
        for phrase in order[doc_slice]:
            if len(selected) == n or not scores[phrase]:
                break
            mentions = slice(bounds[phrase], bounds[phrase + 1])
            word_ranges = word_bounds[mentions].tolist()
            key = tuple(candidates.words.word_hashes[slice(*word_ranges[0])].tolist())
            if key in selected_parts or not selected_keys.isdisjoint(parts := _list_parts(key)):
                continue
            if (
                sum(
                    covered.count(1, start, end) - max_overlap * (end - start)
                    for start, end in word_ranges
                )
                <= 0
            ):
                if not allows_fragments:
                    selected_parts.update(parts)
                    if len(key) > 1:
                        selected_keys.add(key)
                for start, end in word_ranges:
                    covered[start:end] = b"\1" * (end - start)
                ranges = list(map(tuple, offsets[mentions].tolist()))
                best_mention = (
                    _select_surface_form(candidates, mentions, penalties) if len(ranges) > 1 else 0
                )
                selected.append(
                    StoredKeyphrase(ranges[best_mention], float(scores[phrase]), ranges)
                )
        yield selected


def _list_parts(key: _PhraseKey) -> list[_PhraseKey]:
    """Return every contiguous subsequence of `key`."""
    return [key[start:end] for end in range(1, len(key) + 1) for start in range(end)]


def _count_surface_form_penalties(candidates: Candidates) -> Ints:
    """Return a row for each mention: its counts of acronyms, line breaks and capitalized words."""
    tokens = candidates.tokens
    sums = np.zeros((3, len(tokens) + 1), np.int32)
    masks = [tokens.has_flag(lx.ACRONYM), tokens.gap_after == LINE, tokens.has_flag(lx.CAPITAL)]
    np.cumsum(masks, axis=1, out=sums[:, 1:])
    counts = sums[:, candidates.token_ends] - sums[:, candidates.token_starts]
    counts[1] -= masks[1][candidates.token_ends - 1]
    return counts.T


def _select_surface_form(candidates: Candidates, mentions: slice, penalties: Ints) -> int:
    """Return the mention to display: by fewest acronyms and line breaks, frequency, then case."""
    type_ids = candidates.tokens.type_ids
    ranges = zip(
        candidates.token_starts[mentions].tolist(),
        candidates.token_ends[mentions].tolist(),
        strict=True,
    )
    forms = [type_ids[start:end].tobytes() for start, end in ranges]
    if len(set(forms)) == 1 and not penalties[mentions.start, 1]:
        return 0
    form_counts = Counter(forms)
    sort_keys = [
        (acronym_count, line_break_count, -form_counts[form], capital_count)
        for form, (acronym_count, line_break_count, capital_count) in zip(
            forms, penalties[mentions].tolist(), strict=True
        )
    ]
    return sort_keys.index(min(sort_keys))
