"""The blocks of a plain string that is an email or a thread."""

import re

from ..blocks import BlockSpan, BlockType
from .mail import get_span_text, split_message

_MAIL_MARK = re.compile(r"\w@\w|^ {0,3}>|^From:|^-{2,} ?\w", re.MULTILINE)
# In characters. A text whose first sender is named later only quotes a message.
_MAX_SENDER_OFFSET = 10_000


def find_mail_blocks(text: str) -> list[BlockSpan]:
    """Return the blocks of `text` if a header or an attribution line names a sender.

    A quoted paragraph is body text only if it has no ">" marks and is nowhere else in `text`.
    """
    if not _MAIL_MARK.search(text, 0, _MAX_SENDER_OFFSET):
        return []
    spans = split_message(text)
    if not any(span.sender and span.start < _MAX_SENDER_OFFSET for span in spans):
        return []
    blocks = []
    seen_texts, seen_messages = set[str](), {0}
    for span in spans:
        block_type, content = span.type, get_span_text(text, span)
        has_marks = text[max(span.start - 8, 0) : span.start].rstrip(" ").endswith(">")
        if block_type == BlockType.QUOTATION and (has_marks or content in seen_texts):
            block_type = BlockType.BOILERPLATE
        starts_message = not has_marks and span.message_index not in seen_messages
        blocks.append(
            BlockSpan(*span[:2], block_type, speaker=span.sender, starts_message=starts_message)
        )
        seen_texts.add(content)
        seen_messages.add(span.message_index)
    return blocks
