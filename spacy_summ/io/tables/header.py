"""The header of a table: its position below title rows, and the names of its columns."""

from collections.abc import Sequence
from itertools import count

from ...errors import SummarizerError

#: The number of leading rows that are searched for the header.
MAX_HEADER_ROW = 30


def match_column(names: Sequence[str], candidates: Sequence[str]) -> str | None:
    """Return the first of `candidates` that is in `names`, ignoring case and outer spaces."""
    lookup = {name.strip().lower(): name for name in reversed(names)} | {n: n for n in names}
    matches = (lookup.get(candidate, lookup.get(candidate.lower())) for candidate in candidates)
    return next(filter(None, matches), None)


def find_column(names: list[str], candidates: list[str], option: str) -> str:
    """Return the result of `match_column`.

    Raises:
        SummarizerError: If there is none. The message suggests `--{option}-column`.
    """
    if name := match_column(names, candidates):
        return name
    raise SummarizerError(
        f"no {candidates[0]!r} among {', '.join(map(repr, names))[:200]};"
        f" name the column with --{option}-column"
    )


def find_header_index(rows: Sequence[Sequence[str]], text_columns: Sequence[str]) -> int | None:
    """Return the index of the first of `rows` that is a header with one of `text_columns`.

    A data cell such as "article" can equal a column name, so a later row qualifies only if the
    first row is a title: a single cell, narrower than the header, or above a separating blank row.
    A row of group labels, which has gaps, counts as a title too.
    """
    filled = [[n for n, cell in enumerate(row, 1) if cell.strip()] for row in rows]
    first = next(filter(None, filled), [])
    for index, (row, positions) in enumerate(zip(rows, filled, strict=True)):
        if not (positions and match_column(row, text_columns)):
            continue
        if positions is first or len(first) == 1 or first[-1] < positions[-1]:
            return index
        if len(positions) > 1 and not filled[index - 1] and any(filled[index + 1 : index + 2]):
            return index
        has_gaps = len(first) <= first[-1] - first[0]
        has_numbers = any(cell.strip().isdigit() for cell in row)
        if has_gaps and filled[index - 1] is first and not has_numbers:
            return index
    return None


def make_unique_names(header: Sequence[str]) -> dict[str, str]:
    """Return each cell of `header` by a unique column name, such as "column 3" or "note (2)"."""
    labels: dict[str, str] = {}
    reserved, counters = set(header), {cell: count(2) for cell in header}
    for number, cell in enumerate(header, 1):
        name = stem = cell or f"column {number}"
        while name in labels or (name != cell and name in reserved):
            name = f"{stem} ({next(counters[cell])})"
        labels[name] = cell
    return labels
