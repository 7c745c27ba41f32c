"""From a Doc and its results to the plain data that the renderers take."""

from bisect import bisect_right
from collections.abc import Sequence

from spacy.tokens import Doc

from ..io.render.highlighted_text import HighlightedText, Sentence, merge_ranges
from ..text.segmentation.sentences import read_sentences
from ..text.sources import get_source_index, get_source_offsets
from .doc_state import CharRange, DocState


def get_highlighted_text(doc: Doc, selection: Sequence[CharRange]) -> HighlightedText:
    """Return the sentences of `doc` with their salience, `selection` and any keyphrases."""
    state, segmented, selected_ends = DocState(doc), read_sentences([doc]), dict(selection)
    starts, ends = segmented.start_chars.tolist(), segmented.end_chars.tolist()
    sent_offsets = [sent.start_char for sent in doc.sents]
    sentences = [
        Sentence(
            bisect_right(sent_offsets, start) - 1,
            get_source_index(doc, start),
            start,
            end,
            salience or 0.0,
            min(selected_ends.get(start, start), end),
        )
        for start, end, salience in zip(starts, ends, state.get_salience(starts), strict=True)
    ]
    mentions = [mention for phrase in state.keyphrases or () for mention in phrase.mentions]
    source_offsets = list(get_source_offsets(doc))
    return HighlightedText(doc.text, source_offsets, sentences, merge_ranges(mentions))
