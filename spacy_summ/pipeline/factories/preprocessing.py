"""The registered sentencizer and tokenizer callback."""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from spacy.util import registry

from .decorators import component


@component("layout_sentencizer", assigns=["token.is_sent_start", "doc.sents"])
def make_layout_sentencizer(
    nlp: Language, name: str, *, overwrite: bool = False, clauses: bool = False
) -> Any:
    from ..components.sentencizer import LayoutSentencizer

    return LayoutSentencizer(nlp, name, overwrite=overwrite, clauses=clauses)


@registry.callbacks("spacy_summ.tune_tokenizer.v1")
def make_tokenizer_tuner() -> Callable[[Language], Language]:
    from ...text.tokenizer import tune_tokenizer

    return tune_tokenizer


@registry.tokenizers("spacy_summ.WordTokenizer.v1")
def make_word_tokenizer() -> Callable[[Language], Any]:
    from ...text.tokenizer import build_word_tokenizer

    return build_word_tokenizer
