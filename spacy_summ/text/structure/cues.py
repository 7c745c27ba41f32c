"""A test on token flags for whether a plain text may have structure.

Inference needs `doc.text`, which spaCy rebuilds at a fifth of the cost of a summary. This test
spares an ordinary article that cost, and must accept every line that starts a rule of `plain`.
"""

import numpy as np

from ...algorithms.arrays import Bools, Ints
from .. import lexicon as lx

_MAX_HEADING_TOKENS = 16


def find_structure_cues(flags: Ints, is_line_start: Bools) -> Ints:
    """Return the index of the first token of each line that may mark structure.

    Args:
        flags: The lexicon flags of each token.
        is_line_start: A mask of the tokens that start a line.
    """
    starts = is_line_start.nonzero()[0]
    ends = np.append(starts[1:], len(flags))
    first, last = flags[starts], flags[ends - 1]
    second, penultimate = flags[np.minimum(starts + 1, ends - 1)], flags[ends - 2]
    line_flags = np.bitwise_or.reduceat(flags, starts)
    is_short = ends - starts <= _MAX_HEADING_TOKENS

    is_markup = (first & (lx.WORD | lx.PUNCT) == 0) | (first & lx.HEADING_MARK != 0)
    is_markup |= (first | second) & (lx.WORD | lx.DOUBLE_QUOTE) == 0
    is_labelled = (first & (lx.DIVISION_LABEL | lx.CAPTION_LABEL) != 0) & (
        (second & (lx.LOWER | lx.COMMA) == 0) | (first & lx.UNSPACED != 0)
    )
    is_heading = is_short & (
        (first & lx.ENUMERATOR != 0) & (first & lx.LOWER == 0) & (second & lx.LOWER == 0)
        | ((first | last | penultimate) & lx.SECTION_NAME != 0) & (first & lx.LOWER == 0)
    )
    has_leader = (last & (lx.NUMBER | lx.ENUMERATOR) != 0) & (
        penultimate & (lx.ELLIPSIS | lx.PERIOD) != 0
    )
    # As in "On 3 May, Ann wrote:".
    is_attribution = (last & lx.COLON != 0) & (line_flags & (lx.NUMBER | lx.URL_OR_EMAIL) != 0)
    return starts[is_markup | is_labelled | is_heading | has_leader | is_attribution]
