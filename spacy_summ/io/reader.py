"""Format detection and dispatch to the readers."""

import io
import re
import sys
from importlib import import_module
from os import PathLike, fspath
from pathlib import Path, PurePath

from ..errors import SummarizerError, prefix_errors, require_extra
from ..text.structured_text import StructuredText
from ..text.tokenizer import check_text_length
from .encoding import decode, get_declared_encoding, validate_encoding
from .file_types import check_supported, detect_zip_format

MAX_BYTES = 200_000_000

_READERS = {
    **dict.fromkeys([".md", ".markdown"], "markdown"),
    **dict.fromkeys([".html", ".htm", ".xhtml"], "html"),
    **dict.fromkeys([".vtt", ".srt"], "subtitles"),
    **dict.fromkeys([".eml", ".mbox"], "mail"),
    ".pdf": "pdf",
    ".docx": "docx",
    ".pptx": "pptx",
    ".epub": "epub",
}
# A signature takes precedence over the extension, which standard input lacks.
_SIGNATURES = {
    "pdf": re.compile(rb"\s*%PDF-"),
    "html": re.compile(rb"(\xef\xbb\xbf)?\s*<(!doctype html|html)", re.IGNORECASE),
    "subtitles": re.compile(
        rb"(\xef\xbb\xbf)?\s*+(WEBVTT(\s|$)|\d++\s++\d+:\d+:\d+[,.]\d+ *--> *\d)"
    ),
    # An optional mbox "From " line, then header fields with a sender's address and a second field.
    "mail": re.compile(
        rb"(\xef\xbb\xbf)?(From [^\n]{0,200}\d:\d\d.*\n)?"
        rb"(?=%(fields)bFrom:(.{0,998}\n[ \t])?.{0,998}(@| at \S+ \())"
        rb"%(fields)b(Date|Subject|Message-ID|MIME-Version):"
        % {b"fields": rb"([\w-]++:.*+\n([ \t].*+\n)*+){0,200}?"},
        re.IGNORECASE,
    ),
}


def read(
    source: str | PathLike[str], encoding: str | None = None, *, timeout: float = 30
) -> StructuredText:
    """Read plain text, Markdown, HTML, PDF, DOCX, PPTX, EPUB, WebVTT, SRT, EML or mbox.

    Args:
        source: A path, an http(s) URL, or "-" for standard input.
        encoding: The name of a Python codec. By default it is the declared or detected encoding.
        timeout: The total time allowed for a download, in seconds.

    Returns:
        A `str` that also has `headline` and `headings`.

    Raises:
        SummarizerError: If the source is missing, empty, damaged or over a limit.
    """
    name = fspath(source)
    with prefix_errors(name):
        if re.match("https?://", name, re.IGNORECASE):
            from .http import fetch_url

            data, filename, http_charset = fetch_url(name, timeout, MAX_BYTES)
            return parse(data, filename, encoding, http_charset)
        if source != "-" and Path(name).is_dir():
            raise SummarizerError("the path is a directory; name a file, or use the command batch")
        with sys.stdin.buffer if source == "-" else open(name, "rb") as file:
            if file.seekable() and file.seek(0, io.SEEK_END):
                _check_size(file.tell())
                file.seek(0)
            return parse(file.read(MAX_BYTES + 1), name, encoding)


def parse(
    data: bytes, name: str, encoding: str | None = None, http_charset: str | None = None
) -> StructuredText:
    """Extract the text from the content of a file.

    Args:
        data: The content.
        name: The filename, of which only the extension is used.
        encoding: The name of a Python codec, which overrides any declared encoding.
        http_charset: The charset parameter of the Content-Type header, for a download.
    """
    _check_size(len(data))
    formats = (
        file_format for file_format, signature in _SIGNATURES.items() if signature.match(data)
    )
    file_format = detect_zip_format(data) or next(formats, None)
    if not file_format:
        check_supported(data)
        file_format = _READERS.get(PurePath(name).suffix.lower())
    if encoding:
        validate_encoding(encoding)
    else:
        encoding = get_declared_encoding(data, http_charset, file_format == "html")
    if file_format and data:
        with require_extra("files", f"reading {file_format.upper()}"):
            reader = import_module(f".readers.{file_format}", __package__)
        document = reader.parse(data, encoding)
    else:
        document = StructuredText(decode(data, encoding))
    if not document or document.isspace():
        raise SummarizerError("the text is empty")
    check_text_length(len(document))
    return document


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise SummarizerError(f"the file exceeds the limit of {MAX_BYTES // 10**6} MB; split it")
