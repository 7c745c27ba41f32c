"""Term filtering, and construction of the sentence-term matrix."""

from collections.abc import Sequence
from typing import Annotated, Any

import numpy as np
from pydantic import BaseModel, BeforeValidator, field_validator
from spacy.attrs import ENT_IOB, POS
from spacy.parts_of_speech import IDS as POS_IDS
from spacy.tokens import Doc

from ..algorithms.arrays import Bools, Hashes, Ints, unique_with_inverse
from ..algorithms.segments import Segments
from ..algorithms.term_matrix import SentenceTermMatrix
from ..errors import SummarizerError
from ..validation import validate_value
from .acronyms import resolve_acronyms
from .hashing import hash_string
from .lexicon import WORD
from .tokens import IOB_BEGIN, IOB_INSIDE, Tokens, read_attrs


def _list_to_tuple(value: Any) -> Any:
    return tuple(value) if isinstance(value, list) else value


_Strings = Annotated[tuple[str, ...], BeforeValidator(_list_to_tuple)]


class TermConfig(BaseModel, frozen=True, extra="forbid"):
    """The `terms` setting of a component."""

    pos: _Strings = ()
    entities: bool = False
    stop_words: _Strings = ()

    @classmethod
    def from_setting(cls, setting: dict[str, Any] | None) -> TermConfig:
        return validate_value("terms", setting, cls) if setting else DEFAULT_TERM_CONFIG

    @field_validator("pos")
    @classmethod
    def _validate_tags(cls, tags: tuple[str, ...]) -> tuple[str, ...]:
        if unknown := [tag for tag in tags if tag not in POS_IDS]:
            raise SummarizerError(f"terms.pos has {unknown[0]!r}; use tags such as NOUN or VERB")
        return tags


DEFAULT_TERM_CONFIG = TermConfig()


def count_terms(
    docs: Sequence[Doc],
    tokens: Tokens,
    token_segments: Segments,
    doc_segments: Segments,
    terms: TermConfig,
) -> SentenceTermMatrix:
    """Return the sentence-term matrix of `docs`.

    Args:
        docs: The Docs, for their tags and entities.
        tokens: The tokens of `docs`.
        token_segments: The tokens of each sentence.
        doc_segments: The sentences of each Doc.
        terms: Which tokens count as terms.
    """
    term_hashes, stem_ids = tokens.stems
    token_indices, stem_tokens = resolve_acronyms(tokens, _find_terms(docs, tokens, terms))
    term_ids = stem_ids[stem_tokens]
    if terms.entities:
        starts, entity_hashes = _find_entities(docs, tokens)
        term_hashes, inverse = unique_with_inverse(np.concatenate([term_hashes, entity_hashes]))
        term_ids = np.concatenate([inverse[term_ids], inverse[len(inverse) - len(entity_hashes) :]])
        token_indices = np.concatenate([token_indices, starts])
    return SentenceTermMatrix(
        doc_segments, token_segments.ids[token_indices], term_ids, term_hashes, token_indices
    )


def _find_terms(docs: Sequence[Doc], tokens: Tokens, terms: TermConfig) -> Bools:
    is_term = tokens.has_flag(WORD) & ~tokens.is_stop
    if terms.stop_words:
        term_hashes, stem_ids = tokens.stems
        stop_hashes = tokens.lexicon.get_stem_hashes(list(terms.stop_words))
        is_term &= ~np.isin(term_hashes, stop_hashes)[stem_ids] & ~np.isin(
            tokens.get_field("stem"), stop_hashes
        )
    if terms.pos:
        # 0 is "no tag": without a tagger the filter lets everything through.
        allowed_tags = [0, *(int(POS_IDS[tag]) for tag in terms.pos)]
        is_term &= np.isin(read_attrs(docs, [POS])[tokens.doc_token_indices, 0], allowed_tags)
    return is_term


def _find_entities(docs: Sequence[Doc], tokens: Tokens) -> tuple[Ints, Hashes]:
    """Return the first token index of each named entity, and a hash of its text."""
    iob = read_attrs(docs, [ENT_IOB])[tokens.doc_token_indices, 0]
    runs = Segments.from_starts(iob != IOB_INSIDE)
    is_entity = iob[runs.starts] == IOB_BEGIN
    starts, ends = runs.starts[is_entity], runs.ends[is_entity]
    entity_hashes = [
        hash_string(" ".join(["entity", *map(tokens.get_text, range(start, end))]).lower())
        for start, end in zip(starts, ends, strict=True)
    ]
    return starts, np.array(entity_hashes, np.uint64)
