"""Detection of character encodings, and strict decoding."""

import codecs
import re

import chardet
from w3lib.encoding import html_body_declared_encoding, read_bom, resolve_encoding

from ..errors import SummarizerError

# An accented letter or an apostrophe in UTF-8, inside a Latin word. Legacy text does not have it.
_UTF8_INSIDE_WORD = re.compile(rb"[A-Za-z](?:[\xc3-\xc5][\x80-\xbf]|\xe2\x80\x99){1,3}[a-z]")
_PLAIN_ASCII = b"\t\n\r" + bytes(range(32, 127))
_ISO_2022_ESCAPE = b"\x1b$"


def detect_encoding(data: bytes) -> str:
    """Return the name of the Python codec for `data`.

    Damaged UTF-8 gives "utf-8-sig", as ASCII and intact UTF-8 do, so that strict decoding fails
    at the invalid byte. A legacy codec would accept it and garble every other character.

    Args:
        data: The content of a file, or a sample of it.

    Raises:
        SummarizerError: If `data` is binary.
    """
    if _is_utf8(data):
        return "utf-8-sig"
    # chardet scores only the start of its input, so leading ASCII lines would hide the evidence.
    prefix_length = len(data) - len(data.lstrip(_PLAIN_ASCII))
    sample = data[data.rfind(b"\n", 0, prefix_length) + 1 :]
    result = chardet.detect(sample, max_bytes=len(sample), prefer_superset=True, compat_names=False)
    encoding = result["encoding"]
    if encoding is None:
        raise SummarizerError("the file is binary; save it as text, Markdown, HTML, PDF or DOCX")
    return encoding


def decode(data: bytes, encoding: str | None = None) -> str:
    """Decode `data` without replacing any character, and drop its byte order mark.

    Args:
        data: The content of a file.
        encoding: The name of a Python codec. By default it is detected.

    Raises:
        SummarizerError: If `encoding` is unknown, or `data` is binary or invalid in the encoding.
    """
    encoding = validate_encoding(encoding) if encoding else detect_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line_number = error.object[: error.start].decode(encoding, "replace").count("\n") + 1
        raise SummarizerError(
            f"line {line_number} is not valid {encoding.removesuffix('-sig').upper()}"
            f" (byte 0x{error.object[error.start]:02X}); repair it, or name the file's encoding"
            " with --encoding (encoding= in Python)"
        ) from None
    if (nul_index := text.find("\0")) >= 0:
        line_number = text.count("\n", 0, nul_index) + 1
        raise SummarizerError(f"line {line_number} has a NUL byte; the file is binary or damaged")
    return text.removeprefix("\ufeff")


def get_declared_encoding(data: bytes, http_charset: str | None, is_html: bool) -> str | None:
    """Return the codec for the label that a server or a page declares, by the WHATWG mapping.

    Args:
        data: The content. A byte order mark overrides every label, and gives None.
        http_charset: The charset parameter of the Content-Type header.
        is_html: Whether to look for a label in `data` if `http_charset` has none.
    """
    if read_bom(data)[0]:
        return None
    encoding = resolve_encoding(http_charset) if http_charset else None
    encoding = encoding or (html_body_declared_encoding(data) if is_html else None)
    return "gb18030" if encoding == "gbk" else encoding  # the standard gives them one decoder


def validate_encoding(encoding: str) -> str:
    """Return the canonical name of a text codec.

    Args:
        encoding: A name or an alias of a Python codec.

    Raises:
        SummarizerError: If there is no such text codec.
    """
    try:
        "a".encode(encoding)  # also rejects binary codecs, such as base64
    except LookupError, ValueError:
        raise SummarizerError(
            f"unknown encoding {encoding!r}; use a Python codec name, such as utf-8 or cp1252"
        ) from None
    return codecs.lookup(encoding).name


def _is_utf8(data: bytes) -> bool:
    """Whether `data` is UTF-8, possibly with invalid bytes or lines in another encoding."""
    if b"\0" in data or data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return False
    if data.isascii():
        return _ISO_2022_ESCAPE not in data
    valid_text = data.decode(errors="ignore")
    multibyte_count = len(valid_text) - len(valid_text.encode("ascii", "ignore"))
    error_count = len(data.decode(errors="replace")) - len(valid_text)
    return multibyte_count >= error_count or bool(_UTF8_INSIDE_WORD.search(data))
