"""The registered corpus readers."""

from typing import Any

from spacy.util import registry


@registry.readers("spacy_summ.Corpus.v1")
def make_corpus(path: str | None) -> Any:
    from .corpus import SummaryCorpus

    return SummaryCorpus(path)


@registry.readers("spacy_summ.GenreMixture.v1")
def make_genre_mixture(split: str, size: int, excluded_genre: str | None = None) -> Any:
    from .genre_mixture import GenreMixture

    return GenreMixture(split, size, excluded_genre)
