"""The public form of a Doc's keyphrases."""

from collections.abc import Iterable
from typing import Any

from spacy.tokens import Doc, Span

from ..errors import SummarizerError
from ..text.normalization import ZERO_WIDTH_CHARS, remove_ignorable_chars
from ..text.sources import to_source_range
from ..text.whitespace import unwrap_lines
from .doc_state import CharRange, DocState, StoredKeyphrase


class Keyphrases(list[Span]):
    """A list with a `Span` for each keyphrase of a Doc, best first.

    `Keyphrases(doc)` is `doc._.keyphrases`, also where another package owns that name.

    Args:
        doc: A Doc that a keyphrase component has processed.
    """

    def __init__(self, doc: Doc) -> None:
        if (phrases := DocState(doc).keyphrases) is None:
            raise SummarizerError(
                'this Doc has no keyphrases yet; use nlp.add_pipe("keyphrase_ranker"),'
                " and keep user data in a DocBin"
            )
        self.doc, self._phrases = doc, phrases
        super().__init__(_make_spans(doc, (phrase.char_range for phrase in phrases)))

    def __reduce__(self) -> tuple[Any, ...]:
        # A Span cannot be pickled, but its Doc and offsets can.
        token_ranges = [(span.start, span.end) for span in self]
        return _restore_keyphrases, (self.doc, self._phrases, token_ranges)

    def to_json(self) -> list[dict[str, Any]]:
        """Return the phrases as plain data. Each mention's offsets index its source text."""
        spans = _make_spans(self.doc, (phrase.char_range for phrase in self._phrases))
        return [
            {
                "text": _get_display_text(span),
                "score": phrase.score,
                "mentions": [to_source_range(self.doc, *mention) for mention in phrase.mentions],
            }
            for span, phrase in zip(spans, self._phrases, strict=True)
        ]


def _restore_keyphrases(
    doc: Doc, phrases: list[StoredKeyphrase], token_ranges: list[tuple[int, int]]
) -> Keyphrases:
    keyphrases = Keyphrases.__new__(Keyphrases)
    keyphrases.doc, keyphrases._phrases = doc, phrases
    keyphrases.extend(doc[start:end] for start, end in token_ranges)
    return keyphrases


def get_keyphrase_score(span: Span) -> float | None:
    """Return the score of the keyphrase that `span` is a mention of, if any."""
    phrase = _find_phrase(span)
    return phrase and phrase.score


def get_keyphrase_mentions(span: Span) -> list[Span]:
    """Return all mentions of the keyphrase that `span` is a mention of."""
    phrase = _find_phrase(span)
    return _make_spans(span.doc, phrase.mentions) if phrase else []


def _find_phrase(span: Span) -> StoredKeyphrase | None:
    phrases, start, end = DocState(span.doc).keyphrases or [], span.start_char, span.end_char
    for phrase in phrases:
        if (start, end) in phrase.mentions:
            return phrase
    # A later merge of tokens can make a mention's Span wider than the mention.
    for phrase in phrases:
        inside = [mention for mention in phrase.mentions if start <= mention[0] < mention[1] <= end]
        if span in _make_spans(span.doc, inside):
            return phrase
    return None


def _make_spans(doc: Doc, char_ranges: Iterable[CharRange]) -> list[Any]:
    return [doc.char_span(start, end, alignment_mode="expand") for start, end in char_ranges]


def _get_display_text(span: Span) -> str:
    """Return the text of `span` on one line, without invisible characters and hyphenation."""
    words = (remove_ignorable_chars(t.text.strip(ZERO_WIDTH_CHARS)) + t.whitespace_ for t in span)
    return unwrap_lines("".join(words))
