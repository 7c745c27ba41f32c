"""The cover page, title and items of a filing with the US Securities and Exchange Commission."""

import re
from dataclasses import replace

from ....text.blocks import BlockType
from .styled_block import StyledBlock

_HEADER_BLOCK_COUNT = 30
_MAX_HEADING_LENGTH = 250
_MAX_RUN_IN_WORD_COUNT = 14
_RUN_IN_LEVEL = 6
_COMMISSION = re.compile(r"(?i)(united states )?securities and exchange commission\b.{0,40}")
_FORM = re.compile(r"(?i)form ([\dA-Z]{1,3}-[\dA-Z/]{1,6})")
_REGISTRANT_LABEL = re.compile(r"(?i)\(exact name of")
_CHECK_BOX = re.compile(r"(?i)[☐☑☒]|check ?mark")
_ITEM = re.compile(r"(?i)items? ?\d\d?(\.\d\d|[A-Z])?\b[ .:–—-]*")
_DIVISION = re.compile(r"(?i)part [IV]{1,3}\b([ .:–—-]+[^.]{0,40})?|signatures?")
_CONTINUED = re.compile(r"(?i)\bcont(inued|['’]d)\)?$")
_TEXT_TYPES = (BlockType.PARAGRAPH, BlockType.HEADING)


def is_filing(blocks: list[StyledBlock]) -> bool:
    header = [block.text for block in blocks[:_HEADER_BLOCK_COUNT]]
    return any(map(_COMMISSION.fullmatch, header)) and any(map(_FORM.fullmatch, header))


def get_filing_title(blocks: list[StyledBlock]) -> str:
    """Return the registrant's name and the form, as in "Acme Inc.: Form 10-K"."""
    form = next(match[1] for block in blocks if (match := _FORM.fullmatch(block.text)))
    for index, block in enumerate(blocks[1:]):
        if match := _REGISTRANT_LABEL.search(block.text):
            return f"{block.text[: match.start()].strip() or blocks[index].text}: Form {form}"
    return f"Form {form}"


def classify_filing(blocks: list[StyledBlock]) -> list[StyledBlock]:
    """Type the cover page as BOILERPLATE, and each part and item as a heading of level 1."""
    result: list[StyledBlock] = []
    last_item = None
    for block in blocks:
        previous = result[-1] if result else None
        if previous and previous is last_item and _is_rest_of_heading(previous, block):
            previous.text += f" {block.text}"
            continue
        result.append(block)
        if _is_item(block):
            is_repeat = _CONTINUED.search(block.text) or (
                last_item and last_item.text == block.text
            )
            block.type = BlockType.BOILERPLATE if is_repeat else BlockType.HEADING
            block.level, last_item = 1, last_item if is_repeat else block
        elif block.type in _TEXT_TYPES and _DIVISION.fullmatch(block.text):
            block.type, block.level = BlockType.HEADING, 1
        elif block.type == BlockType.HEADING:
            block.level = max(block.level, 2)
    for block in result[: _find_cover_end(result)]:
        block.type = BlockType.BOILERPLATE
    return [part for block in result for part in _split_run_in_heading(block)]


def _split_run_in_heading(block: StyledBlock) -> list[StyledBlock]:
    """Separate an emphasized start that ends in a period, as in "Liquidity. We have ..."."""
    heading = block.emphasized_prefix.removesuffix(".")
    rest = block.text.removeprefix(f"{heading}. ")
    if block.type != BlockType.PARAGRAPH or not heading or rest == block.text:
        return [block]
    # A risk factor is an emphasized sentence, which is longer.
    if len(heading.split()) > _MAX_RUN_IN_WORD_COUNT:
        return [block]
    return [
        replace(block, text=heading, type=BlockType.HEADING, level=_RUN_IN_LEVEL),
        replace(block, text=rest),
    ]


def _is_item(block: StyledBlock) -> bool:
    match = _ITEM.match(block.text)
    if not match or len(block.text) > _MAX_HEADING_LENGTH:
        return False
    # A sentence, such as "Item 7 of this report has the figures.", goes on in lowercase.
    return block.type in _TEXT_TYPES and not block.text[match.end() :][:1].islower()


def _is_rest_of_heading(item: StyledBlock, block: StyledBlock) -> bool:
    """Whether `block` is the name of a bare "Item 7.", or the second line of its name."""
    if block.type not in _TEXT_TYPES or _is_item(block):
        return False
    is_unfinished = item.text.lower().endswith((",", " and", " of", " on", " with", " about"))
    return len(item.text) + len(block.text) <= _MAX_HEADING_LENGTH and bool(
        _ITEM.fullmatch(item.text) or (is_unfinished and item.font == block.font)
    )


def _find_cover_end(blocks: list[StyledBlock]) -> int:
    """The index after the page with the last check box that precedes the contents and items."""
    last_index = 0
    for end, block in enumerate(blocks):
        if block.type == BlockType.CONTENTS or (block.type, block.level) == (BlockType.HEADING, 1):
            break
        if _CHECK_BOX.search(block.text):
            last_index = end
    else:
        return last_index + 1
    return sum(block.page_index <= blocks[last_index].page_index for block in blocks[:end])
