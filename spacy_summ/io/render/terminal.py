"""Terminal rendering of input text, with control characters removed."""

import re
from collections.abc import Iterable, Iterator

from .highlighted_text import HighlightedText

_CONTROL_CHARACTER = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_SELECTED, _FAINT, _UNDERLINED = "30;103", "2", "4"


def sanitize_control_characters(text: str) -> str:
    """Replace the control characters of `text`, except tab and newline."""
    return _CONTROL_CHARACTER.sub(lambda match: " " if match[0].isspace() else "\ufffd", text)


def format_outline(outline: Iterable[tuple[str | None, str]]) -> str:
    """Return each text of `outline` under its heading, with a blank line between them."""
    parts = (f"{heading}\n{text}" if heading else text for heading, text in outline)
    return sanitize_control_characters("\n\n".join(parts))


def to_ansi(highlighted_text: HighlightedText) -> str:
    """Return the text with the selection on yellow, keyphrases underlined, low salience faint."""
    return "".join(_iter_styled_text(highlighted_text)).strip()


def _iter_styled_text(highlighted_text: HighlightedText) -> Iterator[str]:
    for gap, sentence, quartile in highlighted_text.iter_sentences():
        yield sanitize_control_characters(gap)
        for text, is_selected, is_keyphrase in highlighted_text.iter_segments(sentence):
            codes = [_SELECTED] if is_selected else [_FAINT] * (quartile < 2)
            style = ";".join(codes + [_UNDERLINED] * is_keyphrase)
            # A background colour would extend to the terminal's edge at a line break.
            lines = sanitize_control_characters(text).split("\n")
            yield "\n".join(f"\x1b[{style}m{line}\x1b[0m" if style else line for line in lines)
