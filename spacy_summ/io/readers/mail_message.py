"""Decoding of one MIME message to its header values and a plain-text body."""

import codecs
import email
import email.policy
import email.utils
import quopri
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from email.message import Message
from typing import NamedTuple

from lxml import etree

from ...errors import SummarizerError
from ...text.blocks import BlockType
from ...text.structure.mail_patterns import HEADER_FIELD
from ..encoding import decode, detect_encoding, get_declared_encoding
from .html_blocks import extract_blocks
from .markup import parse_html

_MAX_HEADER_LENGTH = 2000
# Noncharacters, which mark the structure of an HTML part while its blocks are extracted.
_QUOTE_START, _QUOTE_END, _LINE_BREAK = "\ufdd0", "\ufdd1", "\ufdd2"
# A deeper quotation gets this many marks, so that the text stays linear in the input.
_MAX_QUOTE_DEPTH = 100


class Mail(NamedTuple):
    """A decoded message."""

    sender: str | None
    subject: str
    date: datetime | None
    #: Plain text, in which ">" marks the quoted lines.
    body: str


def parse_message(data: bytes, encoding: str | None) -> Mail:
    """Decode a message, without its attachments.

    Args:
        data: The header and the body.
        encoding: The name of a Python codec, which overrides the declared charsets.
    """
    try:
        message = email.message_from_bytes(data)
        if not any(name in message for name in ("From", "Subject", "Date", "Content-Type")):
            raise SummarizerError("the mail header is missing; name the file .txt to read it")
        return _decode_message(message, encoding)
    except RecursionError:
        raise SummarizerError("the MIME parts or header comments are nested too deeply") from None


def _decode_message(message: Message, encoding: str | None) -> Mail:
    headers = {name.lower(): value[:_MAX_HEADER_LENGTH] for name, value in message.raw_items()}
    body = "\n\n".join(_iter_texts(message, encoding))
    sender, subject = (
        _decode_raw_value(headers.get(name, ""), encoding, _get_charset(message))
        for name in ("from", "subject")
    )
    # A list archive writes "ida at example.org (Ida Holm)".
    name, address = email.utils.parseaddr(re.sub(r"^(\S+) at (?=\S+ \()", r"\1@", sender))
    if "@" not in address:  # a bare name, or an unquoted comma in the name
        name = sender.partition("<")[0]
    try:
        date = email.utils.parsedate_to_datetime(headers.get("date", ""))
        date = date.replace(tzinfo=date.tzinfo or UTC)
    except ValueError, OverflowError:
        date = None
    return Mail(_decode_words(name) or address or None, _decode_words(subject), date, body)


def _decode_raw_value(value: str, encoding: str | None, body_charset: str | None) -> str:
    """Unfold a header value, and decode its bytes as UTF-8 (RFC 6532) or else as the body's."""
    data = value.encode("ascii", "surrogateescape")
    if not encoding and detect_encoding(data) != "utf-8-sig":
        encoding = body_charset
    return " ".join(decode(data, encoding).split())


def _decode_words(value: str) -> str:
    """Decode the RFC 2047 encoded words in a header value."""
    return " ".join(email.policy.default.header_factory("subject", value).split())


def _get_charset(part: Message) -> str | None:
    """Return the declared codec. An ASCII label is a default that says nothing of other bytes."""
    label = part.get_content_charset()
    if label in (None, "us-ascii", "ascii"):
        return None
    encoding = get_declared_encoding(b"", label, False)
    return None if encoding and codecs.lookup(encoding).name.startswith("utf-16") else encoding


def _iter_texts(part: Message, encoding: str | None) -> Iterator[str]:
    """Yield the text of each part that a mail client shows inline."""
    content_type = part.get_content_type()
    if content_type in ("multipart/encrypted", "application/pkcs7-mime"):
        raise SummarizerError("the message is encrypted or in an S/MIME envelope; save its text")
    if part.get_content_disposition() == "attachment":
        return
    payload = part.get_payload() if part.is_multipart() else []
    children = [child for child in payload if isinstance(child, Message)]
    if content_type == "multipart/alternative" and children:
        children.sort(key=lambda child: child.get_content_type() != "text/plain")
        texts = ("\n\n".join(_iter_texts(child, encoding)) for child in children)
        yield next(filter(str.strip, texts), "")
    elif content_type == "message/rfc822" and children:
        mail = _decode_message(children[0], encoding)
        yield f"----- Forwarded message -----\nFrom: {mail.sender or ''}\n\n{mail.body}"
    elif part.get_content_maintype() == "multipart":
        if not children:
            raise SummarizerError("the message is damaged or truncated: it has no MIME boundary")
        for child in children:
            yield from _iter_texts(child, encoding)
    elif content_type == "text/html" or (content_type == "text/plain" and not part.get_filename()):
        text = re.sub(r"\r\n?", "\n", decode(_decode_payload(part), encoding or _get_charset(part)))
        if content_type == "text/html":
            yield _convert_html(text)
        elif str(part.get_param("format")).lower() == "flowed":
            yield _unflow_text(text, str(part.get_param("delsp")).lower() == "yes")
        else:
            yield text


def _decode_payload(part: Message) -> bytes:
    """Undo the transfer encoding. RFC 2045 allows padding after a soft line break."""
    is_quoted = str(part["Content-Transfer-Encoding"]).strip().lower() == "quoted-printable"
    if is_quoted:  # `email` would keep a padded soft line break
        del part["Content-Transfer-Encoding"]
    content = part.get_payload(decode=True)
    assert isinstance(content, bytes)
    return quopri.decodestring(re.sub(rb"=[ \t]+\r?\n", b"", content)) if is_quoted else content


def _unflow_text(text: str, deletes_space: bool) -> str:
    """Join the soft line breaks of format=flowed (RFC 3676)."""
    parts, flowed_depth = [], None
    for line in text.split("\n"):
        content = line.lstrip(">")
        depth, content = len(line) - len(content), content.removeprefix(" ")
        if depth != flowed_depth or content == "-- ":
            parts.append(f"\n{'>' * depth} ")
        is_flowed = content.endswith(" ") and content != "-- "
        parts.append(content[:-1] if is_flowed and deletes_space else content)
        flowed_depth = depth if is_flowed else None
    return "".join(parts)


def _convert_html(markup: str) -> str:
    """Return the visible text, with ">" before the lines of each <blockquote>."""
    root = parse_html(markup)
    for element in list(root.iter("blockquote", "br", "pre")):
        if element.tag == "br":
            element.tag, element.text = "span", _LINE_BREAK
            continue
        if element.tag == "pre":
            element.text = "".join(element.itertext()).replace("\n", _LINE_BREAK)
            del element[:]
        else:
            start = etree.Element("p")
            start.text, start.tail, element.text = _QUOTE_START, element.text, None
            element.insert(0, start)
            etree.SubElement(element, "p").text = _QUOTE_END
        element.tag = "div"
    lines: list[str] = []
    depth, follows_field = 0, False
    for block in extract_blocks(root):
        text = block.text
        if text in (_QUOTE_START, _QUOTE_END):
            depth += 1 if text == _QUOTE_START else -1
            continue
        is_field = bool(HEADER_FIELD.match(text))
        if not (is_field and follows_field):  # a header block may have an element for each field
            lines.append("")
        follows_field = is_field
        text = f"- {text}" if block.type == BlockType.LIST_ITEM else text
        prefix = ">" * min(depth, _MAX_QUOTE_DEPTH)
        lines += [prefix + line for line in text.split(_LINE_BREAK)]
    return "\n".join(lines)
