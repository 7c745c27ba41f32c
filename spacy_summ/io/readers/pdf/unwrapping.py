"""Joining of wrapped lines: hyphenation, and line breaks within Korean words."""

import re
import unicodedata

from ....text.lexicon import UNSPACED_CHARS
from ....text.whitespace import unwrap_lines

_HYPHENATED_WORD = re.compile(r"(?<![\w-])([\w-]*[^\W\d_])[-\u00ad] ?\n(\w+)(?=(-\w+)?)")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
# A line break after a dash in a range or an identifier, or after a slash, is no space.
_BREAK_AFTER_DASH = re.compile(r"(?<=\w[–—/])\n|(?<=\d-)\n(?!(?:and|or|und|oder|to)\b)")
# Prefixes that always take a hyphen.
_PREFIXES = {"self", "well", "non", "ill", "half", "cross", "quasi", "all"}
# Words that also begin closed compounds.
_PARTICLES = {"under", "over", "with", "there", "where", "some", "every", "after", "counter"}
_FUNCTION_WORDS = {"the", "of", "to", "and", "by", "in", "on", "a", "as", "for", "up", "off", "out"}
_KOREAN_BREAK = re.compile(r"(?<![가-힣])([가-힣]+)\n(?=([가-힣]+))")
# Particles and verb endings, which cannot begin a word.
_KOREAN_SUFFIX = re.compile(
    "[은는을를의에가과와로도다고며]|에[서게는도]|으로|부터|까지|[습입합됩]?니다|[했됐었았였한된이]다|[하되][는고며여어]"
)
_KOREAN_FINAL_SYLLABLES = "은는이가을를의에로과와고며다서도한된할될게면"
# PDFium can put the space that follows a left-to-right word before it.
_DIRECTION_CHANGE = re.compile("(?<=[A-Za-z])(?=[\u05d0-\u05ea\u0620-\u064a])")
_SPLIT_WORD_START = re.compile(rf"(?:\w[-\u00ad–—/]|[가-힣{UNSPACED_CHARS}])\Z")
_SPLIT_WORD_END = re.compile(r"(?:[^\s。！？]|(?<=[^\x00-\x7f])\n)*[。！？]?")


def unwrap_paragraphs(paragraphs: list[list[str]]) -> list[list[str]]:
    """Put each part of each paragraph on one line. A word that two parts share goes to the first.

    Args:
        paragraphs: For each paragraph, its text on each page, with a newline between lines.
    """
    for parts in paragraphs:
        for index in range(1, len(parts)):
            if _SPLIT_WORD_START.search(parts[index - 1]) and (
                end := _SPLIT_WORD_END.match(parts[index])
            ):
                parts[index - 1] += "\n" + end[0]
                parts[index] = parts[index][end.end() :]
    texts = _dehyphenate(_join_korean_words([part for parts in paragraphs for part in parts]))
    lines = (
        _DIRECTION_CHANGE.sub(" ", unwrap_lines(_BREAK_AFTER_DASH.sub("", text))) for text in texts
    )
    return [[next(lines) for _ in parts] for parts in paragraphs]


def _join_korean_words(texts: list[str]) -> list[str]:
    """Remove the line breaks within Korean words, which wrap between any two syllables."""
    text = "\n\n".join(texts)
    # Some producers keep the space at the end of a line, so that its absence is conclusive.
    has_trailing_spaces = re.search("[가-힣] \n", text)
    words = set(re.findall("(?<![가-힣\n])[가-힣]++(?!\n[가-힣])", text))

    def join_word(match: re.Match[str]) -> str:
        left, right = match[1], match[2]
        is_word = has_trailing_spaces or left + right in words or _KOREAN_SUFFIX.fullmatch(right)
        is_boundary = len(left) > 1 and left[-1] in _KOREAN_FINAL_SYLLABLES
        is_boundary |= left in words and right in words
        return left if is_word or not is_boundary else match[0]

    return [_KOREAN_BREAK.sub(join_word, text) for text in texts]


def _dehyphenate(texts: list[str]) -> list[str]:
    """Remove line-end hyphens, except in words that `texts` shows to be hyphenated compounds."""
    texts = [_LIGATURE.sub(lambda m: unicodedata.normalize("NFKC", m[0]), t) for t in texts]
    other_text = _HYPHENATED_WORD.sub(" ", "\n".join(texts)).lower()
    words = set(re.findall(r"\w+(?:-\w+)*", other_text))
    pairs = set(re.findall(r"(?=\b(\w+)-(\w+))", other_text))
    prefixes = _PREFIXES | {left for left, _ in pairs if len(left) > 3} - _PARTICLES

    def join_word(match: re.Match[str]) -> str:
        left, right = match[1].rpartition("-")[2].lower(), match[2].lower()
        if right in ("and", "or", "und", "oder") and not match[3]:
            return f"{match[1]}- {match[2]}"
        # German writes such compounds as one word, and with a capital.
        is_word_pair = left in words and len(left) > 3 and match[1].islower()
        is_word_pair &= left not in _PARTICLES and (len(right) > 6 or right in words)
        is_compound = (
            (left, right) in pairs
            # A phrase such as "off-the-shelf" has another hyphen next to a function word.
            or ("-" in match[1] and left in _FUNCTION_WORDS)
            or (bool(match[3]) and right in _FUNCTION_WORDS)
            or (not match[2][0].islower() and not match[1].isupper())
            or (left in prefixes and len(right) > 3)
            or (is_word_pair and len(right) > 3)
        )
        return match[1] + "-" * (is_compound and left + right not in words) + match[2]

    return [_HYPHENATED_WORD.sub(join_word, text) for text in texts]
