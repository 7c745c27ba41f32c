"""The stem and the bit flags of each word form, with a cache for each language."""

import re
import struct
import threading
import unicodedata
from functools import cache, lru_cache

import numpy as np
import sentencex
from spacy.pipeline import Sentencizer
from spacy.strings import StringStore
from spacy.util import get_lang_class

from ..algorithms.arrays import Array, Hashes
from .hashing import hash_string
from .lang import get_language_data, headings, shared
from .normalization import ZERO_WIDTH_CHARS, remove_ignorable_chars

# Plain integers: they combine much faster than the members of an IntFlag.
SPACE = 1 << 0
WORD = 1 << 1  # contains a letter or a digit
LOWER = 1 << 2  # has lowercase letters and no uppercase
CAPITAL = 1 << 3
ALL_CAPS = 1 << 4
NUMBER = 1 << 5
UNSPACED = 1 << 6  # of a script that puts no spaces between words
PUNCT = 1 << 7
SENTENCE_FINAL = 1 << 8  # ends in a mark that can end a sentence
PERIOD = 1 << 9  # a single period
FULL_WIDTH = 1 << 10  # a terminator that needs no space after it
ELLIPSIS = 1 << 11
OPEN = 1 << 12
CLOSE = 1 << 13
QUOTE = 1 << 14
COMMA = 1 << 15
COLON = 1 << 16
SEMICOLON = 1 << 17
DASH = 1 << 18
BULLET = 1 << 19
HEADING_MARK = 1 << 20
ENUMERATOR = 1 << 21  # could number a list item
# The flags of listed words are described in lang/base.py and lang/shared.py.
NON_FINAL_ABBREVIATION = 1 << 22
ABBREVIATION = 1 << 23
NUMBER_ABBREVIATION = 1 << 24
FINAL_ABBREVIATION = 1 << 25
TIME_WORD = 1 << 26
CAPTION_LABEL = 1 << 27
CONNECTIVE = 1 << 28
QUESTION = 1 << 29
URL_OR_EMAIL = 1 << 30
ACRONYM = 1 << 31
LONG_DASH = 1 << 32
ANAPHORIC = 1 << 33
BACK_MATTER = 1 << 34
DEMONSTRATIVE = 1 << 35
DOUBLE_QUOTE = 1 << 36
VERB = 1 << 37  # or an adverb
GENERIC_MODIFIER = 1 << 38
ADJECTIVE = 1 << 39
PARTICIPLE = 1 << 40
GERUND = 1 << 41
PLURAL = 1 << 42
GENERIC_NOUN = 1 << 43
BEFORE_VERB = 1 << 44
AFTER_VERB = 1 << 45
PHRASE_CONNECTOR = 1 << 46
HYPHEN = 1 << 47
HAS_INNER_PUNCT = 1 << 48  # a tokenizer left a bracket or the like inside it
SELF_REFERENCE = 1 << 49
TRANSITION = 1 << 50
OBJECT_PRONOUN = 1 << 51
ADDITIVE = 1 << 52
POINTER = 1 << 53
FILLER = 1 << 54
AUTHOR_PRONOUN = 1 << 55
COPULA = 1 << 56
CROSS_REFERENCE_LABEL = 1 << 57
SUMMARY_HEADING = 1 << 58
INTRODUCTION_HEADING = 1 << 59
CONCLUSION_HEADING = 1 << 60
# The cues for structure are described in lang/headings.py.
DIVISION_LABEL = 1 << 61
SECTION_NAME = 1 << 62
CLAUSE_PUNCT = COMMA | COLON | SEMICOLON

UNSPACED_CHARS = (
    "\u0e00-\u0eff\u0f00-\u0fff\u1000-\u109f\u1780-\u17ff\u3001-\u30ff\u3400-\u4dbf"
    "\u4e00-\u9fff\uf900-\ufaff\uff01-\uff9f\U00020000-\U0003134f"
)
FULL_WIDTH_TERMINATORS = "。！？｡"
#: Ethiopic, Myanmar, Khmer and Devanagari terminators, which also need no space after them.
SCRIPT_TERMINATORS = "።፧။។।॥"
#: The stem of a `SPACE` token of `ZERO_WIDTH_CHARS`. Real whitespace has the stem 0.
ZERO_WIDTH_STEM = 1

