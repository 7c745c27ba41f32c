"""CSV output in which a spreadsheet evaluates no text as a formula."""

import csv
import io
import json
import re
from collections.abc import Iterable
from typing import Any

_FORMULA_PREFIXES = ("=", "+", "-", "@")
# A sign alone, or a signed number in any locale's format. It has no operator or cell reference.
_SIGNED_NUMBER = re.compile(r"[+-](?:[$€£¥]?[.,]?\d[\d.,'’\s]*+(?:[eE][+-]?\d+)?[%$€£¥]?)?")


def format_csv(rows: Iterable[Iterable[Any]], delimiter: str = ",") -> str:
    """Return `rows` as CSV text, with a leading apostrophe in each cell that reads as a formula."""
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows(map(_format_cell, row) for row in rows)
    return file.getvalue()


def _format_cell(value: Any) -> Any:
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    text = value.strip() if isinstance(value, str) else ""
    is_formula = text.startswith(_FORMULA_PREFIXES) and not _SIGNED_NUMBER.fullmatch(text)
    return f"'{value}" if is_formula else value
