"""Classification of a sentence as a restatement, contradiction or near-copy of another.

Cosine similarity cannot tell a repeat from a correction: "not" is a stop word, and a changed name
or month is one term among many. The comparison here is therefore on word forms, and any difference
that is not known to be neutral counts as new information.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from spacy.attrs import LIKE_NUM
from spacy.util import get_lang_class

from ..algorithms.arrays import Ints
from ..algorithms.selection_state import Relation
from . import lexicon as lx
from .lang import get_language_data
from .segmentation.sentences import Sentences

# With more new words than this, a negation or number belongs to another claim.
_MAX_NEW_WORD_FRACTION = 1 / 3


class _Statement(NamedTuple):
    """The lowercase word forms of one sentence."""

    words: list[str]
    #: The words without the neutral ones.
    significant_words: frozenset[str]
    #: In order, the words whose omission can change the claim: stop words that are not neutral,
    #: symbols, numbers, negations, and the word after a number or a negation.
    operators: list[str]
    numbers: frozenset[str]
    negation_count: int
    has_agent_marker: bool
    is_question: bool


class SentenceComparator:
    """Compares sentences of `sentences` with sentences of `others`, which may be the same."""

    def __init__(self, sentences: Sentences, others: Sentences, lang: str) -> None:
        self._sentences, self._others = sentences, others
        language = get_language_data(lang)
        self._neutral_words = language.neutral_words
        self._negations = language.negations
        self._agent_marker = language.agent_marker
        self._lang = lang
        # By sentence hash, so that a text of many copies costs one comparison.
        self._statements: dict[int, _Statement] = {}

    def __call__(self, rows: Ints, other_rows: Ints) -> Ints:
        """Return the `Relation` of each sentence in `rows` to its counterpart in `other_rows`."""
        relations = [
            self._compare(
                self._get_statement(self._sentences, row), self._get_statement(self._others, other)
            )
            for row, other in zip(rows.tolist(), other_rows.tolist(), strict=True)
        ]
        return np.array(relations, int)

    def _compare(self, statement: _Statement, other: _Statement) -> Relation:
        added = statement.significant_words - other.significant_words
        dropped = other.significant_words - statement.significant_words
        differs_in_fact = (
            statement.negation_count != other.negation_count
            or not statement.numbers <= other.numbers
        )
        new_word_count = len(added - statement.numbers - self._negations)
        is_same_claim = new_word_count <= _MAX_NEW_WORD_FRACTION * len(statement.significant_words)
        if (differs_in_fact and is_same_claim) or len(added) == len(dropped) == 1:
            return Relation.CONFLICT
        if added:
            return Relation.NEAR_COPY
        # "A bought B" is restated by "B was bought by A", and contradicted by "B bought A".
        changes_voice = statement.has_agent_marker != other.has_agent_marker
        if _has_transposition(statement.words, other.words) != changes_voice:
            return Relation.NEAR_COPY if dropped else Relation.CONFLICT
        # Without word lists for the language, any dropped word may be a negation.
        is_restatement = (
            bool(self._neutral_words)
            and statement.operators == other.operators
            and statement.is_question == other.is_question
        )
        return Relation.RESTATEMENT if is_restatement else Relation.NEAR_COPY

    def _get_statement(self, sentences: Sentences, row: int) -> _Statement:
        sentence_hash = int(sentences.sentence_hashes[row])
        if sentence_hash not in self._statements:
            self._statements[sentence_hash] = self._parse_statement(sentences, row)
        return self._statements[sentence_hash]

    def _parse_statement(self, sentences: Sentences, row: int) -> _Statement:
        tokens, (start, end) = sentences.tokens, sentences.token_segments.bounds[row : row + 2]
        indices = start + sentences.token_forms[start:end].nonzero()[0]
        words = [tokens.get_text(index).lower().replace("’", "'") for index in indices.tolist()]
        like_num = _get_number_predicate(self._lang)
        significant_words, operators, numbers = set(), [], set()
        negation_count, is_in_scope = 0, False
        for word, flags, is_stop in zip(
            words, tokens.flags[indices].tolist(), tokens.is_stop[indices].tolist(), strict=True
        ):
            if word in self._neutral_words or word == self._agent_marker:
                is_in_scope = False
                continue
            is_number = bool(flags & lx.NUMBER or (like_num and like_num(word)))
            is_negation = word in self._negations
            significant_words.add(word)
            if is_number:
                numbers.add(word)
            if is_number or is_negation or is_in_scope or is_stop or not flags & lx.WORD:
                operators.append(word)
            negation_count += is_negation
            is_in_scope = is_number or is_negation
        return _Statement(
            words,
            frozenset(significant_words),
            operators,
            frozenset(numbers),
            negation_count,
            has_agent_marker=self._agent_marker in words,
            is_question=bool((tokens.flags[start:end] & lx.QUESTION).any()),
        )


@cache
def _get_number_predicate(lang: str) -> Callable[[str], bool] | None:
    # Cached, because spaCy searches all installed entry points for each lookup of a language.
    return get_lang_class(lang or "xx").Defaults.lex_attr_getters.get(LIKE_NUM)


def _has_transposition(words: Sequence[str], other_words: Sequence[str]) -> bool:
    """Return whether two words have changed sides around a third. A moved phrase is not one."""
    indices, other_indices = _index_unique_words(words), _index_unique_words(other_words)
    order = [other_indices[word] for word in indices if word in other_indices]
    suffix_minima = list(accumulate(reversed(order), min))[::-1]
    return any(
        prefix_maximum > index > suffix_minimum
        for prefix_maximum, index, suffix_minimum in zip(
            accumulate(order, max), order, suffix_minima, strict=True
        )
    )


def _index_unique_words(words: Sequence[str]) -> dict[str, int]:
    """Map each word that occurs once to its index, in order."""
    counts = Counter(words)
    return {word: index for index, word in enumerate(words) if counts[word] == 1}
