"""Plain BM25 on stems, as a retriever of passages and as a baseline ranker of sentences."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from ..metrics.words import split_rouge_words

_K1, _B = 1.2, 0.75


class BM25Index:
    """The BM25 weight of each stem in each of `texts`.

    It shares no scoring code with the summarizers, so that changing them cannot change a baseline.
    """

    def __init__(self, texts: Sequence[str], lang: str) -> None:
        self._lang = lang
        stems = [split_rouge_words(text, lang) for text in texts]
        self._stem_ids = {stem: index for index, stem in enumerate(dict.fromkeys(chain(*stems)))}
        lengths = np.array([len(text_stems) for text_stems in stems], dtype=int)
        stem_ids = np.array([self._stem_ids[stem] for stem in chain(*stems)], dtype=int)
        self._weights = weights = csr_array(
            (np.ones(len(stem_ids)), (stem_ids, np.repeat(np.arange(len(texts)), lengths))),
            shape=(len(self._stem_ids), len(texts)),
        )
        text_counts = np.diff(weights.indptr)
        idf = np.log1p((len(texts) - text_counts + 0.5) / (text_counts + 0.5))
        norms = _K1 * (1 - _B + _B * lengths[weights.indices] * len(texts) / lengths.sum())
        weights.data *= np.repeat(idf, text_counts) * (_K1 + 1) / (weights.data + norms)

    def rank_texts(self, query: str) -> list[int]:
        """Return the indices of all texts by descending score for `query`, ties in input order."""
        stems = set(split_rouge_words(query, self._lang)) & self._stem_ids.keys()
        scores = self._weights[sorted(self._stem_ids[stem] for stem in stems)].sum(axis=0)
        return np.argsort(-scores, kind="stable").tolist()
