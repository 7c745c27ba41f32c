"""Reader for EML and mbox: each message of a thread once, in date order."""

import codecs
import mailbox
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from ...errors import SummarizerError, prefix_errors
from ...text.blocks import Block, BlockType
from ...text.structure.mail import get_span_text, split_message
from ...text.structured_text import StructuredText
from ...text.wrapping import UNSPACED_CHARACTER
from ..encoding import decode
from .mail_message import Mail, parse_message

_MAX_MESSAGE_COUNT = 20_000
_MAX_TEXT_LENGTH = 20_000_000
# `mailbox` starts a message at every "From " line, also at one that its writer did not escape.
_UNESCAPED_FROM = re.compile(rb"^From (?![^\n]{0,200}\d:\d\d[^\n]{0,50}\n[!-9;-~]+:)", re.MULTILINE)
_ESCAPED_FROM = re.compile(rb"^>(>*From )", re.MULTILINE)
_REPLY_PREFIXES = re.compile(
    r"^(?:(?:\[[^\]]*\] ?)?(?:re|fwd?|aw|wg|sv|vs|vb|tr|rv|res|enc|antw|odp|ynt|回复|答复|转发)"
    r"(?:\[\d+\])? ?[:：] ?)+",
    re.IGNORECASE,
)
_SUBJECT_TAG = re.compile(r"^\[[^\]]*\] ?")
# A mail client adds the target after a link that it quotes.
_LINK_TARGET = re.compile(r"<(?:https?|mailto|tel):[^<>\s]*>")
_WORD = re.compile(rf"{UNSPACED_CHARACTER}|(?:(?!{UNSPACED_CHARACTER})[^\W_])+")
_NGRAM_SIZE = 5


def parse(data: bytes, encoding: str | None) -> StructuredText:
    """Extract the messages of a file, with their senders and subjects.

    Args:
        data: The content of an EML or mbox file.
        encoding: The name of a Python codec, which overrides the declared charsets.
    """
    if data.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data, encoding = decode(data).encode(), encoding and "utf-8"
    data = data.lstrip()
    if b"\n" not in data:
        data = data.replace(b"\r", b"\n")
    is_mbox = data.startswith(b"From ")
    mails = _parse_mbox(data, encoding) if is_mbox else [parse_message(data, encoding)]
    if sum(len(mail.body) for mail in mails) > _MAX_TEXT_LENGTH:
        raise SummarizerError(
            f"the messages exceed the limit of {_MAX_TEXT_LENGTH:,} characters; split the file"
        )
    threads: dict[str, list[Mail]] = defaultdict(list)
    for mail in _sort_by_date(dict.fromkeys(mails)):
        subject = _REPLY_PREFIXES.sub("", mail.subject)
        threads[_SUBJECT_TAG.sub("", subject).casefold()].append(mail._replace(subject=subject))
    blocks = []
    for thread in threads.values():
        subject, thread_blocks = thread[0].subject, list(_iter_thread_blocks(thread))
        if len(threads) == 1:
            # A title would replace a paragraph with the same text, and lose its sender.
            is_repeated = any(block.text == subject for block in thread_blocks)
            document = StructuredText.from_blocks(thread_blocks, None if is_repeated else subject)
            document.headline = subject or None
            return document
        if thread_blocks:
            blocks += [Block(subject or "(no subject)", BlockType.HEADING, 1), *thread_blocks]
    return StructuredText.from_blocks(blocks)


def _parse_mbox(data: bytes, encoding: str | None) -> list[Mail]:
    data = _UNESCAPED_FROM.sub(b">From ", data)
    if data.count(b"\nFrom ") >= _MAX_MESSAGE_COUNT:
        raise SummarizerError(
            f"the mailbox exceeds the limit of {_MAX_MESSAGE_COUNT:,} messages; split it"
        )
    if not data.startswith(b"From "):
        raise SummarizerError('line 1 is not an mbox "From " line above a message header')
    mails = []
    with TemporaryDirectory() as directory:  # `mailbox` reads only from a path
        (path := Path(directory, "mbox")).write_bytes(data)
        with closing(mailbox.mbox(path)) as messages:
            for number, key in enumerate(messages.iterkeys(), 1):
                with prefix_errors(f"message {number}"):
                    content = _ESCAPED_FROM.sub(rb"\1", messages.get_bytes(key))
                    mails.append(parse_message(content, encoding))
    return mails


def _sort_by_date(mails: Iterable[Mail]) -> list[Mail]:
    """Sort stably. A message without a date stays after its predecessor in the file."""
    date, dates = datetime.min.replace(tzinfo=UTC), {}
    for mail in mails:
        date = dates[mail] = mail.date or date
    return sorted(dates, key=dates.__getitem__)


def _iter_thread_blocks(mails: Sequence[Mail]) -> Iterator[Block]:
    """Yield each message, after the quoted messages that are nowhere else in the thread."""
    splits = [_split_mail(mail) for mail in mails]
    # The n-grams of quoted paragraphs that no message of the output contains yet.
    missing_ngrams = {
        ngram
        for _, quoted_messages in splits
        for message in quoted_messages
        for block in message
        for ngram in _get_paragraph_ngrams(block)
    }
    for new_message, _ in splits:
        missing_ngrams.difference_update(_iter_message_ngrams(new_message))
    for new_message, quoted_messages in splits:
        messages = []
        for message in quoted_messages:
            messages.append(
                [
                    block
                    for block in message
                    if not missing_ngrams.isdisjoint(_get_paragraph_ngrams(block))
                ]
            )
            missing_ngrams.difference_update(_iter_message_ngrams(messages[-1]))
        for message in (*messages, new_message):
            for index, block in enumerate(message):
                yield block._replace(starts_message=index == 0)


def _split_mail(mail: Mail) -> tuple[list[Block], list[list[Block]]]:
    """Return the blocks of the new message, and the body of each quoted one, oldest first."""
    messages: dict[int, list[Block]] = defaultdict(list)
    for span in split_message(mail.body):
        text = get_span_text(mail.body, span)
        if span.message_index == 0:
            messages[0].append(Block(text, span.type, speaker=span.sender or mail.sender))
        elif span.type == BlockType.QUOTATION:
            messages[span.message_index].append(Block(text, span.type, speaker=span.sender))
    return messages.pop(0, []), list(reversed(messages.values()))


def _get_paragraph_ngrams(block: Block) -> list[tuple[str, ...]]:
    """Return the word n-grams of `block`, or all its words as one if it is shorter."""
    words = _split_words(block.text)
    return list(_iter_ngrams(words, min(len(words), _NGRAM_SIZE)))


def _iter_message_ngrams(blocks: Sequence[Block]) -> Iterator[tuple[str, ...]]:
    words = _split_words(" ".join(block.text for block in blocks))
    for size in range(1, _NGRAM_SIZE + 1):
        yield from _iter_ngrams(words, size)


def _split_words(text: str) -> list[str]:
    return _WORD.findall(_LINK_TARGET.sub("", text).casefold())


def _iter_ngrams(words: list[str], size: int) -> Iterator[tuple[str, ...]]:
    return zip(*(words[offset:] for offset in range(size)), strict=False)
