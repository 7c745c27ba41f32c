"""Copies of consecutive parts of a Doc."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from spacy.attrs import ENT_IOB, HEAD, IDX, LENGTH, ORTH, SENT_START, SPACY
from spacy.tokens import Doc

from .tokens import IOB_BEGIN, IOB_INSIDE


def slice_doc(doc: Any, token_ranges: Iterable[tuple[int, int]]) -> Iterator[Doc]:
    """Yield a Doc for each of the non-empty `token_ranges`, with the annotations and hooks.

    `Span.as_doc` does the same, but scans the whole Doc's entities and computes a vector each time.
    """
    attrs = [a for a in doc._get_array_attrs() if a not in (ORTH, SPACY, IDX, LENGTH, SENT_START)]
    table, words = doc.to_array(attrs), doc.to_array([ORTH, SPACY])
    is_used = table.any(axis=0)
    attrs, table = np.array(attrs)[is_used].tolist(), table[:, is_used].astype(np.int64)
    for start, end in token_ranges:
        part: Any = Doc(doc.vocab, *words[start:end].T.tolist())
        rows = table[start:end].copy()
        columns = dict(zip(attrs, rows.T, strict=True))
        if HEAD in columns:
            head_indices = columns[HEAD] + np.arange(len(rows))
            columns[HEAD] *= (head_indices >= 0) & (head_indices < len(rows))
        if ENT_IOB in columns and columns[ENT_IOB][0] == IOB_INSIDE:
            columns[ENT_IOB][0] = IOB_BEGIN
        part.from_array(attrs, rows.view(np.uint64))
        part.tensor = doc.tensor[start:end]
        for name in ("user_hooks", "user_span_hooks", "user_token_hooks"):
            setattr(part, name, getattr(doc, name))
        yield part
