"""Training records for the shipped query ranker: questions, in the forms that users send."""

import random
from collections import Counter
from collections.abc import Callable

from spacy.tokens import Doc

from ..evaluation.corpora import read_manifest
from ..evaluation.records import Record
from ..evaluation.workflow import MANIFEST_PATH
from ..text.auxiliary_texts import get_default_pipeline
from ..text.combine import SEPARATOR
from .genre_mixture import read_split

_VARIANT_COUNT = 2
# The probability of each change in a variant.
_UNTITLED_RATE, _JOINED_RATE, _KEYWORD_RATE, _PARAPHRASE_RATE = 0.8, 0.5, 0.2, 0.5
_HEADING_RATE, _WORD_DROP_RATE = 0.6, 0.4
_HEADING_WORD_COUNT = 2


def read_questions(split: str) -> list[Record]:
    """Return the English questions of `split`."""
    corpora = read_manifest(MANIFEST_PATH).values()
    return [
        record
        for corpus in corpora
        if corpus.genre == "questions" and corpus.lang == "en" and split in corpus.splits
        for record in read_split(corpus, split)
    ]


def add_variants(records: list[Record]) -> list[Record]:
    """Return `records` and seeded variants of each."""
    rng = random.Random(0)
    return records + [_make_variant(record, rng) for record in records * _VARIANT_COUNT]


def _make_variant(record: Record, rng: random.Random) -> Record:
    """Return `record` with no or other titles, as one document, or with fewer words in its query.

    The corpora have only passages, and questions that repeat the passages' words.
    """
    passages, tokenizer = record.documents, get_default_pipeline(record.language).tokenizer
    if rng.random() < _UNTITLED_RATE:
        passages = [passage.split(SEPARATOR, 1)[-1] for passage in passages]
        if rng.random() < _HEADING_RATE:
            passages = [_add_heading(passage, tokenizer) for passage in passages]
    if rng.random() < _JOINED_RATE:
        passages = [SEPARATOR.join(passages)]
    tokens = list(tokenizer(record.query or ""))
    if rng.random() < _PARAPHRASE_RATE:
        tokens = [token for token in tokens if token.is_stop or rng.random() > _WORD_DROP_RATE]
    if rng.random() < _KEYWORD_RATE:
        tokens = [token for token in tokens if not (token.is_stop or token.is_punct)]
    query = " ".join(token.text for token in tokens) or record.query
    return record.model_copy(update={"documents": passages, "query": query})


def _add_heading(passage: str, tokenizer: Callable[[str], Doc]) -> str:
    """Put the most frequent words on top. Unlike a title, such a heading only names a topic."""
    counts = Counter(t.text for t in tokenizer(passage) if t.is_alpha and not t.is_stop)
    heading = " ".join(word for word, _ in counts.most_common(_HEADING_WORD_COUNT))
    return f"{heading.title()}{SEPARATOR}{passage}"
