"""Recognition of transcripts and stories, in which one sentence seldom answers a question."""

from ...algorithms.arrays import Bools
from .. import lexicon as lx
from ..blocks import BlockType
from .sentences import Sentences

# Of the paragraphs of a transcript, and of the sentences of a story.
_MIN_TURN_FRACTION, _MIN_QUOTATION_FRACTION = 0.6, 0.15
_MAX_SPEAKER_LENGTH = 8  # tokens
_MIN_SENTENCE_COUNT = 20


def find_dialogues(sentences: Sentences) -> Bools:
    """Return a mask of the Docs that consist largely of speakers' turns or of direct speech."""
    tokens, segments, docs = sentences.tokens, sentences.token_segments, sentences.doc_segments
    is_speaker_end = tokens.has_flag(lx.COLON) & (segments.get_positions() <= _MAX_SPEAKER_LENGTH)
    is_turn = (segments.count(is_speaker_end) > 0) | (sentences.block_types == BlockType.TURN)
    paragraph_starts = sentences.paragraph_segments.starts
    turn_fractions = docs.subset(paragraph_starts).mean(is_turn[paragraph_starts])
    quotation_fractions = docs.mean(tokens.has_flag(lx.DOUBLE_QUOTE)[segments.starts])
    return (docs.sizes >= _MIN_SENTENCE_COUNT) & (
        (turn_fractions >= _MIN_TURN_FRACTION) | (quotation_fractions >= _MIN_QUOTATION_FRACTION)
    )
