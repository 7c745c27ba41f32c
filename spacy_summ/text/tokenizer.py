"""spaCy's tokenizer, tuned for the built-in pipelines.

This module relies on spaCy internals: when the tokenizer caches a chunk, and that its rules are
methods of compiled patterns. tests/text/test_tokenizer.py checks both assumptions.
"""

import re
from collections.abc import Iterator
from itertools import batched
from typing import Any

import numpy as np
from spacy.attrs import IDX, LENGTH, NORM, ORTH, SPACY
from spacy.language import Language, create_tokenizer
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc

from ..algorithms.arrays import Hashes
from ..errors import SummarizerError
from .lang import get_language_data
from .lexicon import FULL_WIDTH_TERMINATORS, SCRIPT_TERMINATORS
from .normalization import ZERO_WIDTH_CHARS, has_variants, normalize_text
from .word_breaks import segment_runs

#: The maximum text length of a pipeline without a parser, in characters.
MAX_LENGTH = 50_000_000

_WORD_TOKENIZER = "spacy_summ.WordTokenizer.v1"
_CACHE_SIZE = 300_000
_SEGMENT_LENGTH = 200_000
_SEGMENT_BOUNDARY = re.compile(r"[\w.] (?=\w)|。(?=\w)")
# No affix rule splits such a word, except for `LanguageData.letter_prefixes`.
_PLAIN_WORD = r"[A-Za-z][a-z]*$"
_NOT_BETWEEN_LETTERS = r"(?!(?<=[A-Za-z])[A-Za-z])"
# Stripping affixes takes time quadratic in the length of a chunk.
_LONG_CHUNK = rf"^[^{FULL_WIDTH_TERMINATORS}]{{500,}}$"
_ZERO_WIDTH_RUN = f"[{ZERO_WIDTH_CHARS}]{{1,8}}"
# Sentence terminators that spaCy would leave inside a token, where no boundary can be set.
_INFIX_TERMINATORS = (
    rf"[{FULL_WIDTH_TERMINATORS}]|(?<=[a-z]{{2}})[!?](?=[A-Z][a-z])|(?<=[\d)%])\.(?=[A-Z][a-z])"
    rf"|[{SCRIPT_TERMINATORS}]|፡፡|[։۔؟](?!\d)|(?<=[\u0531-\u0587]):"
    rf"|[.!?](?={_ZERO_WIDTH_RUN}[^a-z\d])|(?<=[.!?]){_ZERO_WIDTH_RUN}(?![a-z\d])"
)
# Zero-width characters before a token or after punctuation, which no sentence should include.
_split_zero_width = re.compile(
    rf"(^{_ZERO_WIDTH_RUN}|(?<=[^\w\s{ZERO_WIDTH_CHARS}]){_ZERO_WIDTH_RUN}$)"
).split
_SURROGATE = re.compile("[\ud800-\udfff]")
_CHUNKS_PER_CALL = 100
_OUTER_PUNCTUATION = '"(),.:;?!“”„'
_is_plain_word = re.compile(r"\w{3}[\w,-]*").fullmatch
_COMMON_WHITESPACE = ["\n\n", "\r\n", "\r\n\r\n", "\n\n\n", "\n ", "\n  ", "\n    ", "  "]


def check_text_length(char_count: int) -> None:
    """Raise SummarizerError if `char_count` exceeds `MAX_LENGTH`."""
    if char_count > MAX_LENGTH:
        raise SummarizerError(f"the text exceeds the limit of {MAX_LENGTH:,} characters; split it")


def replace_surrogates(text: str) -> str:
    """Return `text` as an exact `str`, with U+FFFD for each lone surrogate, as spaCy requires."""
    return str.__str__(text if text.isascii() else _SURROGATE.sub("\ufffd", text))


class PrimedTokenizer(Tokenizer):
    """A tokenizer that fills spaCy's chunk cache before each text.

    spaCy stops caching at the first special case of a text, such as a newline or "don't", and
    would therefore split most chunks again at every occurrence.
    """

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.max_cache_size = _CACHE_SIZE
        self._primed_chunks: set[str] = set()

    def __call__(self, text: str) -> Doc:
        text = replace_surrogates(text)
        if len(text) <= _SEGMENT_LENGTH and not has_variants(text):
            return self._tokenize_normalized(text)
        # spaCy doubles a growing Doc, whereas this allocates it once.
        table = np.concatenate(list(map(self._compute_attrs, _split_segments(text))))
        doc: Any = Doc(self.vocab, table[:, 0].data, table[:, 1].data)  # type: ignore[arg-type]
        return doc.from_array([NORM], table[:, 2].copy())

    def _compute_attrs(self, text: str) -> Hashes:
        """Return each token's ORTH, SPACY and NORM. The boundaries ignore spelling variants."""
        normalized_text, offsets = normalize_text(text) if has_variants(text) else (text, None)
        doc: Any = self._tokenize_normalized(normalized_text)
        table = doc.to_array([ORTH, SPACY, NORM])
        if offsets is None:
            return table
        indices, lengths = doc.to_array([IDX, LENGTH]).astype(int).T
        starts, ends = np.array(offsets)[[indices, indices + lengths]]
        parts, position = [], 0
        for index in (ends - starts != lengths).nonzero()[0]:
            words = filter(None, _split_zero_width(text[starts[index] : ends[index]]))
            rows = np.array([(self.vocab[word].orth, 0, 0) for word in words], np.uint64).reshape(
                -1, 3
            )
            rows[-1:, 1] = table[index, 1]
            parts += [table[position:index], rows]
            position = index + 1
        return np.concatenate([*parts, table[position:]])

    def _tokenize_normalized(self, text: str) -> Doc:
        tokenize, primed_chunks, rules = super().__call__, self._primed_chunks, self.rules
        # Nothing is cached within a memory zone.
        if len(primed_chunks) < _CACHE_SIZE and not self.vocab.in_memory_zone:
            if not primed_chunks:
                primed_chunks.update(rules)
                for chunk in _COMMON_WHITESPACE:
                    tokenize(chunk)
            new_chunks = set(text.split()) - primed_chunks
            primed_chunks.update(new_chunks)
            # These seldom contain a special case, so one call can cache many of them.
            plain_chunks = [
                chunk
                for chunk in new_chunks
                if _is_plain_word(word := chunk.strip(_OUTER_PUNCTUATION))
                and word not in rules
                and f"{word}." not in rules
            ]
            joined_chunks = map(" ".join, batched(plain_chunks, _CHUNKS_PER_CALL, strict=False))
            for chunk in [*joined_chunks, *new_chunks.difference(plain_chunks)]:
                tokenize(chunk)
        return tokenize(text)


