"""Selection of the blocks that belong to a web page's main content."""

import re
from collections import defaultdict
from itertools import accumulate, pairwise
from typing import Any

import trafilatura
from lxml import etree

from ...text.blocks import BODY_TYPES, BlockType
from .html_blocks import extract_blocks
from .inference.styled_block import StyledBlock, has_sentence_end
from .markup import BLOCK_TAGS

#: The number of consecutive characters that identify a block in the extracted text.
_PROBE_LENGTH = 32
_TRAFILATURA_TAGS = {
    "head": "h2",
    "list": "ul",
    "item": "li",
    "quote": "blockquote",
    "row": "tr",
    "cell": "td",
    "lb": "br",
}
_NOTE_TYPES = (BlockType.FOOTNOTE, BlockType.REFERENCE, BlockType.CAPTION, BlockType.CODE)
# trafilatura recurses on the tree, and reparses it with libxml2's default limit of 256 levels.
_MAX_DEPTH = 60
_CALLOUT_LABEL = re.compile(r"\b(admonition|callout|caution|important|note|tip|warning)\b")
_PHRASING_TAGS = ("a", "b", "button", "em", "i", "label", "output", "span", "strong", "time")


def select_main_content(
    root: Any, blocks: list[StyledBlock]
) -> tuple[list[StyledBlock], str | None]:
    """Return the blocks from the first to the last one that trafilatura extracts, and the title.

    trafilatura's output has lost the markup that gives a block its type, so it serves only as a
    filter. Body text that it omits inside that range becomes BOILERPLATE.

    Args:
        root: The page, which is modified.
        blocks: All blocks of the page.
    """
    _flatten_deep_elements(root)
    _protect_phrases(root)
    _protect_callouts(root)
    page: Any = trafilatura.bare_extraction(
        root,
        include_comments=False,
        with_metadata=True,
        date_extraction_params={"extensive_search": False},
    )
    if not page:
        return [], None
    for element in page.body.iter(*_TRAFILATURA_TAGS):
        element.tag = _TRAFILATURA_TAGS[element.tag]
    extracted = extract_blocks(page.body)
    main_blocks = _match_blocks(blocks, extracted)
    # The text can also come from the page's JSON metadata.
    if 2 * _count_characters(main_blocks) <= _count_characters(extracted):
        return extracted, page.title
    return main_blocks, page.title


def _count_characters(blocks: list[StyledBlock]) -> int:
    return sum(len(block.text) for block in blocks)


def _match_blocks(blocks: list[StyledBlock], extracted: list[StyledBlock]) -> list[StyledBlock]:
    keys = [block.text.replace(" ", "") for block in blocks]
    extracted_keys = [block.text.replace(" ", "") for block in extracted]
    probe_counts = _count_matching_probes(keys, "".join(extracted_keys))
    key_set = set(extracted_keys)
    is_extracted = [bool(n) or key in key_set for n, key in zip(probe_counts, keys, strict=True)]
    # A short text, such as "Home", can also occur in a menu, and a teaser repeats a long one.
    occurrences = defaultdict(list)
    for index, key in enumerate(keys):
        is_long = len(key) >= _PROBE_LENGTH
        if probe_counts[index] > is_long or (is_long and key in key_set):
            occurrences[key].append(index)
    if not occurrences:
        return []
    end = max(indices[0] for indices in occurrences.values()) + 1
    start = min(end - 1, *(indices[-1] for indices in occurrences.values()))
    while start and is_extracted[start - 1]:
        start -= 1
    while end < len(blocks) and (is_extracted[end] or blocks[end].type in _NOTE_TYPES):
        end += 1
    # trafilatura also omits sentences that stand between the paragraphs of one container.
    containers = {
        block.container
        for block, is_kept in zip(blocks, is_extracted, strict=True)
        if is_kept and _is_sentence(block)
    }
    is_before_content = False
    for index in reversed(range(start, end)):
        block = blocks[index]
        if is_extracted[index] or (block.container in containers and _is_sentence(block)):
            is_before_content = True
        elif block.type == BlockType.HEADING and not is_before_content:
            block.type = BlockType.BOILERPLATE
        elif block.type in BODY_TYPES and not block.is_contents_link:
            is_before_content = False
            block.type = BlockType.TABLE_CELL if block.cell else BlockType.BOILERPLATE
    return blocks[start:end]


def _is_sentence(block: StyledBlock) -> bool:
    return block.type in BODY_TYPES and has_sentence_end(block.text) and not block.is_link


def _count_matching_probes(keys: list[str], extracted_text: str) -> list[int]:
    """For each key, how many of its start and its end are in `extracted_text`.

    The probes of a short key extend into its neighbors.
    """
    text = "".join(keys)
    probes = [
        (text[start : start + _PROBE_LENGTH], text[max(end - _PROBE_LENGTH, 0) : end])
        for start, end in pairwise(accumulate(map(len, keys), initial=0))
    ]
    windows = (
        extracted_text[index : index + _PROBE_LENGTH]
        for index in range(len(extracted_text) - _PROBE_LENGTH + 1)
    )
    found = {probe for pair in probes for probe in pair}.intersection(windows)
    return [(first in found) + (last in found) for first, last in probes]


def _flatten_deep_elements(root: Any) -> None:
    """Replace each subtree that is too deep, as unclosed tags make it, by its blocks."""
    deep_elements: dict[Any, None] = {}
    ancestors: list[Any] = []
    for event, element in etree.iterwalk(root, events=("start", "end")):
        if event == "end":
            ancestors.pop()
            continue
        ancestors.append(element)
        if len(ancestors) > 2 * _MAX_DEPTH:
            deep_elements[ancestors[_MAX_DEPTH]] = None
    for element in deep_elements:
        etree.strip_elements(element, "script", "style", "nav", "template", with_tail=False)
        blocks = extract_blocks(element)
        element.clear(keep_tail=True)
        element.tag = "div"
        for block in blocks:
            etree.SubElement(
                element, "h2" if block.type == BlockType.HEADING else "p"
            ).text = block.text


def _protect_phrases(root: Any) -> None:
    """Keep trafilatura from deleting words inside a sentence for their tag or class.

    It treats <time>, or a class such as "author", as boilerplate wherever it occurs.
    """
    for parent in root.iter():
        texts = [parent.text, *(child.tail for child in parent)]
        if not any(character.isalpha() for text in texts if text for character in text):
            continue
        for child in parent.iterchildren(*_PHRASING_TAGS):
            if next(child.iter(*BLOCK_TAGS), None) is not None:
                continue
            for element in child.iter(*_PHRASING_TAGS):
                for name in ("aria-hidden", "class", "id"):
                    element.attrib.pop(name, None)
                # An empty link, such as an emptied footnote mark, discards a short paragraph.
                if element.tag != "a" or not element.text_content().strip():
                    element.tag = "span"


def _protect_callouts(root: Any) -> None:
    """Keep notes and quotations, which trafilatura deletes with every <aside> and <figure>."""
    for element in root.iter("aside", "figure"):
        labels = f"{element.get('class', '')} {element.get('role', '')}"
        if _CALLOUT_LABEL.search(labels) or element.find("blockquote") is not None:
            element.tag = "div"
            element.attrib.clear()
