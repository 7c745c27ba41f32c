"""Extraction of a page's words from PDFium, with their fonts and upright coordinates."""

import ctypes
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing
from functools import lru_cache
from typing import Any

from pypdfium2 import raw

from .layout import Box, Font, Page
from .lines import Segment, build_lines
from .rules import MAX_THICKNESS, iter_rules
from .visibility import Origins, find_removed_characters

# PDFium replaces a hyphen at the end of a line with U+0002 or U+FFFE, and omits the line break.
_TOKEN = re.compile(r"([^\s\x02\ufffe]+[\x02\ufffe]?|[\x02\ufffe])(\s*)")
_HYPHENS = str.maketrans("\x02\ufffe", "--")
_RTL_LETTER = re.compile("[\u05d0-\u05ea\u0620-\u064a\u0671-\u06d3\ufb1d-\ufdff\ufe70-\ufefc]")
# Many fonts declare no weight. The short names are those of TeX and URW.
_BOLD_NAME = re.compile(r"(?i:bold|black|heavy|demi)|-Medi(?!um)|BX|CMB\d|\.B$|TB$")
_MATH_NAME = re.compile(r"CM(MI|SY|EX)|MS[AB]M|EU[FS]M|Math|MT(MI|SY|EX)|[tp]x(mi|sy|ex)")
_MONOSPACED_NAME = re.compile(r"(?i:courier|mono(?!type)|consol|menlo)|NimbusMon|(CM|SF)TT")
_DIRECTION_SAMPLE_COUNT = 40
_MAX_RULE_LENGTH = 2000


