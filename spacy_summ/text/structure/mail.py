"""Splitting of a plain-text email into new text, quoted messages and boilerplate."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple
from unicodedata import east_asian_width

from ..blocks import BlockType
from ..wrapping import UNSPACED_CHARACTER, has_terminator, join_lines
from . import mail_patterns as patterns

_LINE = re.compile(r"^((?: {0,3}>)*)(.*)$", re.MULTILINE)
_LIST_MARKER = re.compile(r"(?:[-*•–]|\d{1,2}[.)])\s+")
_DATE_PREFIX = re.compile(r".*\d\S*(?: (?:[AP]\.?M\b\.?|Uhr|UTC|GMT))*", re.IGNORECASE)
# In columns: a line was wrapped if the next word would have passed the minimum.
_MIN_WRAP_WIDTH, _MAX_WRAP_WIDTH = 60, 100
_MAX_ATTRIBUTION_LENGTH = 250
_MAX_HEADER_LINE_COUNT = 40


class MailSpan(NamedTuple):
    """A paragraph of an email. Its lines after the first still have their ">" marks."""

    start: int
    end: int
    #: PARAGRAPH or LIST_ITEM for new text, QUOTATION for quoted text, or BOILERPLATE.
    type: BlockType
    #: 0 for the new message. Quoted and forwarded messages are numbered from 1, as they appear.
    message_index: int
    #: The sender, if an attribution line or a header block in the text names one.
    sender: str | None


class _Line(NamedTuple):
    start: int
    end: int
    quote_depth: int
    text: str


def split_message(text: str) -> list[MailSpan]:
    """Return the paragraphs of an email in reading order, each with its type and its message.

    Header blocks, attribution lines, greetings, closings, signatures and notices are BOILERPLATE.

    Args:
        text: The decoded body, with or without a header block above it.
    """
    lines = list(_iter_lines(text))
    owners, senders = _assign_lines(lines)
    spans = []
    for (message_index, is_header), group in groupby(
        zip(owners, lines, strict=True), lambda pair: pair[0]
    ):
        paragraphs = _unwrap_lines([line for _, line in group])
        types = [BlockType.BOILERPLATE] * len(paragraphs) if is_header else _get_types(paragraphs)
        for paragraph, block_type in zip(paragraphs, types, strict=True):
            if message_index and block_type != BlockType.BOILERPLATE:
                block_type = BlockType.QUOTATION
            sender = senders[message_index]
            spans.append(MailSpan(*paragraph[:2], block_type, message_index, sender))
    return spans


def get_span_text(text: str, span: MailSpan) -> str:
    """Return the text of `span` on one line, without quote marks and list marker.

    Args:
        text: The argument of `split_message`.
        span: One of its results.
    """
    content = join_lines(line.text for line in _iter_lines(text[span.start : span.end]))
    marker = _LIST_MARKER.match(content)
    return content[marker.end() :] if marker else content


def _iter_lines(text: str) -> Iterator[_Line]:
    for match in _LINE.finditer(text):
        content = match[2].strip()
        start = match.end() - len(match[2].lstrip())
        end = start + len(content)
        # The trailing space distinguishes the standard signature delimiter from a divider.
        is_delimiter = content == "--" and text[end : end + 1] in (" ", "\xa0")
        yield _Line(start, end, match[1].count(">"), "-- " if is_delimiter else content)


def _assign_lines(lines: Sequence[_Line]) -> tuple[list[tuple[int, bool]], list[str | None]]:
    """Return each line's message index and whether it is a header, and each message's sender."""
    owners: list[tuple[int, bool]] = []
    senders: list[str | None] = [None]
    open_messages = {0: 0}  # by quote depth
    is_at_start = True
    while (index := len(owners)) < len(lines):
        depth = lines[index].quote_depth
        line_count, sender = _match_header_block(lines, index)
        is_own_header = is_at_start and not depth and patterns.HEADER_FIELD.match(lines[index].text)
        if not line_count:
            line_count, sender = _match_attribution(lines, index)
        if line_count and is_own_header:
            senders[0] = sender
        elif line_count:
            depth = max(depth, _get_next_depth(lines, index + line_count))
            open_messages = {key: value for key, value in open_messages.items() if key < depth}
        if depth not in open_messages:
            open_messages[depth] = len(senders)
            senders.append(sender)
        owners += [(open_messages[depth], bool(line_count))] * (line_count or 1)
        is_at_start &= not lines[index].text
    return owners, senders


def _get_next_depth(lines: Sequence[_Line], index: int) -> int:
    """Return the quote depth of the first line with text that is at or shortly after `index`."""
    return next((line.quote_depth for line in lines[index : index + 4] if line.text), 0)


def _match_header_block(lines: Sequence[_Line], index: int) -> tuple[int, str | None]:
    """Return the line count and the sender of the separator and header fields at `index`."""
    first = lines[index].text
    has_separator = len(first) < 150 and bool(patterns.QUOTE_SEPARATOR.fullmatch(first))
    if not has_separator and not patterns.HEADER_FIELD.match(first):
        return 0, None
    line_count, field_count, has_date, sender = int(has_separator), 0, False, None
    window = lines[index : index + _MAX_HEADER_LINE_COUNT]
    for offset, line in enumerate(window[line_count:], line_count):
        if field := patterns.HEADER_FIELD.match(line.text):
            if field["sender"]:
                if sender is not None:
                    break
                sender = line.text[field.end() :][:_MAX_ATTRIBUTION_LENGTH]
            has_date |= bool(field["date"])
            line_count, field_count = offset + 1, field_count + 1
        elif not line.text:
            if field_count:
                break
        elif not field_count or offset > line_count + 2:  # not a wrapped list of recipients
            break
    # "From: Oslo", "To: Bergen" and "Date: 2 May" are an itinerary.
    is_header = sender and (
        (field_count > 1 and patterns.ADDRESS.search(sender)) or (field_count > 3 and has_date)
    )
    if not has_separator and not is_header:
        return 0, None
    return line_count, _parse_sender(sender or "")


def _match_attribution(lines: Sequence[_Line], index: int) -> tuple[int, str | None]:
    """Return the line count and the sender of an "On ... wrote:", which may be wrapped."""
    text = ""
    for line_count, line in enumerate(lines[index : index + 3], 1):
        text = f"{text} {line.text}".lstrip()
        if not line.text or len(text) > _MAX_ATTRIBUTION_LENGTH:
            break
        if line.quote_depth != lines[index].quote_depth:
            break
        if not text.endswith((":", "：")):
            # The first line of a wrapped attribution is full, and has the date.
            if len(text) < 25 or not re.search(r"\d{4}|\d:\d\d", text):
                break
            if has_terminator(text) or _match_attribution(lines[index + 1 : index + 2], 0)[0]:
                break
            continue
        has_verb = bool(patterns.ATTRIBUTION_VERB.search(text))
        has_address = bool(patterns.ADDRESS.search(text))
        has_time = bool(patterns.CLOCK_TIME.search(text))
        is_above_quote = _get_next_depth(lines, index + line_count) > line.quote_depth
        has_date = has_time or bool(re.search(r"\d{4}", text))
        if (has_verb and (is_above_quote or has_time or (has_address and has_date))) or (
            has_address and has_date and (is_above_quote or text[:-1].endswith(">"))
        ):
            return line_count, _parse_attribution(text[:-1])
        break
    return 0, None


def _parse_attribution(text: str) -> str | None:
    address = patterns.ADDRESS.search(text)
    for part in patterns.ATTRIBUTION_VERB.split(text[: address.start()] if address else text):
        if name := _parse_sender(_DATE_PREFIX.sub("", part, count=1) if part else ""):
            return name
    return address[0] if address else None


def _parse_sender(text: str) -> str | None:
    """Return the display name in `text`, or else the address."""
    address = patterns.ADDRESS.search(text)
    name = text[: address.start()] if address else text.partition("<")[0]
    name = name.removesuffix("mailto:").strip(" ,<[(\"'*、，")
    return name or (address[0] if address else None)


def _unwrap_lines(lines: Sequence[_Line]) -> list[_Line]:
    """Return a line for each paragraph, by joining the lines that a hard wrap separated."""
    groups: list[list[_Line]] = []
    for index, line in enumerate(lines):
        if index and _is_wrapped(lines[index - 1].text, line.text):
            groups[-1].append(line)
        elif line.text:
            groups.append([line])
    return [
        group[0]._replace(end=group[-1].end, text=" ".join(line.text for line in group))
        for group in groups
    ]


def _is_wrapped(previous: str, text: str) -> bool:
    if not previous or not text or _LIST_MARKER.match(text):
        return False
    is_sentence_end = has_terminator(previous)
    if _is_divider(previous) or _is_divider(text) or _is_greeting(previous):
        return False
    if _is_closing(text) and (is_sentence_end or not text[0].islower()):
        return False
    if len(previous) <= _MAX_WRAP_WIDTH:
        width = sum(1 + (east_asian_width(character) in "WF") for character in previous)
        if width + len(text.split()[0][:20]) >= _MIN_WRAP_WIDTH:
            return not patterns.CLIENT_SIGNATURE.match(text)
    is_complete = is_sentence_end or _is_closing(previous)
    return not is_complete and text[0].islower() and not patterns.CONTACT_DETAIL.match(text)


def _get_types(paragraphs: Sequence[_Line]) -> list[BlockType]:
    """Return the types of consecutive paragraphs of one message."""
    types = []
    has_body = is_signature = is_delimited = False
    signature_start = _find_unmarked_signature(paragraphs)
    for index, (*_, text) in enumerate(paragraphs):
        is_list_item = bool(_LIST_MARKER.match(text))
        is_notice, is_closing = _is_notice(text, is_signature), _is_closing(text)
        if patterns.POSTSCRIPT.match(text) and len(text.split()) > 3:
            is_signature = is_delimited = False
        elif text == "-- ":
            is_delimited = True
        elif has_body and (text == "--" or is_closing or index >= signature_start):
            is_signature = True
        elif not is_notice and (is_list_item or text.endswith(":") or _is_prose(text)):
            is_signature = False
        if (
            is_signature
            or is_delimited
            or is_notice
            or is_closing
            or _is_divider(text)
            or (not has_body and _is_greeting(text))
        ):
            types.append(BlockType.BOILERPLATE)
        else:
            has_body = True
            types.append(BlockType.LIST_ITEM if is_list_item else BlockType.PARAGRAPH)
    return types


def _find_unmarked_signature(paragraphs: Sequence[_Line]) -> int:
    """Return the index of a final name, with or without contact details, that has no closing."""
    texts = [paragraph.text for paragraph in paragraphs]
    end = len(texts)
    while end and (_is_notice(texts[end - 1], True) or _is_divider(texts[end - 1])):
        end -= 1
    start = end
    while start and not has_terminator(texts[start - 1]):
        start -= 1
    has_contact = any(patterns.CONTACT_DETAIL.search(text) for text in texts[start:end])
    has_only_names = end - start <= 3 and all(map(_is_name, texts[start:end]))
    is_signature = start < end and (has_contact or has_only_names) and _is_name(texts[start])
    return start if is_signature and end - start <= 10 else len(texts)


def _is_name(text: str) -> bool:
    words = text.lstrip("-–—~/ ").split(maxsplit=4)
    return len(words) <= 4 and all(
        word[0].isupper() and re.fullmatch(r"[^\W\d][\w.,'’-]*", word) for word in words
    )


def _is_divider(text: str) -> bool:
    return not any(character.isalnum() for character in text)


def _is_prose(text: str) -> bool:
    words = text.split()
    if re.search(UNSPACED_CHARACTER, text):
        return text.endswith(("。", "！", "？"))
    is_lowercase = sum(word[0].islower() for word in words) > len(words) / 2
    return is_lowercase and len(words) >= (3 if has_terminator(text) else 10)


def _is_greeting(text: str) -> bool:
    if len(text) > 60:
        return False
    if not (match := patterns.GREETING.match(text)):
        return text.endswith(("様", "さん", "各位")) or (text[-1] == "," and _is_name(text))
    addressee = text[match.end() :].strip(" ,.!:，！")
    lowercase_count = sum(word.islower() for word in addressee.split())
    has_clause = "," in addressee and lowercase_count > 0
    return not has_clause and lowercase_count <= (2 if text.endswith((",", ":")) else 1)


def _is_closing(text: str) -> bool:
    match = patterns.CLOSING.match(text)
    return bool(match and _is_name(text[match.end() :].rstrip("!")))


def _is_notice(text: str, is_in_signature: bool) -> bool:
    if patterns.NOTICE.search(text) or patterns.CLIENT_SIGNATURE.match(text):
        return True
    cues = (patterns.SELF_REFERENCE, patterns.SECRECY, patterns.RECIPIENT)
    return sum(bool(cue.search(text)) for cue in cues) >= (2 if is_in_signature else 3)
