"""Streaming reads of the cells of an XLSX workbook.

The XML is parsed here because the cell readers of libraries return a formula without a cached value
as an empty cell, and either allocate the whole used range or alter escaped text.
"""

import datetime
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from lxml import etree
from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format
from openpyxl.utils.cell import column_index_from_string, get_column_letter
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel, from_ISO8601
from openpyxl.utils.escape import unescape

from ...errors import SummarizerError
from ..readers.archive import CORRUPT_FILE_ERRORS, Archive
from .compression import check_expansion

_MAX_UNPACKED_BYTES = 1_000_000_000
# ECMA-376, 18.8.30: these built-in formats are dates in East Asian locales.
_LOCALE_DATE_FORMATS = dict.fromkeys([*range(27, 37), *range(50, 59)], "yyyy-mm-dd")
_ZERO_PADDED_FORMAT = re.compile("00+")
_TRUE = ("1", "true")


class SheetRow(NamedTuple):
    number: int
    #: The values of the cells that are not empty, by column number from 1.
    values: dict[int, Any]
    error: str | None = None


class Workbook:
    """The worksheets of `path`. Shared strings are held in memory, and rows are not."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with self._open_zip() as file:
            size = sum(member.file_size for member in file.infolist())
            if size > _MAX_UNPACKED_BYTES:
                raise SummarizerError(
                    f"the unpacked workbook exceeds the limit of {_MAX_UNPACKED_BYTES // 10**6:,}"
                    " MB; save it as CSV"
                )
            for member in file.infolist():
                check_expansion(member.compress_size, member.file_size)
            self._load_parts(Archive(file))

    def read_rows(self, sheet_name: str) -> Iterator[SheetRow]:
        """Yield the rows of the sheet `sheet_name` that have a value."""
        number = 0
        with self._open_zip() as file:
            for element in _iterate_elements(file, self.sheet_paths[sheet_name], "row"):
                number = int(element.get("r", number + 1))
                if (row := self._parse_row(element, number)).values:
                    yield row

    @contextmanager
    def _open_zip(self) -> Iterator[zipfile.ZipFile]:
        try:
            with zipfile.ZipFile(self._path) as file:
                yield file
        except SummarizerError:
            raise
        except (*CORRUPT_FILE_ERRORS, IndexError):
            raise SummarizerError(
                "the file is damaged, truncated, or a ZIP archive that is not XLSX"
            ) from None

    def _load_parts(self, archive: Archive) -> None:
        path = archive.load_related_paths("")["officeDocument"]
        root, relationships = archive.load_xml(path), archive.load_relationships(path)
        #: By sheet name, with hidden sheets last.
        self.sheet_paths: dict[str, str] = {}
        sheets = root.iterfind("{*}sheets/{*}sheet")
        for sheet in sorted(sheets, key=lambda sheet: sheet.get("state", "visible") != "visible"):
            [key] = sheet.xpath("@*[local-name() = 'id']")
            if relationships[key].type == "worksheet":
                self.sheet_paths[sheet.get("name")] = relationships[key].path
        if not self.sheet_paths:
            raise KeyError("worksheet")
        flags = {name for child in root for name, value in child.items() if value in _TRUE}
        self._epoch = MAC_EPOCH if "date1904" in flags else WINDOWS_EPOCH
        # XlsxWriter stores 0 as each formula's value, and requests a calculation on load.
        self._placeholders = ("", "0") if "fullCalcOnLoad" in flags else ("",)
        parts = dict(relationships.values())
        self._formats = (
            _read_formats(archive.load_xml(parts["styles"])) if "styles" in parts else {}
        )
        self._strings: list[str] = []
        if "sharedStrings" in parts:
            with self._open_zip() as file:
                items = _iterate_elements(file, parts["sharedStrings"], "si")
                self._strings = list(map(_read_string, items))

    def _parse_row(self, element: Any, number: int) -> SheetRow:
        values, column, error = {}, 0, None
        for cell in element.iterchildren("{*}c"):
            letters = cell.get("r", "").rstrip("0123456789")
            column = column_index_from_string(letters) if letters else column + 1
            text, formula = cell.findtext("{*}v"), cell.findtext("{*}f")
            is_cached = text is not None and (
                cell.get("t") == "str" or text not in self._placeholders
            )
            if formula is not None and not is_cached:
                values[column] = f"={formula}"
                error = error or (
                    f"the formula in {get_column_letter(column)}{number} has no cached value;"
                    " recalculate and save the workbook in a spreadsheet application"
                )
            elif (value := self._parse_value(cell, text or "")) != "":
                values[column] = value
        return SheetRow(number, values, error)

    def _parse_value(self, cell: Any, text: str) -> Any:
        match cell.get("t", "n"):
            case "inlineStr":
                return "".join(map(_read_string, cell.iterchildren("{*}is")))
            case "s" if text:
                return self._strings[int(text)]
            case "b" if text:
                return text in _TRUE
            case "d" if text:
                return from_ISO8601(text)
            case "n" if text:
                return self._parse_number(text, self._formats.get(int(cell.get("s", 0))))
        return unescape(text)

    def _parse_number(self, text: str, number_format: str | None) -> Any:
        number = int(text) if text.lstrip("-").isdigit() else float(text)
        if number % 1 == 0 and abs(number) < 2**53:
            number = int(number)
        if not number_format:
            return number
        if _ZERO_PADDED_FORMAT.fullmatch(number_format):
            return str(number).zfill(len(number_format)) if isinstance(number, int) else number
        with suppress(OverflowError, ValueError):  # outside the range of dates
            value = from_excel(number, self._epoch, is_timedelta_format(number_format))
            is_date = isinstance(value, datetime.datetime) and "h" not in number_format.lower()
            return value.date() if is_date and isinstance(number, int) else value
        return number


def _iterate_elements(file: zipfile.ZipFile, path: str, tag: str) -> Iterator[Any]:
    """Yield each `tag` element of the member `path`, and then free it."""
    with file.open(path) as member:
        for _, element in etree.iterparse(member, tag=f"{{*}}{tag}", resolve_entities=False):
            yield element
            element.clear()
            while element.getprevious() is not None:
                del element.getparent()[0]


def _read_string(element: Any) -> str:
    """Return the text of a plain or rich string, without its phonetic guide."""
    runs = [*element.iterfind("{*}t"), *element.iterfind("{*}r/{*}t")]
    return "".join(unescape(run.text or "") for run in runs)


def _read_formats(styles: Any) -> dict[int, str]:
    """Return the number formats of dates and of zero-padded numbers, by style index."""
    codes = BUILTIN_FORMATS | _LOCALE_DATE_FORMATS
    for element in styles.iterfind("{*}numFmts/{*}numFmt"):
        codes[int(element.get("numFmtId", 0))] = element.get("formatCode", "")
    cell_styles = styles.iterfind("{*}cellXfs/{*}xf")
    formats = (codes.get(int(style.get("numFmtId", 0)), "") for style in cell_styles)
    return {
        index: code
        for index, code in enumerate(formats)
        if is_date_format(code) or _ZERO_PADDED_FORMAT.fullmatch(code)
    }
