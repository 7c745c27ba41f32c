"""Reader for EPUB 2 and EPUB 3 books."""

import posixpath
import re
from typing import Any

from ...errors import SummarizerError
from ...text.blocks import BlockType
from ...text.structured_text import StructuredText
from ..encoding import decode, get_declared_encoding
from .archive import Archive, open_archive
from .html_blocks import extract_blocks
from .html_roles import get_semantic_type
from .inference.document import build_document
from .inference.styled_block import StyledBlock
from .markup import parse_html

_ENCRYPTION_PATH = "META-INF/encryption.xml"
# An HTML parser reads "<title/>" or "<a/>" as a start tag.
_SELF_CLOSING_TAG = re.compile(r"<(?!br\b)([\w:-]+)(\s[^<>]*)?/>")
# Many books mark their front matter only by its filename.
_FRONT_MATTER_FILENAME = re.compile(
    r"(?i)(.*[\W_\d])?(cover|(half)?title.?page|(un)?copyright(.?page)?|licen[cs]e|colophon|imprint)"
    r"[\W_\d]*\.\w+"
)
_COPYRIGHT_NOTICE = re.compile(r"(?i)all rights reserved|\bISBN\b|©")
_MAX_COPYRIGHT_PAGE_LENGTH = 3000


def parse(data: bytes, encoding: str | None) -> StructuredText:
    """Extract the title and the content documents of a book, in the order of its spine.

    Args:
        data: The content of the file.
        encoding: Ignored, since each content document declares its own.
    """
    with open_archive(data, "EPUB") as archive:
        rootfiles = archive.load_xml("META-INF/container.xml").iter("{*}rootfile")
        package_path = next((element.get("full-path", "") for element in rootfiles), "")
        package = archive.load_xml(package_path)
        items = {item.get("id"): item for item in package.iterfind("{*}manifest/{*}item")}
        spine = [items[item.get("idref")] for item in package.iterfind("{*}spine/{*}itemref")]
        documents = {
            archive.resolve_path(package_path, item.get("href", "")): item
            for item in spine
            if "html" in item.get("media-type", "html")
        }
        _check_drm(archive, list(documents))
        guide_types = {
            archive.resolve_path(package_path, href): get_semantic_type(element.get("type", ""))
            for element in package.iterfind("{*}guide/{*}reference")
            if "#" not in (href := element.get("href", ""))
        }
        labels = _load_chapter_labels(archive, package_path, list(items.values()))
        blocks: list[StyledBlock] = []
        for path, item in documents.items():
            chapter = extract_blocks(_load_html(archive, path), is_chapter=True)
            stated_type = BlockType.CONTENTS if _is_navigation(item) else guide_types.get(path)
            if document_type := _get_document_type(path, chapter, stated_type):
                for block in chapter:
                    block.type = document_type
            elif path in labels:
                _add_heading(chapter, labels[path])
            blocks += chapter
    for block in blocks:
        block.page_index = 0  # a page break in a book has no page number or running line
    return build_document(blocks, package.findtext("{*}metadata//{*}title"))


def _is_navigation(item: Any) -> bool:
    return "nav" in item.get("properties", "").split()


def _get_document_type(
    path: str, blocks: list[StyledBlock], stated_type: BlockType | None
) -> BlockType | None:
    """The type of all blocks of a content document that is not a chapter."""
    texts = [block.text for block in blocks]
    is_short = sum(map(len, texts)) <= _MAX_COPYRIGHT_PAGE_LENGTH
    # The guide can point to the start of a file that also has the chapters.
    if stated_type and (is_short or sum(block.link_ratio for block in blocks) > len(blocks) / 2):
        return stated_type
    notices = {notice.lower() for text in texts for notice in _COPYRIGHT_NOTICE.findall(text)}
    if _FRONT_MATTER_FILENAME.fullmatch(posixpath.basename(path)) or (
        is_short and len(notices) > 1
    ):
        return BlockType.BOILERPLATE
    return None


def _load_chapter_labels(archive: Archive, package_path: str, items: list[Any]) -> dict[str, str]:
    """Return the first label that the table of contents has for each content document."""
    labels: dict[str, str] = {}
    for item in items:
        path = archive.resolve_path(package_path, item.get("href", ""))
        if path not in archive.paths:
            continue
        if _is_navigation(item):
            links = _load_html(archive, path).xpath("(//nav)[1]//a[@href]")
            entries = [(link.get("href"), link.text_content()) for link in links]
        elif item.get("media-type") == "application/x-dtbncx+xml":
            entries = [
                (content.get("src", ""), content.getparent().findtext("{*}navLabel/{*}text", ""))
                for content in archive.load_xml(path).iterfind(".//{*}navPoint/{*}content")
            ]
        else:
            continue
        for href, label in entries:
            labels.setdefault(archive.resolve_path(path, href), " ".join(label.split()))
    return labels


def _add_heading(chapter: list[StyledBlock], label: str) -> None:
    """Start a chapter that has no heading element with `label`, in place of the same text."""
    if not label or not chapter or any(block.type == BlockType.HEADING for block in chapter):
        return
    while chapter and chapter[0].text.casefold() in label.casefold():
        del chapter[0]
    chapter.insert(0, StyledBlock(label, BlockType.HEADING, 1))


def _check_drm(archive: Archive, content_paths: list[str]) -> None:
    """Raise SummarizerError if a content document is encrypted. Obfuscated fonts are no DRM."""
    if _ENCRYPTION_PATH in archive.paths:
        references = archive.load_xml(_ENCRYPTION_PATH).iter("{*}CipherReference")
        paths = {archive.resolve_path("", element.get("URI", "")) for element in references}
        if not paths.isdisjoint(content_paths):
            raise SummarizerError("the book is encrypted with DRM; use a copy without DRM")


def _load_html(archive: Archive, path: str) -> Any:
    data = archive.read_bytes(path)
    markup = decode(data, get_declared_encoding(data, None, is_html=True))
    return parse_html(_SELF_CLOSING_TAG.sub(r"<\1\2></\1>", markup))
