"""The tokens of a batch of Docs, as flat arrays."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any
from weakref import ref

import numpy as np
from spacy.attrs import IDX, IS_STOP, LEMMA, ORTH, SENT_START
from spacy.tokens import Doc

from ..algorithms.arrays import (
    Array,
    Bools,
    Hashes,
    Ints,
    find_run_starts,
    shift_left,
    shift_right,
    unique_with_inverse,
)
from ..algorithms.segments import Segments
from .blocks import BlockSpan, BlockType
from .lexicon import SPACE, WORD, ZERO_WIDTH_STEM, get_lexicon
from .sources import get_source_offsets, get_stored_blocks, set_blocks
from .structure.cues import find_structure_cues
from .structure.plain import infer_blocks
from .terminators import flag_script_terminators

# The kinds of gap between two tokens, in ascending order of strength.
NO_SPACE, SPACED, LINE, PARAGRAPH, SOURCE = range(5)

#: spaCy's values of `ENT_IOB`.
IOB_INSIDE, IOB_BEGIN = 1, 3
# The attributes that another component may change. IDX reveals any retokenization.
_MUTABLE_ATTRS = [SENT_START, IDX, LEMMA]


def read_attrs(docs: Sequence[Doc], attrs: Sequence[int]) -> Hashes:
    """Return an array of `attrs` with a row for each token of `docs`, including whitespace."""
    arrays: list[Any] = [doc.to_array(attrs).reshape(-1, len(attrs)) for doc in docs]  # type: ignore[arg-type]
    for doc, array in zip(docs, arrays, strict=True):
        if "sents" in doc.user_hooks and attrs[0] == SENT_START:
            starts = np.isin(range(len(doc)), [sent.start for sent in doc.sents])
            array[:, 0] = np.where(starts, 1, -1).astype(np.uint64)
    return arrays[0] if len(arrays) == 1 else np.concatenate(arrays)


class Tokens:
    """Arrays with an item for each non-whitespace token. Whitespace becomes `gap_before`.

    The Docs are referenced weakly, so a cached instance does not keep them alive.

    Args:
        docs: The Docs, which share one Vocab.
        store_blocks: Whether to store the blocks that are inferred for a Doc that has none.
    """

    def __init__(self, docs: Sequence[Doc], *, store_blocks: bool = True) -> None:
        attrs = read_attrs(docs, [*_MUTABLE_ATTRS, ORTH, IS_STOP])
        self._docs = [ref(doc) for doc in docs]
        self._mutable_attrs = attrs[:, : len(_MUTABLE_ATTRS)].copy()
        self.strings = docs[0].vocab.strings
        self.lexicon = get_lexicon(docs[0].lang_ or "")
        self.doc_segments_with_spaces = Segments.from_sizes([len(doc) for doc in docs])
        self.sent_starts, offsets, self._lemmas = self._mutable_attrs.T
        orth, is_stop = attrs.T[len(_MUTABLE_ATTRS) :]

        self.orths, type_ids = unique_with_inverse(orth)
        self.entries = self.lexicon.lookup(self.orths, self.strings)
        flags = self.entries["flags"][type_ids]
        is_space = flags == SPACE
        #: Each token's index among all tokens of the batch, including whitespace.
        self.doc_token_indices: Ints = (~is_space).nonzero()[0]
        self.doc_segments = self.doc_segments_with_spaces.subset(self.doc_token_indices)
        #: Each token's index into `orths` and `entries`.
        self.type_ids: Ints = type_ids[self.doc_token_indices]
        self.flags: Ints = flags[self.doc_token_indices]
        flag_script_terminators(self.flags, self.doc_segments.bounds, self.get_text)
        self.is_stop: Bools = (is_stop != 0)[self.doc_token_indices]
        if self.entries["stop"].any():
            self.is_stop = self.is_stop + self.get_field("stop") > 0

        self.lengths: Ints = self.get_field("length")
        #: Character offsets, each in its own Doc.
        self.starts: Ints = offsets[self.doc_token_indices].view(np.int64)
        self.ends: Ints = self.starts + self.lengths

        spaces = is_space.nonzero()[0]
        #: For each zero-width token, the index of the next token. They count as whitespace here.
        self.zero_width_successors: Ints = self.doc_token_indices.searchsorted(
            spaces[self.entries["stem"][type_ids[spaces]] == ZERO_WIDTH_STEM]
        )
        gap = np.zeros(len(self) + 1, np.int32)
        np.add.at(
            gap, self.doc_token_indices.searchsorted(spaces), self.entries["gaps"][type_ids[spaces]]
        )
        np.minimum(gap, PARAGRAPH - SPACED, out=gap)
        gap[1:-1] += self.starts[1:] > self.ends[:-1]
        gap[self.doc_segments.bounds] = SOURCE
        #: The `BlockType` of each token.
        self.block_types: Ints = np.zeros(len(self), np.int8)
        #: Whether a block other than a paragraph starts at each token, or ends before it.
        self.is_block_boundary: Bools = np.zeros(len(self), bool)
        #: The blocks of each Doc.
        self.doc_blocks = self._read_blocks(docs, gap[:-1], store_blocks)
        for doc, blocks, doc_slice in zip(docs, self.doc_blocks, self.doc_segments, strict=True):
            if blocks:
                self._apply_blocks(blocks, doc_slice, gap)
            if len(sources := get_source_offsets(doc)) > 1:
                gap[doc_slice.start + self.starts[doc_slice].searchsorted(sources)] = SOURCE
        self.gap_before: Ints = gap[:-1]
        self.gap_after: Ints = gap[1:]

    def _read_blocks(
        self, docs: Sequence[Doc], gap_before: Ints, store_blocks: bool
    ) -> list[list[BlockSpan]]:
        doc_blocks = list(map(get_stored_blocks, docs))
        # A text of one line has no structure.
        if None in doc_blocks and ((gap_before == LINE) | (gap_before == PARAGRAPH)).any():
            cues = find_structure_cues(self.flags, gap_before >= LINE)
            for index in set(self.doc_segments.ids[cues].tolist()):
                if doc_blocks[index] is None:
                    blocks = doc_blocks[index] = infer_blocks(docs[index].text)
                    if store_blocks:
                        set_blocks(docs[index], blocks)
        return [blocks or [] for blocks in doc_blocks]

    def _apply_blocks(self, blocks: list[BlockSpan], doc_slice: slice, gap: Ints) -> None:
        start_chars, end_chars, types, *_, is_continuation, starts_message = zip(
            *blocks, strict=True
        )
        token_starts, block_types = self.starts[doc_slice], np.array(types)
        # A block index of -1 means that the token is before the first block.
        indices = np.searchsorted(start_chars, token_starts, "right") - 1
        is_inside = (indices >= 0) & (token_starts < np.array(end_chars)[indices])
        token_types = self.block_types[doc_slice] = block_types[indices] * is_inside
        is_new_block = find_run_starts(np.where(is_inside, indices, -1))
        is_new_block &= ~(is_inside & np.array(is_continuation)[indices])
        # A reader's paragraph break may be in the middle of a sentence, as at a page break.
        is_paragraph = token_types == BlockType.PARAGRAPH
        self.is_block_boundary[doc_slice] = is_new_block & ~(
            is_paragraph & shift_right(is_paragraph)
        )
        gap[doc_slice][is_new_block & is_inside & np.array(starts_message)[indices]] = SOURCE

    def __len__(self) -> int:
        return len(self.doc_token_indices)

    def is_up_to_date(self, docs: Sequence[Doc]) -> bool:
        """Return whether `docs` are the same Docs, with unchanged `_MUTABLE_ATTRS`."""
        return self._docs == [ref(doc) for doc in docs] and np.array_equal(
            self._mutable_attrs, read_attrs(docs, _MUTABLE_ATTRS)
        )

    def get_annotated_sentence_starts(self) -> Bools:
        """Return a mask of the tokens that start a sentence in the Docs' annotation."""
        starts = np.append(self.gap_before == SOURCE, True)
        starts[self.doc_token_indices.searchsorted((self.sent_starts == 1).nonzero()[0])] = True
        return starts[:-1]

    def has_flag(self, mask: int) -> Bools:
        """Return which tokens have any of the lexicon flags in `mask`."""
        return self.flags & mask != 0

    def count_words_through(self) -> Ints:
        """Return the number of words up to and including each token."""
        return self.has_flag(WORD).cumsum()

    def get_text(self, index: int) -> str:
        """Return the text of the token at `index`."""
        return self.strings[int(self.orths[self.type_ids[index]])]

    def get_field(self, name: str) -> Array:
        """Return the field `name` of each token's lexicon entry."""
        return self.entries[name][self.type_ids]

    @cached_property
    def previous_flags(self) -> Ints:
        """The flags of each token's predecessor, or 0 at the start of a source."""
        shifted = shift_right(self.flags)
        shifted[self.gap_before == SOURCE] = 0
        return shifted

    @cached_property
    def next_flags(self) -> Ints:
        """The flags of each token's successor, or 0 at the end of a source."""
        shifted = shift_left(self.flags)
        shifted[self.gap_after == SOURCE] = 0
        return shifted

    def get_next_indices(self, indices: Ints) -> Ints:
        """Return the index after each of `indices`, clamped to the end of its source."""
        return indices + (self.gap_after[indices] != SOURCE)

    @property
    def has_lemmas(self) -> bool:
        """Whether any token has a lemma."""
        return bool(self._lemmas.any())

    @cached_property
    def stems(self) -> tuple[Hashes, Ints]:
        """The distinct stem hashes in ascending order, and each token's index into them.

        If a token has a lemma, the lemma is stemmed: "mice" matches "mouse", and query words, which
        have no lemmas, still match the text.
        """
        stems, stem_indices = self.entries["stem"], self.type_ids
        if self.has_lemmas:
            lemmas = self._lemmas[self.doc_token_indices]
            hashes, inverse = unique_with_inverse(lemmas)
            stem_indices = np.where(lemmas != 0, len(stems) + inverse, stem_indices)
            stems = np.concatenate([stems, self.lexicon.lookup(hashes, self.strings)["stem"]])
        hashes, inverse = unique_with_inverse(stems)
        return hashes, inverse[stem_indices]


def has_flag(flags: Ints, mask: int) -> Bools:
    """Return which of `flags` have any of the bits in `mask`."""
    return flags & mask != 0
