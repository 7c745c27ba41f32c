"""Training examples for the shipped weights, sampled from the manifest's corpora by genre."""

import random
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from statistics import fmean
from typing import NamedTuple

from spacy.language import Language
from spacy.training import Example
from tqdm import tqdm

from ..errors import SummarizerError
from ..evaluation.corpora import Corpus, read_manifest
from ..evaluation.doc_conversion import convert_records
from ..evaluation.records import Record
from ..evaluation.workflow import ASSETS_DIRECTORY, MANIFEST_PATH
from ..metrics.rouge import split_sentences
from ..text.auxiliary_texts import get_default_pipeline, tokenize

# A larger corpus is sampled down to this many tokens, estimated as a quarter of its characters.
_MAX_CORPUS_TOKENS = 5_000_000
_MAX_SYNTHETIC_QUERIES = 150
_SYNTHETIC_QUERY_WEIGHT = 1 / 8
# Genres have equal weight, except for those with fewer records, which would be memorized.
_FULL_WEIGHT_RECORD_COUNT = 250


class _PoolKey(NamedTuple):
    genre: str
    has_synthetic_query: bool


class GenreMixture:
    """A seeded sample of `size` examples from `split`, with replacement, as one epoch."""

    def __init__(self, split: str, size: int, excluded_genre: str | None) -> None:
        self.split, self.size, self.excluded_genre = split, size, excluded_genre

    def __call__(self, nlp: Language) -> Iterator[Example]:
        pools = {
            key: examples
            for key, examples in _read_pools(self.split).items()
            if key.genre != self.excluded_genre
        }
        weights = [
            min(len(examples), _FULL_WEIGHT_RECORD_COUNT) ** 0.5
            * (_SYNTHETIC_QUERY_WEIGHT if key.has_synthetic_query else 1)
            for key, examples in pools.items()
        ]
        rng = random.Random(0)
        return map(rng.choice, rng.choices(list(pools.values()), weights, k=self.size))


def read_split(corpus: Corpus, split: str) -> list[Record]:
    try:
        return corpus.read_records(corpus.fetch_directory(MANIFEST_PATH, ASSETS_DIRECTORY), split)
    except SummarizerError as error:
        raise SummarizerError(f"training needs {corpus.name}, but {error}") from None


def sample_corpora(split: str) -> Iterator[tuple[str, list[Record]]]:
    """Yield the genre and a seeded sample of `split` for each corpus that has a training split."""
    for corpus in read_manifest(MANIFEST_PATH).values():
        if {"train", split} <= set(corpus.splits) and corpus.budget:
            records = read_split(corpus, split)
            mean_token_count = fmean(sum(map(len, record.documents)) / 4 for record in records)
            count = min(len(records), int(_MAX_CORPUS_TOKENS / mean_token_count))
            yield corpus.genre, random.Random(0).sample(records, count)


@cache
def _read_pools(split: str) -> dict[_PoolKey, list[Example]]:
    pools: dict[_PoolKey, list[Example]] = defaultdict(list)
    rng = random.Random(0)
    for genre, records in tqdm(sample_corpora(split), f"Reading {split} splits", unit="corpus"):
        # Users often have no title, so the model must also work without one.
        records[::2] = [record.model_copy(update={"title": None}) for record in records[::2]]
        without_query = [record for record in records if not record.query][:_MAX_SYNTHETIC_QUERIES]
        synthetic = filter(None, (_add_keyword_query(record, rng) for record in without_query))
        for is_synthetic, pool in ((False, records), (True, synthetic)):
            docs = convert_records(pool)
            pools[_PoolKey(genre, is_synthetic)] += [Example(doc, doc) for doc in docs]
    return {key: examples for key, examples in pools.items() if examples}


def _add_keyword_query(record: Record, rng: random.Random) -> Record | None:
    """Use one sentence of a reference as the reference, and a few of its words as the query.

    The corpora have questions only for stories and meetings, and none has keyword queries.
    """
    answer = rng.choice(split_sentences(record.references[:1], record.language)[0])
    text = " ".join(record.documents).lower()
    [tokens] = tokenize([answer.lower()], get_default_pipeline(record.language))
    words = sorted({t.text for t in tokens if t.is_alpha and not t.is_stop and t.text in text})
    query = " ".join(rng.sample(words, min(len(words), rng.randint(1, 3))))
    return record.model_copy(update={"query": query, "references": [answer]}) if query else None