ENTRY_DTYPE = np.dtype(
    [
        ("key", "<u8"),  # the hash of the string
        ("stem", "<u8"),
        ("form", "<u8"),  # the lowercase form; 0 for punctuation
        ("flags", "<i8"),
        ("length", "<i4"),
        ("gaps", "<i4"),  # line breaks in whitespace, or runs of whitespace in a merged token
        ("normalized_length", "<i4"),
        ("has_line_break", "<i2"),  # of a word that is hyphenated at a line end
        ("stop", "<i2"),  # added to the Vocab's IS_STOP: 1 for a stop word, -1 for a content word
    ]
)
_pack_entry = struct.Struct("<QQQqiiihh").pack
_CACHE_SIZE = 1 << 18

# U+104A is the Myanmar comma.
_TERMINATORS = frozenset(Sentencizer.default_punct_chars) - {"\u104a"} | {"…", "។"}
_UNSPACED_TERMINATORS = FULL_WIDTH_TERMINATORS + SCRIPT_TERMINATORS
_MAX_ABBREVIATION_LENGTH = 7
_match_consonants = re.compile("[B-DF-HJ-NP-TV-XZ][b-df-hj-np-tv-xz]{1,4}").fullmatch
_PERCENT_SIGNS = frozenset("%‰‱٪")
_FLAGS_BY_CHAR = {
    **dict.fromkeys(",，、،၊፣", COMMA),
    **dict.fromkeys(":：", COLON),
    **dict.fromkeys(";；؛", SEMICOLON),
    **dict.fromkeys("\"'`", QUOTE),
    **dict.fromkeys("„‚¿¡", OPEN),
    **dict.fromkeys("*+•◦▪▫‣⁃·●○■□►▶➢➤✓✔→\uf0b7\uf0a7", BULLET),
    **dict.fromkeys("#=", HEADING_MARK),
}
_FLAGS_BY_CATEGORY = {
    "Ps": OPEN,
    "Pe": CLOSE,
    "Pi": QUOTE | OPEN,
    "Pf": QUOTE | CLOSE,
    "Pd": DASH | BULLET,
    "So": CLOSE,  # an emoji after a terminator belongs to the preceding sentence
    "Sk": CLOSE,
}
_FLAGS_BY_SUFFIX_GROUP = {
    "adverb": VERB,
    "verb": VERB,
    "infinitive": VERB | GERUND,
    "participle": PARTICIPLE,
    "gerund": GERUND,
    "adjective": ADJECTIVE,
    "plural": PLURAL,
}
_ALNUM = re.compile(r"[^\W_]")
_ENUMERATOR = re.compile(r"\d{1,2}(\.\d{1,2})*|[a-z]|[ivx]{2,5}|[IVX]{1,5}")
_FOOTNOTE_PATTERN = re.compile(r"[^\W\d]{3}[)\"”]?\.[\"”]?(\[[\d\]\[,–-]+|\d{1,2}(,\d{1,2})*)$")
_URL_OR_EMAIL_PATTERN = re.compile(r"://|^www\.|\w@\w+\.\w")
_INNER_PUNCT_PATTERN = re.compile(r'[()\[\]{}<>|=",;:!?\x00-\x08\ufffd]')
_APOSTROPHE_TABLE = str.maketrans("’ʼ", "''")
_DOTLESS_I_TABLE = str.maketrans("Iİ", "ıi")


@cache
def get_lexicon(lang: str) -> Lexicon:
    """Return the shared `Lexicon` of the language code `lang`."""
    return Lexicon(lang)