def extract_page(page: Any, text_page: Any, page_number: int) -> Page:
    """Extract the lines and figures of a page, rotated so that most of its text is upright.

    Args:
        page: A `pypdfium2.PdfPage`.
        text_page: Its `pypdfium2.PdfTextPage`.
        page_number: The number of the page, from 1.
    """
    character_count = text_page.count_chars()
    indices = range(0, character_count, character_count // _DIRECTION_SAMPLE_COUNT + 1)
    angles = Counter(
        _get_angle(_get_matrix(text_page.raw, index))
        for index in indices
        if not raw.FPDFText_IsGenerated(text_page.raw, index)
    )
    angle = max(angles, key=angles.__getitem__, default=0)
    if angle % 90 or angle == page.get_rotation():
        return _read_page(page, text_page, page_number, angle)
    # PDFium orders text and infers spaces in the orientation in which the page is displayed.
    page.set_rotation(angle)
    with closing(page.get_textpage()) as upright_text_page:
        return _read_page(page, upright_text_page, page_number, angle)


def _read_page(page: Any, text_page: Any, page_number: int, page_angle: int) -> Page:
    text = text_page.get_text_range(errors="replace")
    is_mirrored = 2 * len(_RTL_LETTER.findall(text)) > sum(map(str.isalpha, text))
    objects = defaultdict(list)
    for page_object in page.get_objects(max_depth=1):
        objects[page_object.type].append(page_object)
    indices = _map_indices(text_page, text)
    origins = _read_origins(text_page.raw, text, indices)
    path_bounds = [path.get_bounds() for path in objects[raw.FPDF_PAGEOBJ_PATH]]
    removed = find_removed_characters(page, text_page.raw, objects, path_bounds, origins)
    segments = defaultdict(list)
    for angle, segment in _iter_segments(text_page.raw, text, indices, origins, removed):
        mirrored = is_mirrored and segment._replace(left=-segment.right, right=-segment.left)
        segments[angle].append(mirrored or segment)
    lines = build_lines(segments.pop(page_angle, []), page_number)
    rotated_lines = [
        line for group in segments.values() for line in build_lines(group, page_number)
    ]
    figures = [
        _transform_box(figure.get_bounds(), page_angle, is_mirrored)
        for figure in objects[raw.FPDF_PAGEOBJ_IMAGE] + objects[raw.FPDF_PAGEOBJ_FORM]
    ]
    bounds = _transform_box(page.get_bbox(), page_angle, is_mirrored)
    rule_bounds = iter_rules(objects[raw.FPDF_PAGEOBJ_PATH], path_bounds)
    paths = (_transform_box(box, page_angle, is_mirrored) for box in rule_bounds)
    # A longer rule is a page border or separates columns.
    max_length = min(0.7 * (bounds.top - bounds.bottom), _MAX_RULE_LENGTH)
    rules = [
        box
        for box in paths
        if box.right - box.left < MAX_THICKNESS and 8 < box.top - box.bottom < max_length
    ]
    return Page(lines, rotated_lines, figures, rules, bounds)


def _map_indices(text_page: Any, text: str) -> list[int]:
    """The character index of each position in `text`. PDFium's text indices are UTF-16 offsets."""
    if len(text) == text_page.count_chars():
        return list(range(len(text)))
    indices, text_index = [], 0
    for character in text:
        indices.append(raw.FPDFText_GetCharIndexFromTextIndex(text_page.raw, text_index))
        text_index += 1 + (character > "\uffff")
    return indices


def _read_origins(text_page: Any, text: str, indices: list[int]) -> Origins:
    x, y, origins = ctypes.c_double(), ctypes.c_double(), {}
    x_pointer, y_pointer = ctypes.pointer(x), ctypes.pointer(y)
    read_origin = raw.FPDFText_GetCharOrigin
    for index, character in zip(indices, text, strict=True):
        if not character.isspace() and read_origin(text_page, index, x_pointer, y_pointer):
            origins[index] = x.value, y.value
    return origins


def _iter_segments(
    text_page: Any, text: str, indices: list[int], origins: Origins, removed: set[int]
) -> Iterator[tuple[int, Segment]]:
    """Yield the angle and the segments of each word, without the characters in `removed`."""
    styles: dict[bytes, tuple[Font, int]] = {}

    def get_style(index: int) -> tuple[Font, int]:
        address = bytes(raw.FPDFText_GetTextObject(text_page, index))
        if address not in styles:
            styles[address] = _read_style(text_page, index)
        return styles[address]

    box = raw.FS_RECTF()
    for match in _TOKEN.finditer(text):
        token = zip(indices[match.start() : match.end(1)], match[1], strict=True)
        characters = [pair for pair in token if pair[0] in origins]
        if removed and characters:
            # Removed characters keep their width, so that they leave no gap like a gutter.
            kept = [pair for pair in characters if pair[0] not in removed]
            if not kept:
                _, angle = style = get_style(characters[0][0])
                ends = (_rotate_point(*origins[characters[i][0]], angle) for i in (0, -1))
                (left, y), (right, _) = sorted(ends)
                yield angle, Segment("", "", left, right + style[0].size / 2, y, style[0])
            characters = kept
        if not characters:
            continue
        font, angle = get_style(characters[0][0])
        points = [origins[index] for index, _ in characters]
        if angle:
            points = [_rotate_point(*point, angle) for point in points]
        start = 0
        for end in range(1, len(points) + 1):
            if end < len(points) and abs(points[end][1] - points[end - 1][1]) <= (
                0.3 if angle % 90 == 0 else font.size
            ):
                continue
            if start:
                font, _ = get_style(characters[start][0])
            word = "".join([character for _, character in characters[start:end]])
            if not word.isascii() or word[-1] == "\x02":
                word = _reorder_ligatures(word, points[start:end]).translate(_HYPHENS)
            xs = [x for x, _ in points[start:end]]
            last_index, _ = characters[start + xs.index(max(xs))]
            raw.FPDFText_GetLooseCharBox(text_page, last_index, box)
            left, right = min(xs), box.right
            if angle:
                right = _transform_box((box.left, box.bottom, right, box.top), angle, False).right
            space = match[2] if end == len(points) else ""
            yield angle, Segment(word, space, left, right, points[start][1], font)
            start = end


def _reorder_ligatures(word: str, points: list[tuple[float, float]]) -> str:
    """Restore the letter order of right-to-left ligatures, such as lam-alef.

    PDFium reverses right-to-left text after it has expanded each glyph into its letters, which
    all have the glyph's origin.
    """
    if not _RTL_LETTER.search(word):
        return word
    glyphs = [word[0]]
    for index, character in enumerate(word[1:], 1):
        if points[index] == points[index - 1] and character.isalpha() and glyphs[-1].isalpha():
            glyphs[-1] = character + glyphs[-1]
        else:
            glyphs.append(character)
    return "".join(glyphs)


def _read_style(text_page: Any, index: int) -> tuple[Font, int]:
    """The font and the angle of the character at `index`."""
    buffer = ctypes.create_string_buffer(256)
    raw.FPDFText_GetFontInfo(text_page, index, buffer, len(buffer), None)
    name = buffer.value.decode("latin-1").rpartition("+")[2]
    # Some producers set all text at size 1, and scale it with the text matrix.
    matrix = _get_matrix(text_page, index)
    size = abs(raw.FPDFText_GetFontSize(text_page, index)) * math.hypot(matrix.c, matrix.d)
    weight = raw.FPDFText_GetFontWeight(text_page, index)
    return _make_font(name, round(size, 1) or 1, weight), _get_angle(matrix)


@lru_cache(maxsize=256)
def _make_font(name: str, size: float, weight: int) -> Font:
    is_math = bool(_MATH_NAME.search(name))
    is_bold = (weight >= 600 or bool(_BOLD_NAME.search(name))) and not is_math
    return Font(name, size, is_bold, is_math, bool(_MONOSPACED_NAME.search(name)))


def _get_matrix(text_page: Any, index: int) -> Any:
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(text_page, index, matrix)
    return matrix


def _get_angle(matrix: Any) -> int:
    """The counterclockwise angle of the baseline, rounded to 15 degrees to ignore a scan's skew."""
    angle = math.degrees(math.atan2(matrix.b, matrix.a))
    return round(angle / 15) * 15 % 360 if math.isfinite(angle) else 0


def _rotate_point(x: float, y: float, angle: int) -> tuple[float, float]:
    cosine, sine = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return x * cosine + y * sine, y * cosine - x * sine


def _transform_box(box: tuple[float, ...], angle: int, is_mirrored: bool) -> Box:
    (x1, y1), (x2, y2) = _rotate_point(box[0], box[1], angle), _rotate_point(box[2], box[3], angle)
    if is_mirrored:
        x1, x2 = -x1, -x2
    return Box(min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2))
