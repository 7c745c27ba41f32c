"""A Doc for each section, so that each has its own lead, centrality and budget."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import chain
from operator import attrgetter

import numpy as np
from spacy.attrs import SENT_START
from spacy.tokens import Doc

from ..algorithms.arrays import Bools
from ..text.blocks import BlockSpan, BlockType
from ..text.sections import SectionRange, find_body_sentences, find_sections
from ..text.segmentation.sentences import read_sentences
from ..text.slicing import slice_doc
from ..text.sources import set_blocks
from .constraints import make_index_mask
from .doc_state import CharRange, DocState, Focus, SentenceScores, StoredAbstract
from .sentence_batch import SentenceBatch

_ABSTRACT_SEPARATOR = "\n\n"


class SectionDocs:
    """The sections of `doc` that have body text or a pin, with its options and any scores.

    Attributes:
        docs: A new Doc for each such section. There are none if `doc` has no body text.
        offsets: The character offset of each in `doc`.
    """

    def __init__(self, doc: Doc) -> None:
        self._state = DocState(doc)
        self._sentences = sentences = read_sentences([doc])
        batch, hashes = SentenceBatch([doc], sentences), sentences.sentence_hashes
        is_pinned, is_excluded = make_index_mask(batch, "pin"), make_index_mask(batch, "exclude")
        is_eligible = find_body_sentences(sentences) | is_pinned
        sections = find_sections(doc, sentences)
        self._sections = [x for x in sections if is_eligible[x.rows.start : x.rows.stop].any()]
        self.offsets = [int(sentences.start_chars[x.rows.start]) for x in self._sections]
        self.docs = self._split_doc(doc)
        # An exclusion extends to copies, so the copy of an eligible sentence is not excluded.
        is_copy = np.isin(hashes, hashes[is_excluded]) & ~is_pinned
        is_excluded |= is_copy | ~np.isin(hashes, hashes[is_eligible])
        for section_doc, section in zip(self.docs, self._sections, strict=True):
            self._copy_options(DocState(section_doc), section, is_pinned, is_excluded)
        self._copy_scores()

    def _split_doc(self, doc: Doc) -> list[Doc]:
        tokens, segments = self._sentences.tokens, self._sentences.token_segments
        token_bounds = np.append(tokens.doc_token_indices[segments.starts], len(doc))
        sent_starts = np.full(len(doc), -1, np.int64)
        sent_starts[token_bounds[:-1]] = 1
        ranges = [token_bounds[[x.rows.start, x.rows.stop]].tolist() for x in self._sections]
        section_docs = list(slice_doc(doc, ranges))
        for section, section_doc, (start, end) in zip(
            self._sections, section_docs, ranges, strict=True
        ):
            section_doc.from_array([SENT_START], sent_starts[start:end].view(np.uint64))  # type: ignore[arg-type]
            set_blocks(section_doc, self._get_blocks(section))
        return section_docs

    def _get_blocks(self, section: SectionRange) -> list[BlockSpan]:
        """Return the blocks of `section` at its own offsets, with its heading as the title."""
        [blocks] = self._sentences.tokens.doc_blocks
        start = int(self._sentences.start_chars[section.rows[0]])
        end = int(self._sentences.end_chars[section.rows[-1]])
        first = bisect_right(blocks, start, key=attrgetter("end"))
        last = bisect_left(blocks, end, key=attrgetter("start"))
        blocks = [
            block._replace(start=max(block.start, start), end=min(block.end, end)).shift(-start)
            for block in blocks[first:last]
        ]
        if blocks and blocks[0].start == 0 and blocks[0].type == BlockType.HEADING:
            blocks[0] = blocks[0]._replace(type=BlockType.TITLE, level=0)
        return blocks

    def _copy_options(
        self, state: DocState, section: SectionRange, is_pinned: Bools, is_excluded: Bools
    ) -> None:
        rows, get_option = slice(section.rows.start, section.rows.stop), self._state.get_option
        state.set_validated_options(
            self._state.requested_budget,
            query=get_option("query"),
            min_relevance=get_option("min_relevance"),
            seen=get_option("seen"),
            title=section.heading or get_option("title"),
            pin=is_pinned[rows].nonzero()[0].tolist(),
            exclude=is_excluded[rows].nonzero()[0].tolist(),
        )

    def _copy_scores(self) -> None:
        if self._state.has_fallback_salience or not self._state.has_salience:
            return
        scores, starts = self._state.scores, self._sentences.start_chars
        salience = [value or 0.0 for value in self._state.get_salience(starts.tolist())]
        is_filtered = np.isin(starts, scores.filtered_starts if scores else ())
        query, title, _ = scores.focus if scores else Focus()
        for doc, section, offset in zip(self.docs, self._sections, self.offsets, strict=True):
            rows = slice(section.rows.start, section.rows.stop)
            section_starts = starts[rows] - offset
            section_scores = SentenceScores(
                section_starts.tolist(),
                {},
                section_starts[is_filtered[rows]].tolist(),
                Focus(query, section.heading or title),
                scores.similarity if scores else None,
            )
            DocState(doc).set_scores(section_scores, salience[rows])

    def merge_selections(self, selections: Iterable[Sequence[CharRange]]) -> list[CharRange]:
        """Return the ranges of the whole Doc by rank: each section's first, then each second."""
        ranked = sorted(
            (rank, start + offset, end + offset)
            for selection, offset in zip(selections, self.offsets, strict=True)
            for rank, (start, end) in enumerate(selection)
        )
        return [(start, end) for _, start, end in ranked]

    def split_selection(self, selection: Iterable[CharRange]) -> list[list[CharRange]]:
        """Return the ranges of each section's Doc. This is the inverse of `merge_selections`."""
        selections: list[list[CharRange]] = [[] for _ in self.docs]
        for start, end in selection:
            index = bisect_right(self.offsets, start) - 1
            selections[index].append((start - self.offsets[index], end - self.offsets[index]))
        return selections

    def store_results(self, selections: Iterable[Sequence[CharRange]]) -> None:
        """Store `selections`, and the results on the sections' Docs, on the whole Doc."""
        states = list(map(DocState, self.docs))
        self._store_scores(states)
        selection = self.merge_selections(selections)
        self._state.selection, self._state.selectors = selection, states[0].selectors
        if abstracts := [abstract for state in states if (abstract := state.abstract)]:
            self._state.abstract = _join_abstracts(abstracts, selection)
        self._state.is_per_section = True

    def _store_scores(self, states: list[DocState]) -> None:
        """Store each sentence's scores within its section, or 0 outside these sections."""
        starts = self._sentences.start_chars
        rows = list(chain.from_iterable(section.rows for section in self._sections))

        def merge_values(section_values: Iterable[Iterable[float | None]]) -> list[float]:
            values = np.zeros(len(starts))
            values[rows] = [value or 0.0 for value in chain.from_iterable(section_values)]
            return values.tolist()

        salience = merge_values(
            state.get_salience((starts[section.rows] - offset).tolist())
            for state, section, offset in zip(states, self._sections, self.offsets, strict=True)
        )
        section_scores = [scores for state in states if (scores := state.scores)]
        if not section_scores:
            self._state.set_salience(starts.tolist(), salience, is_fallback=True)
            return
        by_scorer = {
            name: (weight, merge_values(scores.by_scorer[name][1] for scores in section_scores))
            for name, (weight, _) in section_scores[0].by_scorer.items()
        }
        filtered_starts = [
            start + offset
            for scores, offset in zip(section_scores, self.offsets, strict=True)
            for start in scores.filtered_starts
        ]
        merged_scores = section_scores[0]._replace(
            sentence_starts=starts.tolist(),
            by_scorer=dict(by_scorer),
            filtered_starts=filtered_starts,
            focus=self._state.focus,
        )
        self._state.set_scores(merged_scores, salience)


def _join_abstracts(abstracts: list[StoredAbstract], selection: list[CharRange]) -> StoredAbstract:
    abstracts = [abstract for abstract in abstracts if abstract.text]
    unsupported, offset = [], 0
    for abstract in abstracts:
        unsupported += [(start + offset, end + offset) for start, end in abstract.unsupported]
        offset += len(abstract.text) + len(_ABSTRACT_SEPARATOR)
    text = _ABSTRACT_SEPARATOR.join(abstract.text for abstract in abstracts)
    return StoredAbstract(text, unsupported, selection)
