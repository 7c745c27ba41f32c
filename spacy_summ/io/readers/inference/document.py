"""The sequence of inference steps, and the rules for links, notices and attributions."""

import re
from itertools import pairwise

from ....text.blocks import BODY_TYPES, BlockType
from ....text.structured_text import StructuredText
from .filing import classify_filing, get_filing_title, is_filing
from .headings import promote_headings
from .pages import join_split_paragraphs
from .styled_block import StyledBlock, has_sentence_end
from .tables import classify_tables

_MAX_NOTICE_LENGTH = 300
_MIN_NAME_RATIO = 0.65
_ATTRIBUTION = re.compile(r"[—―–~]|--")
_NOTICE = re.compile(r"^(©|Copyright (©|\([cC]\)|\d{4})|ISBN\b)|All [Rr]ights [Rr]eserved\.?$")
# Such as "[Illustration]".
_EDITORIAL_NOTE = re.compile(r"\[[^\[\]]{1,60}\]")
_TYPED_BULLET = re.compile(r"[•●○◦▪■‣➢·\uf0b7\uf0a7] ?(?=\S)")


def build_document(blocks: list[StyledBlock], title: str | None) -> StructuredText:
    """Infer the types that the markup does not state, and join the blocks.

    Args:
        blocks: The blocks in reading order, with the types that their markup states.
        title: The headline, if the markup or the metadata has one.
    """
    has_headings = sum(block.type == BlockType.HEADING for block in blocks) > 1
    for block in blocks:
        if block.type == BlockType.PARAGRAPH and _EDITORIAL_NOTE.fullmatch(block.text):
            block.type = BlockType.CAPTION
    blocks = join_split_paragraphs(classify_tables(blocks))
    for block in blocks:
        if block.type in BODY_TYPES:
            _classify_body_block(block)
    for previous, block in pairwise(blocks):
        if _is_attribution(previous, block):
            block.type = BlockType.CAPTION
        elif previous.text == title and block.type == BlockType.PARAGRAPH and _is_byline(block):
            block.type = BlockType.BOILERPLATE
    if is_filing(blocks):
        title, blocks = get_filing_title(blocks), classify_filing(blocks)
    promote_headings(blocks, is_emphasis_enough=not has_headings)
    return StructuredText.from_blocks((block.to_block() for block in blocks), title)


def _classify_body_block(block: StyledBlock) -> None:
    is_label = not has_sentence_end(block.text) and not _ATTRIBUTION.match(block.text)
    is_notice = len(block.text) <= _MAX_NOTICE_LENGTH and _NOTICE.search(block.text)
    if block.is_contents_link:
        block.type = BlockType.CONTENTS
    elif is_notice or (block.is_link and is_label):
        block.type = BlockType.BOILERPLATE
    elif match := _TYPED_BULLET.match(block.text):
        block.text, block.type = block.text[match.end() :], BlockType.LIST_ITEM


def _is_byline(block: StyledBlock) -> bool:
    """Whether `block` is "By" and a name, or a list of names."""
    words = [word for word in block.text.split() if word[0].isalpha()]
    return (
        (block.text.count(",") > 1 or block.text.lower().startswith("by "))
        and sum(word[0].isupper() for word in words) >= _MIN_NAME_RATIO * len(words)
        and not has_sentence_end(block.text)
    )


def _is_attribution(previous: StyledBlock, block: StyledBlock) -> bool:
    """Whether `block` names the source of a quotation. In a dialogue both start with a dash."""
    return (
        previous.type == BlockType.QUOTATION
        and block.type in (BlockType.QUOTATION, BlockType.PARAGRAPH)
        and len(block.text) <= _MAX_NOTICE_LENGTH
        and bool(_ATTRIBUTION.match(block.text))
        and not _ATTRIBUTION.match(previous.text)
    )
