"""Decoding of JSON records, with the source text of their numbers."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ...errors import SummarizerError

# A bracket, a comma or the end of the text, with the whitespace around it.
_SEPARATOR = re.compile(r"\s*([\[\],]?)\s*")


class JsonNumber(float):
    """A JSON number with its source text, which `float` may round or format differently."""

    text: str


def _parse_number(text: str) -> JsonNumber:
    number = JsonNumber(text)
    number.text = text
    return number


DECODER = json.JSONDecoder(parse_float=_parse_number, parse_constant=_parse_number)


def decode_array(text: str) -> Iterator[tuple[Any, str]]:
    """Yield each item of the JSON array `text` with its source, decoding one at a time."""
    try:
        _, start = _read_separator(text, 0)
        separator, end = _read_separator(text, start)
        while separator != "]":
            value, end = DECODER.raw_decode(text, start)
            yield value, text[start:end]
            separator, start = _read_separator(text, end)
            if separator not in (",", "]"):
                raise json.JSONDecodeError("Expecting ',' or ']'", text, end)
            end = start
        if end < len(text):
            raise json.JSONDecodeError("Extra data", text, end)
    except (ValueError, RecursionError) as error:
        raise SummarizerError(f"the JSON array is malformed or truncated ({error})") from None


def _read_separator(text: str, index: int) -> tuple[str, int]:
    match = _SEPARATOR.match(text, index)
    assert match
    return match[1], match.end()
