"""Identification of ZIP-based formats, and of the file types that no reader supports."""

import io
import zipfile
from contextlib import suppress

import chardet

from ..errors import SummarizerError
from .readers.archive import CORRUPT_FILE_ERRORS

_SAMPLE_SIZE = 8192
_ZIP_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")
_ZIP_FORMATS = {"word/": "docx", "ppt/": "pptx", "META-INF/container.xml": "epub"}
_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_OUTLOOK_STREAM_PREFIX = "__substg1.0_".encode("utf-16-le")
_OPENDOCUMENT_PREFIX = "application/vnd.oasis.opendocument."
_SPREADSHEET_ADVICE = "save it as CSV, which the command batch reads"
_DEFAULT_ADVICE = "convert it to text, Markdown, HTML, PDF, DOCX, PPTX or EPUB"
# Formats that consist of text, which would otherwise be summarized as their source code.
_TEXT_SIGNATURES = {
    b"{\\rtf": "RTF; save it as DOCX or plain text",
    b"%!PS": "PostScript; convert it to PDF",
    b"<svg": "an image (SVG); export its text",
}
_OPENDOCUMENT_DESCRIPTIONS = {
    "text": "an OpenDocument text (ODT); save it as DOCX",
    "presentation": "an OpenDocument presentation (ODP); save it as PPTX",
    "spreadsheet": f"an OpenDocument spreadsheet (ODS); {_SPREADSHEET_ADVICE}",
}
# The first key that occurs in a media type applies.
_MEDIA_DESCRIPTIONS = {
    ("image/",): "an image ({}); run OCR on it first",
    ("audio/",): "audio ({}); transcribe it first",
    ("video/",): "a video ({}); transcribe it first",
    ("font/",): "a font ({}), which has no text",
    ("exec", "elf", "mach", "wasm", "java"): "an executable ({}), which has no text",
    ("zip", "tar", "rar", "7z", "xz", "zstd"): "an archive ({}); extract its files first",
}


def detect_zip_format(data: bytes) -> str | None:
    """Return "docx", "pptx" or "epub" by the members of `data`, or None if it is no ZIP file.

    Raises:
        SummarizerError: If `data` is a damaged ZIP file, or one of another type.
    """
    if not data.startswith(_ZIP_SIGNATURES):
        return None
    names, media_type = None, ""
    with suppress(*CORRUPT_FILE_ERRORS), zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = archive.namelist()
        with archive.open("mimetype") as member:
            media_type = member.read(100).decode().strip()
    if names is None:
        raise SummarizerError("the file is a damaged or truncated DOCX, PPTX, EPUB or ZIP file")
    for prefix, file_format in _ZIP_FORMATS.items():
        if any(name.startswith(prefix) for name in names):
            return file_format
    if media_type.startswith(_OPENDOCUMENT_PREFIX):
        description = _OPENDOCUMENT_DESCRIPTIONS.get(
            media_type.removeprefix(_OPENDOCUMENT_PREFIX), "an OpenDocument file; save it as PDF"
        )
    elif any(name.startswith("xl/") for name in names):
        description = "an Excel workbook (XLSX); summarize its rows with the command batch"
    elif "Index/Document.iwa" in names:
        description = "a Pages, Keynote or Numbers file; export it as DOCX, PPTX or PDF"
    else:
        description = "a ZIP archive; extract its files first"
    raise SummarizerError(f"the file is {description}")


def check_supported(data: bytes) -> None:
    """Raise SummarizerError with the type's name if `data` has an unsupported signature."""
    if description := _describe_unsupported_type(data):
        raise SummarizerError(f"the file is {description}")


def _describe_unsupported_type(data: bytes) -> str | None:
    if data.startswith(_OLE_SIGNATURE):
        if _OUTLOOK_STREAM_PREFIX in data:
            return "an Outlook message (MSG); save it as EML or plain text"
        return "encrypted or legacy Office (DOC, PPT, XLS); save it as unencrypted DOCX or PPTX"
    sample = data[:_SAMPLE_SIZE]
    content = sample.partition(b"?>")[2] if sample.startswith(b"<?xml") else sample
    for signature, description in _TEXT_SIGNATURES.items():
        if content.lstrip().startswith(signature):
            return description
    # A text can start with a short signature, such as "BM" or "MZ", but it has no NUL byte.
    if b"\0" not in sample or (result := chardet.detect(sample))["encoding"]:
        return None
    media_type = result["mime_type"] or "application/octet-stream"
    for keys, description in _MEDIA_DESCRIPTIONS.items():
        if any(key in media_type for key in keys):
            return description.format(media_type)
    if media_type in ("application/octet-stream", "application/pdf"):
        return None
    return f"of the unsupported type {media_type}; {_DEFAULT_ADVICE}"
