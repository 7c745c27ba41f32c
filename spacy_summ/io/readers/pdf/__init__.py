"""Reader for PDF: infers typed blocks from the position and font of each word."""

import threading
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

from ....errors import SummarizerError
from ....text.structured_text import StructuredText
from ....text.tokenizer import check_text_length
from .assembly import assemble_document
from .extraction import extract_page
from .layout import Bookmark, Page

_MAX_PAGES = 10_000
_MAX_BOOKMARKS = 100_000
_lock = threading.Lock()  # PDFium is not thread-safe


def parse(data: bytes, encoding: str | None) -> StructuredText:
    """Extract the title and the typed blocks of a PDF file.

    Args:
        data: The content of the file.
        encoding: Ignored, since each font declares its own.
    """
    try:
        with _lock, closing(pdfium.PdfDocument(data)) as pdf:
            pages, bookmarks = list(_iter_pages(pdf)), list(_iter_bookmarks(pdf))
            metadata_title = _read_metadata_title(pdf)
    except pdfium.PdfiumError as error:
        if getattr(error, "err_code", None) in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise SummarizerError("the PDF is encrypted; save a copy with no password") from None
        raise SummarizerError("the file is damaged, or not a PDF") from None
    if not (document := assemble_document(pages, bookmarks, metadata_title)):
        raise SummarizerError("the PDF has no text, so it is blank or scanned; run OCR on it first")
    return document


def _iter_pages(pdf: Any) -> Iterator[Page]:
    if len(pdf) > _MAX_PAGES:
        raise SummarizerError(f"the PDF exceeds the limit of {_MAX_PAGES:,} pages; split it")
    character_count = 0
    for page_number, page in enumerate(pdf, 1):
        with closing(page), closing(page.get_textpage()) as text_page:
            character_count += text_page.count_chars()
            check_text_length(character_count)
            yield extract_page(page, text_page, page_number)


def _iter_bookmarks(pdf: Any) -> Iterator[Bookmark]:
    for bookmark in islice(pdf.get_toc(), _MAX_BOOKMARKS):
        destination = bookmark.get_dest()
        if destination and (page_index := destination.get_index()) is not None:
            try:
                yield Bookmark(bookmark.get_title(), bookmark.level + 1, page_index + 1)
            except UnicodeDecodeError:
                continue


def _read_metadata_title(pdf: Any) -> str:
    try:
        return pdf.get_metadata_value("Title")
    except UnicodeDecodeError:
        return ""