class Lexicon:
    """Computes and caches an `ENTRY_DTYPE` record for each word form of one language."""

    def __init__(self, lang: str) -> None:
        import Stemmer

        language = get_language_data(lang)
        try:
            self._stem = Stemmer.Stemmer(language.stemmer or lang, 0).stemWord
        except KeyError:
            self._stem = str
        self._lock = threading.Lock()
        # A direct-mapped cache, indexed by the low bits of the hash. It bounds the memory, and
        # looks up all words of a text in one array operation.
        self._cache = np.zeros(_CACHE_SIZE, ENTRY_DTYPE)
        self._cache["key"][0] = 1  # otherwise the empty slot matches the empty string's hash, 0
        self._search_unspaced = re.compile(f"[{UNSPACED_CHARS}]").search
        defaults = get_lang_class(lang).Defaults if lang else None
        self._tokenizer_exceptions = defaults.tokenizer_exceptions if defaults else {}
        self._stop_words = defaults.stop_words if defaults else set()
        self._lang = lang
        # sentencex falls back to its English list for many languages.
        self._has_english_abbreviations = _is_abbreviation("Calif", lang)
        self._has_dotted_ordinals = language.has_dotted_ordinals
        self._language = language
        self._suffix_pattern = language.suffix_pattern
        self._flags_by_word: dict[str, int] = {}
        for flag, words in [
            (NON_FINAL_ABBREVIATION, shared.NON_FINAL_ABBREVIATIONS),
            (NON_FINAL_ABBREVIATION, language.non_final_abbreviations),
            (ABBREVIATION, shared.ABBREVIATIONS),
            (ABBREVIATION, language.abbreviations),
            (NUMBER_ABBREVIATION, shared.NUMBER_ABBREVIATIONS),
            (FINAL_ABBREVIATION, shared.FINAL_ABBREVIATIONS),
            (DIVISION_LABEL, headings.LABEL_CUES),
            (SECTION_NAME, headings.NAME_CUES),
            (TIME_WORD, shared.TIME_WORDS),
            (CAPTION_LABEL, shared.CAPTION_LABELS),
            (CONNECTIVE, shared.CONNECTIVES),
            (BACK_MATTER, shared.BACK_MATTER_HEADINGS),
            (ANAPHORIC, language.anaphoric_words),
            (DEMONSTRATIVE, language.demonstratives),
            (SELF_REFERENCE, language.self_reference_nouns),
            (TRANSITION, language.transition_words),
            (OBJECT_PRONOUN, language.object_pronouns),
            (ADDITIVE, language.additive_words),
            (POINTER, language.pointer_words),
            (FILLER, language.fillers),
            (AUTHOR_PRONOUN, language.author_pronouns),
            (COPULA, language.copulas),
            (CROSS_REFERENCE_LABEL, shared.CROSS_REFERENCE_LABELS),
            (SUMMARY_HEADING, shared.SUMMARY_HEADINGS),
            (INTRODUCTION_HEADING, shared.INTRODUCTION_HEADINGS),
            (CONCLUSION_HEADING, shared.CONCLUSION_HEADINGS),
            (VERB, language.verbs),
            (GENERIC_MODIFIER, language.generic_modifiers),
            (ADJECTIVE, language.adjectives),
            (GENERIC_NOUN, language.generic_nouns),
            (BEFORE_VERB, language.words_before_verbs),
            (AFTER_VERB, language.words_after_verbs),
            (PHRASE_CONNECTOR, language.phrase_connectors),
        ]:
            for word in words:
                self._flags_by_word[word] = self._flags_by_word.get(word, 0) | flag

    def lookup(self, hashes: Hashes, strings: StringStore) -> Array:
        """Return an `ENTRY_DTYPE` record for each of `hashes`, which `strings` resolves."""
        slots = hashes.view(np.int64) & _CACHE_SIZE - 1
        # The lock also guards the stemmer, which has state.
        with self._lock:
            entries = self._cache.take(slots)
            if len(misses := (entries["key"] != hashes).nonzero()[0]):
                keys = hashes[misses].tolist()
                entries[misses] = self._cache[slots[misses]] = self._make_entries(
                    [strings[k] for k in keys], keys
                )
        return entries

    def get_stem_hashes(self, words: list[str]) -> Hashes:
        """Return the hash of the normalized stem of each of `words`."""
        with self._lock:
            return self._make_entries(words, [0] * len(words))["stem"]

    def _make_entries(self, words: list[str], keys: list[int]) -> Array:
        return np.frombuffer(b"".join(map(self._make_entry, words, keys, strict=True)), ENTRY_DTYPE)

    def stem_words(self, words: list[str]) -> list[str]:
        """Return the stem of each of `words`, without normalizing it."""
        with self._lock:
            return list(map(self._stem, words))

    def _make_entry(self, text: str, key: int) -> bytes:
        if text.isspace() or not text.strip(ZERO_WIDTH_CHARS):
            stem_hash = ZERO_WIDTH_STEM if text.strip() else 0
            line_break_count = len(f"{text}.".splitlines()) - 1
            return _pack_entry(key, stem_hash, 0, SPACE, len(text), line_break_count, 0, 0, 0)
        original = word = text
        if not text.isascii() or "\n" in text:
            text = unicodedata.normalize("NFC", remove_ignorable_chars(text))
            word = unicodedata.normalize("NFKC", text).translate(_APOSTROPHE_TABLE)
        language = self._language
        if language.has_dotless_i:
            lower = word.translate(_DOTLESS_I_TABLE).lower()
        else:
            lower = word.replace("İ", "I").lower()
        # The Vocab decides for the standard spelling, as the user may have changed it.
        stop = int(lower in self._stop_words and lower != original.lower())
        if language.stop_word_pattern and language.stop_word_pattern.fullmatch(lower):
            stop = 1
        elif lower in language.content_words:
            stop = -1
        if word.isalpha():
            flags, gaps = self._compute_word_flags(word, lower), 0
        elif _ALNUM.search(word) and _ALNUM.search(text):
            flags, gaps = self._compute_mixed_flags(text, word), len(f".{text}.".split()) - 1
        else:
            flags, gaps = _compute_punctuation_flags(text), len(f".{text}.".split()) - 1
        if not text.isascii() and self._search_unspaced(text):
            flags |= UNSPACED
        if flags & PUNCT and word not in _PERCENT_SIGNS:
            form = 0
        else:
            # NFKC would turn "10⁶" into "106".
            form = hash_string(text.lower() if flags & NUMBER else lower)
        stem = self._stem(lower.rstrip("."))
        if language.has_dotless_i and stem.startswith("ı"):
            stem = f"i{stem[1:]}"  # foreign names and ASCII spellings have "I" for "İ"
        return _pack_entry(
            key,
            hash_string(stem),
            form,
            flags,
            len(original),
            gaps,
            len(text),
            "\n" in original,
            stop,
        )

    def _compute_word_flags(self, word: str, lower: str) -> int:
        flags = WORD | self._flags_by_word.get(lower, 0)
        if self._suffix_pattern and (suffix := self._suffix_pattern.search(lower, len(lower) - 5)):
            flags |= _FLAGS_BY_SUFFIX_GROUP[suffix.lastgroup or ""]
        if word != lower:
            flags |= CAPITAL
            if len(word) > 1 and not word[1:].islower():
                flags |= ALL_CAPS if word.isupper() else 0
                flags |= ACRONYM if len(word) <= 10 else 0
                if len(word) == 2 and lower not in shared.UPPERCASE_ABBREVIATIONS:
                    flags &= ~NON_FINAL_ABBREVIATION
        elif word.islower():
            flags |= LOWER
        if len(word) == 1 and flags & CAPITAL:
            flags |= ABBREVIATION
        if (len(word) <= 2 or lower[0] in "ivx0123456789") and _ENUMERATOR.fullmatch(word):
            flags |= ENUMERATOR
            if self._has_dotted_ordinals and flags & CAPITAL:
                flags |= ABBREVIATION
        elif len(word) <= _MAX_ABBREVIATION_LENGTH and not flags & ALL_CAPS:
            flags |= self._compute_abbreviation_flags(word, lower)
        return flags

    def _compute_abbreviation_flags(self, word: str, lower: str) -> int:
        """Return the flags of `word` if it has no vowel or if sentencex does not split after it."""
        if word != lower and _match_consonants(word):
            return ABBREVIATION
        if not _is_abbreviation(word, self._lang) or lower in self._stop_words:
            return 0
        # In lowercase, English abbreviations are often ordinary words: "ill", Norwegian "ord".
        if word == lower and self._has_english_abbreviations and _is_abbreviation(word, "en"):
            return NUMBER_ABBREVIATION
        return ABBREVIATION

    def _compute_mixed_flags(self, text: str, word: str) -> int:
        """Return the flags of a word that contains characters other than letters."""
        without_period = word.removesuffix(".")
        flags = self._compute_word_flags(without_period, without_period.lower())
        if without_period[0].isdigit():
            flags = flags & ~(LOWER | CAPITAL | ALL_CAPS) | NUMBER
            if self._has_dotted_ordinals and len(without_period) <= 3:
                flags |= ABBREVIATION
        elif "." in without_period and len(without_period) <= 2 * without_period.count(".") + 3:
            flags |= ABBREVIATION
        if _URL_OR_EMAIL_PATTERN.search(word):
            flags |= URL_OR_EMAIL
        if _INNER_PUNCT_PATTERN.search(word):
            flags |= HAS_INNER_PUNCT
        if without_period != word:
            flags |= SENTENCE_FINAL
            if word in self._tokenizer_exceptions or (
                len(without_period) <= 2 and flags & (LOWER | CAPITAL)
            ):
                flags |= ABBREVIATION
        elif text[-1] in _TERMINATORS or _FOOTNOTE_PATTERN.search(word[-40:]):
            flags |= SENTENCE_FINAL | (FULL_WIDTH if text[-1] in _UNSPACED_TERMINATORS else 0)
        return flags


