"""Tokenization of texts that accompany a Doc: its query, title, seen texts and references."""

from collections.abc import Sequence
from functools import cached_property, partial
from itertools import chain
from weakref import WeakValueDictionary

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..algorithms.arrays import Ints, find_indices_per_doc
from ..algorithms.segments import Segments
from ..algorithms.term_matrix import SentenceTermMatrix
from ..pipeline_cache import get_or_build_pipeline
from .segmentation.sentences import Sentences, segment_tokens
from .tokenizer import get_tokenizer_settings, replace_surrogates, tune_tokenizer
from .tokens import Tokens

# By the id of their Vocab, which is all that a Doc knows of its pipeline.
_registered_pipelines: WeakValueDictionary[int, Language] = WeakValueDictionary()


class AuxiliaryTexts:
    """Any number of texts for each Doc of a batch, and at least one in all."""

    def __init__(self, doc_texts: Sequence[Sequence[str]], vocab: Vocab) -> None:
        #: The texts of each Doc.
        self.doc_segments = Segments.from_sizes(list(map(len, doc_texts)))
        self.docs = tokenize(list(chain.from_iterable(doc_texts)), find_pipeline(vocab))
        self.tokens = Tokens(self.docs)

    @cached_property
    def sentences(self) -> Sentences:
        return segment_tokens(self.docs, self.tokens)

    def map_columns(self, matrix: SentenceTermMatrix, doc_matrix: SentenceTermMatrix) -> Ints:
        """For each column of these texts' `matrix`, return its term's in `doc_matrix`, or -1."""
        doc_ids = self.doc_segments.ids[matrix.doc_columns.ids]
        return find_indices_per_doc(
            matrix.term_hashes, doc_ids, doc_matrix.term_hashes, doc_matrix.doc_columns.ids
        )


def tokenize(texts: Sequence[str], nlp: Language) -> list[Doc]:
    return [nlp.tokenizer(replace_surrogates(text)) for text in texts]


def register_tokenizer(nlp: Language) -> None:
    """Use the tokenizer of `nlp` for the auxiliary texts of every Doc that has its Vocab."""
    _registered_pipelines[id(nlp.vocab)] = nlp


def find_pipeline(vocab: Vocab) -> Language:
    """Return the registered pipeline of `vocab`, or else a blank one in its language."""
    return _registered_pipelines.get(id(vocab)) or get_default_pipeline(vocab.lang)


def get_default_pipeline(lang: str | None) -> Language:
    """Return a cached blank pipeline for `lang`."""
    lang = lang or "xx"
    return get_or_build_pipeline(f"blank:{lang}", partial(_build_blank_pipeline, lang))


def _build_blank_pipeline(lang: str) -> Language:
    return tune_tokenizer(spacy.blank(lang, config={"nlp": get_tokenizer_settings(lang)}))
