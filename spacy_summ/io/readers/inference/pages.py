"""Page numbers, running lines, and paragraphs that a page break or a figure splits."""

import re
from collections import Counter
from itertools import groupby

from ....text.blocks import BODY_TYPES, BlockType
from .styled_block import StyledBlock, has_sentence_end

_MARGIN_BLOCK_COUNT = 3
_MIN_REPEAT_COUNT = 3
_MAX_LINE_LENGTH = 120
_PAGE_NUMBER = re.compile(r"(?i)[-– ]*(page )?(([a-z]-)?\d{1,4}|[ivx]{1,5})( of \d+)?[-– ]*")
_NUMBER = re.compile(r"\d+")


def join_split_paragraphs(blocks: list[StyledBlock]) -> list[StyledBlock]:
    """Type the page margins as BOILERPLATE, and move them and captions out of a paragraph."""
    pages = [list(page) for _, page in groupby(blocks, lambda block: block.page_index)]
    margins = _find_margin_blocks(pages) if len(pages) > 1 else set()
    result: list[StyledBlock] = []
    pending: list[StyledBlock] = []
    for block in blocks:
        if block in margins:
            block.type = BlockType.BOILERPLATE
        if block in margins or block.type == BlockType.CAPTION:
            pending.append(block)
            continue
        if result and _is_continuation(result[-1], block, bool(pending)):
            block.type, block.is_continuation = result[-1].type, True
        else:
            result += pending
            pending.clear()
        result.append(block)
    return result + pending


def _find_margin_blocks(pages: list[list[StyledBlock]]) -> set[StyledBlock]:
    margins = set()
    for direction in (1, -1):
        edges = [page[::direction][:_MARGIN_BLOCK_COUNT] for page in pages]
        counts = Counter(key for edge in edges for key in set(map(_get_key, edge)))
        for edge in edges:
            for block in edge:
                is_running_line = (
                    counts[_get_key(block)] >= _MIN_REPEAT_COUNT
                    and len(block.text) <= _MAX_LINE_LENGTH
                    and block.type in BODY_TYPES
                )
                is_number = _PAGE_NUMBER.fullmatch(block.text) and block.type in BODY_TYPES
                if not is_running_line and not is_number:
                    break
                margins.add(block)
    return margins


def _get_key(block: StyledBlock) -> str:
    """The text without a page number. A bold line keeps its number, as in "Chapter 3"."""
    is_content = block.font.is_bold or has_sentence_end(block.text)
    return block.text if is_content else _NUMBER.sub("0", block.text)


def _is_continuation(previous: StyledBlock, block: StyledBlock, is_interrupted: bool) -> bool:
    return (
        (is_interrupted or previous.page_index != block.page_index)
        and previous.type in BODY_TYPES
        and block.type == BlockType.PARAGRAPH
        and previous.font == block.font
        and not has_sentence_end(previous.text)
        and not previous.text.endswith((":", ";"))
        and (block.text[0].islower() or len(previous.text) > _MAX_LINE_LENGTH)
    )
