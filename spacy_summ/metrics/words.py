"""Word tokenization for ROUGE and for length counts, in any script."""

import re
import unicodedata
from functools import cache

from ..text.lexicon import UNSPACED_CHARS, get_lexicon
from ..text.word_breaks import segment_runs


@cache
def _compile_word_pattern() -> re.Pattern[str]:
    # `\w` excludes combining marks, so alone it would split Hindi and Tamil words.
    marks = "".join(c for c in map(chr, range(0x300, 0x10000)) if unicodedata.category(c)[0] == "M")
    letter = rf"[^\W{UNSPACED_CHARS}]"
    return re.compile(rf"{letter}+(?:[{marks}]+{letter}*)*|\w[{marks}]*")


def split_rouge_words(text: str, lang: str, *, stem: bool = True) -> list[str]:
    """Return the lowercased, optionally stemmed words; in scripts without spaces, characters."""
    words = _compile_word_pattern().findall(unicodedata.normalize("NFKC", text).lower())
    return get_lexicon(lang).stem_words(words) if stem else words


def count_words(text: str) -> int:
    """Count whitespace-separated words; in scripts without spaces, dictionary words."""
    parts = segment_runs(text, "xx")
    if len(parts) == 1:
        return len(text.split())
    words = (word for part in parts for word in (part.split() if isinstance(part, str) else part))
    return sum(any(map(str.isalnum, word)) for word in words)
