"""The component behind `layout_sentencizer`."""

from collections.abc import Sequence

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ...algorithms.arrays import Bools
from ...errors import SummarizerError
from ...text.segmentation.boundaries import find_sentence_starts
from ...text.segmentation.clauses import find_clause_starts
from ...text.segmentation.sentences import (
    Sentences,
    cache_sentences,
    make_sentences,
    set_sentence_starts,
)
from ...text.tokens import SOURCE, Tokens
from .base import Component


class LayoutSentencizer(Component):
    """Sets sentence boundaries by punctuation and layout."""

    def __init__(self, nlp: Language, name: str, *, overwrite: bool, clauses: bool) -> None:
        super().__init__(nlp, name)
        self.overwrite = overwrite
        self.clauses = clauses

    def predict(self, docs: Sequence[Doc]) -> tuple[Tokens, Bools]:
        """Return the tokens of `docs`, and a mask of those that start a sentence."""
        if any(len(doc) and doc[0].dep for doc in docs):
            raise SummarizerError(
                f"{self.name} cannot change the sentences of a parsed Doc; add it with"
                ' nlp.add_pipe("layout_sentencizer", before="parser")'
            )
        tokens = Tokens(docs)
        is_start = find_sentence_starts(tokens)
        if not self.overwrite:
            existing = tokens.sent_starts[tokens.doc_token_indices]
            is_start = np.where(existing == 0, is_start, existing == 1)
            is_start |= tokens.gap_before == SOURCE
        return tokens, find_clause_starts(tokens, is_start) if self.clauses else is_start

    def set_annotations(self, docs: Sequence[Doc], predictions: tuple[Tokens, Bools]) -> None:
        tokens, is_start = predictions
        set_sentence_starts(docs, tokens, is_start, np.ones(len(docs), bool))
        cache_sentences(docs, Sentences(tokens))


def split_into_clauses(doc: Doc) -> None:
    """Make each clause of `doc`, parsed or not, a sentence."""
    tokens = make_sentences([doc]).tokens
    set_sentence_starts(
        [doc],
        tokens,
        find_clause_starts(tokens, tokens.get_annotated_sentence_starts()),
        np.ones(1, bool),
    )
