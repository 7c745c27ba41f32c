"""Reader for web pages, and for documents that are saved as HTML."""

import re
from itertools import takewhile
from typing import Any

from ...errors import SummarizerError
from ...text.blocks import BODY_TYPES, BlockType
from ...text.structured_text import StructuredText
from ..encoding import decode
from .html_blocks import extract_blocks
from .inference.document import build_document
from .inference.filing import is_filing
from .inference.styled_block import StyledBlock, has_sentence_end
from .main_content import select_main_content
from .markup import parse_html

_MAX_BYTES = 30_000_000
_PLACEHOLDER_TITLE = re.compile(r"(?i).*\.(x?html?|docx?|pdf|rtf|txt)|(untitled ?)?(document)?")
_MAX_BYLINE_COUNT, _MAX_BYLINE_LENGTH = 6, 60


def parse(data: bytes, encoding: str | None) -> StructuredText:
    """Extract the title and the typed blocks of a page's main content.

    Args:
        data: The page, or a fragment of one.
        encoding: The name of a Python codec, or None to detect it.
    """
    if len(data) > _MAX_BYTES:
        raise SummarizerError(f"the page exceeds the size limit of {_MAX_BYTES // 10**6} MB")
    root = parse_html(decode(data, encoding))
    blocks, title = extract_blocks(root), root.findtext(".//title")
    if not is_filing(blocks) and not _is_paginated_document(root, blocks):
        blocks, title = select_main_content(root, blocks)
        _classify_bylines(blocks)
    if not blocks:
        raise SummarizerError(
            "the page has no main text; if scripts render it, save it from a browser"
        )
    if _PLACEHOLDER_TITLE.fullmatch((title or "").strip()):
        title = blocks[0].text if blocks[0].type == BlockType.HEADING else None
    return build_document(blocks, title)


def _is_paginated_document(root: Any, blocks: list[StyledBlock]) -> bool:
    """Whether the page has page breaks and no menus, so that all of it is content."""
    page_count = len({block.page_index for block in blocks})
    return page_count > 2 and next(root.iter("nav", "main", "article", "script"), None) is None


def _classify_bylines(blocks: list[StyledBlock]) -> None:
    """Type the few short lines between the headline and the first paragraph as BOILERPLATE."""
    candidates = [block for block in blocks if block.type in BODY_TYPES or block.level > 1]
    lines = list(takewhile(_is_short_line, candidates))
    items = [block for block in lines if block.type == BlockType.LIST_ITEM]
    is_content_list = items and not any(block.link_ratio for block in items)
    if len(lines) <= _MAX_BYLINE_COUNT and len(lines) < len(candidates) and not is_content_list:
        for block in lines:
            block.type = BlockType.BOILERPLATE


def _is_short_line(block: StyledBlock) -> bool:
    return (
        block.type != BlockType.HEADING
        and block.cell is None
        and not block.font.is_bold
        and len(block.text.encode()) <= _MAX_BYLINE_LENGTH
        and not has_sentence_end(block.text)
        and not block.text.endswith(":")
    )
