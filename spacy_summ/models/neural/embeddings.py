"""Sentence embeddings from a sentence-transformers model, cached for each Doc."""

from itertools import chain
from weakref import WeakKeyDictionary

import numpy as np
from spacy.tokens import Doc

from ...algorithms.arrays import Floats
from ...pipeline.rescoring import get_original_doc
from ...pipeline.sentence_batch import SentenceBatch
from ...text.whitespace import unwrap_lines
from .pretrained import embed_texts

# By model name and sentence offsets. They are not in `user_data`, as they would bloat a DocBin.
_cache: WeakKeyDictionary[Doc, dict[tuple[str, bytes], Floats]] = WeakKeyDictionary()


def get_sentence_embeddings(batch: SentenceBatch, model_name: str) -> Floats:
    """Return a row for each sentence of `batch`. Each distinct new sentence is encoded once."""
    sentences = batch.sentences
    entries = [
        (
            _cache.setdefault(get_original_doc(doc), {}),
            (model_name, sentences.start_chars[rows].tobytes()),
            rows,
        )
        for doc, rows in zip(batch.docs, sentences.doc_segments, strict=True)
        if rows.stop > rows.start
    ]
    missing = [
        (doc_cache, key, [unwrap_lines(span.text) for span in batch.spans[rows]])
        for doc_cache, key, rows in entries
        if key not in doc_cache
    ]
    if distinct_texts := list(dict.fromkeys(chain.from_iterable(texts for *_, texts in missing))):
        vectors = dict(zip(distinct_texts, embed_texts(model_name, distinct_texts), strict=True))
        for doc_cache, key, texts in missing:
            doc_cache[key] = np.array([vectors[text] for text in texts])
    tables = [doc_cache[key] for doc_cache, key, _ in entries]
    return np.concatenate(tables or [np.zeros((0, 1))], dtype=float)