class WordTokenizer(PrimedTokenizer):
    """A tokenizer that also splits unspaced scripts into words, and Korean particles off nouns."""

    def _tokenize_normalized(self, text: str) -> Doc:
        tokenize = super()._tokenize_normalized
        parts = segment_runs(text, self.vocab.lang or "")
        if len(parts) == 1:
            return tokenize(text)
        pieces_by_part = {
            part: _list_pieces(tokenize(part)) for part in {p for p in parts if isinstance(p, str)}
        }
        pieces: list[str] = []
        for part in parts:
            pieces += pieces_by_part[part] if isinstance(part, str) else part
        return self._make_doc(pieces)

    def _make_doc(self, pieces: list[str]) -> Doc:
        """Return the Doc of `pieces`, each of which is a token or whitespace."""
        words: list[str] = []
        spaces: list[bool] = []
        for piece in filter(None, pieces):
            if piece[0] == " " and words and not spaces[-1] and not words[-1].isspace():
                spaces[-1], piece = True, piece[1:]
            if piece:
                words.append(piece)
                spaces.append(False)
        return Doc(self.vocab, words, spaces)


def _split_segments(text: str) -> Iterator[str]:
    """Yield parts of about `_SEGMENT_LENGTH` characters, which end where a token does."""
    start = 0
    while match := _SEGMENT_BOUNDARY.search(text, start + _SEGMENT_LENGTH):
        yield text[start : match.end()]
        start = match.end()
    yield text[start:]


def _list_pieces(doc: Doc) -> list[str]:
    return [piece for token in doc for piece in (token.text, token.whitespace_) if piece]


def get_tokenizer_settings(lang: str) -> dict[str, Any]:
    """Return the `[nlp]` settings that select the tokenizer for `lang`, if it is not spaCy's."""
    if lang == "xx" or get_language_data(lang).uses_word_tokenizer:
        return {"tokenizer": {"@tokenizers": _WORD_TOKENIZER}}
    return {}


def build_word_tokenizer(nlp: Language) -> Tokenizer:
    """Return a `WordTokenizer` with the rules of the language of `nlp`."""
    return _copy_rules(create_tokenizer()(nlp), WordTokenizer)


def tune_tokenizer(nlp: Language) -> Language:
    """Give `nlp` a faster tokenizer and raise its `max_length`. A custom tokenizer is kept."""
    nlp.max_length = MAX_LENGTH
    original: Any = nlp.tokenizer
    language = get_language_data(nlp.lang or "")
    if language.tokenizer_class and type(original) is language.tokenizer_class.__base__:
        original.__class__ = language.tokenizer_class
    elif type(original) is Tokenizer:
        nlp.tokenizer = _copy_rules(original, PrimedTokenizer)
    return nlp


def _copy_rules(original: Any, tokenizer_class: type[PrimedTokenizer]) -> Tokenizer:
    language = get_language_data(original.vocab.lang or "")
    guard = "" if language.has_affixes_between_letters else _NOT_BETWEEN_LETTERS
    no_prefix = "".join(f"(?!{re.escape(prefix)})" for prefix in language.letter_prefixes)
    return tokenizer_class(
        original.vocab,
        original.rules,
        _extend_pattern(original.prefix_search, f"^{_ZERO_WIDTH_RUN}").search,
        _extend_pattern(original.suffix_search, f"{_ZERO_WIDTH_RUN}$", "፡፡$", guard=guard).search,
        _extend_pattern(original.infix_finditer, _INFIX_TERMINATORS, guard=guard).finditer,
        _extend_pattern(original.token_match, f"^{no_prefix}{_PLAIN_WORD}", _LONG_CHUNK).match,
        original.url_match,
    )


def _extend_pattern(method: Any, *alternatives: str, guard: str = "") -> re.Pattern[str]:
    """Return the pattern that `method` is bound to, with `alternatives` and behind `guard`."""
    original = [method.__self__.pattern] if method else []
    pattern = "|".join([*original, *alternatives])
    return re.compile(
        f"{guard}(?:{pattern})" if guard else pattern, method.__self__.flags if method else 0
    )