def _is_abbreviation(word: str, lang: str) -> bool:
    """Return whether sentencex continues a sentence after `word` and a period."""
    return word[-1:].isalpha() and len(sentencex.segment(lang, f"Xxx {word}. Zzz")) == 1


def ends_with_closing_mark(text: str) -> bool:
    """Return whether a terminator or semicolon ends `text`, ignoring quotes and brackets."""
    for char in reversed(text):
        flags = SPACE if char.isspace() else _compute_punctuation_flags(char)
        if not flags & (CLOSE | QUOTE | SPACE):
            return bool(flags & (SENTENCE_FINAL | SEMICOLON))
    return False


@lru_cache(maxsize=1024)
def _compute_punctuation_flags(text: str) -> int:
    first, last = text[0], text[-1]
    category = unicodedata.category(first)
    flags = _FLAGS_BY_CHAR.get(first) or _FLAGS_BY_CATEGORY.get(category, 0)
    if first in '"“”„«»':
        flags |= DOUBLE_QUOTE
    if category[0] != "S":
        flags |= PUNCT
    if text in ("—", "--", "――", "——"):
        return flags | LONG_DASH
    if text in ("-", "‐", "‑"):
        return flags | HYPHEN
    if text == ".":
        return flags | SENTENCE_FINAL | PERIOD
    if text == "፡፡":  # commonly typed for U+1362
        return flags | SENTENCE_FINAL | FULL_WIDTH
    if last == "…" or text.endswith(".."):
        return flags | SENTENCE_FINAL | ELLIPSIS
    if first in _TERMINATORS or last in _TERMINATORS:
        flags |= (
            SENTENCE_FINAL
            | (FULL_WIDTH if last in _UNSPACED_TERMINATORS else 0)
            | (QUESTION if last in "?？؟፧" else 0)
        )
    elif first in ":;" and len(text) > 1:
        return CLOSE  # a smiley
    return flags
