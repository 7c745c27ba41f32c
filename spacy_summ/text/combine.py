"""Concatenation of several Docs into one that records their sources."""

from collections.abc import Iterable
from itertools import accumulate

import numpy as np
from spacy import attrs
from spacy.tokens import Doc

from ..errors import SummarizerError
from .segmentation.boundaries import find_sentence_starts
from .segmentation.sentences import (
    Sentences,
    cache_sentences,
    find_unsegmented_docs,
    set_sentence_starts,
)
from .sources import count_chars, set_blocks, set_source_offsets
from .tokens import Tokens, read_attrs

SEPARATOR = "\n\n"
_ANNOTATION_ATTRS = [attrs.LEMMA, attrs.POS, attrs.TAG, attrs.MORPH, attrs.ENT_IOB, attrs.ENT_TYPE]
_PARSE_ATTRS = [attrs.HEAD, attrs.DEP]


def combine(docs: Iterable[Doc]) -> Doc:
    """Join Docs into one whose sentences know their source. The Docs are not changed.

    It keeps their sentences, lemmas, tags and entities, and the parse if all have one.

    Args:
        docs: One or more Docs in the same language. Each is one source.

    Raises:
        SummarizerError: If `docs` is empty, has an item that is not a Doc, or mixes languages.
    """
    docs = list(docs)
    if not docs or not all(isinstance(doc, Doc) for doc in docs):
        raise SummarizerError("combine takes one or more Docs; make them with nlp.pipe(texts)")
    if len(languages := sorted({doc.lang_ for doc in docs})) > 1:
        raise SummarizerError(f"the Docs are in {' and '.join(languages)}; use one language")
    vocab = docs[0].vocab
    docs = [doc if doc.vocab is vocab else Doc(vocab).from_bytes(doc.to_bytes()) for doc in docs]
    separator = Doc(vocab, [SEPARATOR], [False])
    parts = [part for doc in docs for part in (doc, separator)][:-1]

    # `Doc.from_docs` does this token by token, at several times the cost.
    orths, spaces = read_attrs(parts, [attrs.ORTH, attrs.SPACY]).T.tolist()
    joined = Doc(vocab, orths, list(map(bool, spaces)))
    is_parsed = all(doc[0].dep for doc in docs if len(doc))
    attr_ids = _ANNOTATION_ATTRS + _PARSE_ATTRS * is_parsed
    table = read_attrs(parts, attr_ids)
    used_columns = np.flatnonzero(table.any(axis=0))
    if len(used_columns):
        joined.from_array([attr_ids[i] for i in used_columns], table[:, used_columns])  # type: ignore[arg-type]
    lengths = map(count_chars, parts)
    offsets = list(accumulate(lengths, initial=0))[::2]
    set_source_offsets(joined, offsets)
    tokens = Tokens(docs, store_blocks=False)
    doc_blocks = zip(tokens.doc_blocks, offsets, strict=True)
    set_blocks(joined, [block.shift(offset) for blocks, offset in doc_blocks for block in blocks])

    starts = tokens.get_annotated_sentence_starts()
    if (is_unsegmented := find_unsegmented_docs(tokens)).any():
        starts = np.where(
            is_unsegmented[tokens.doc_segments.ids], find_sentence_starts(tokens), starts
        )
    joined_tokens = Tokens([joined])
    set_sentence_starts([joined], joined_tokens, starts, np.ones(1, bool))
    cache_sentences([joined], Sentences(joined_tokens))
    return joined
