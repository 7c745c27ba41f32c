"""The factory of `keyphrase_ranker`, with its settings and defaults."""

from typing import Any, Literal

from spacy.language import Language

from ..pipeline.factories.decorators import component
from ..validation import Count, Fraction
from .options import StopWords, WordCount

KEYPHRASE_ATTRIBUTES = [
    "doc._.keyphrases",
    "span._.keyphrase_score",
    "span._.keyphrase_mentions",
    "doc.sents",
]


@component(
    "keyphrase_ranker", assigns=KEYPHRASE_ATTRIBUTES, default_score_weights={"keyphrases_f10": 0.0}
)
def make_keyphrase_ranker(
    nlp: Language,
    name: str,
    *,
    n: Count = 10,
    method: Literal["default", "textrank"] = "default",
    top_words: Fraction = 0.33,
    stop_words: StopWords = (),
    min_words: WordCount = 1,
    max_words: WordCount | None = None,
    spans_key: str | None = None,
) -> Any:
    from .ranker import KeyphraseRanker

    return KeyphraseRanker(
        nlp,
        name,
        n=n,
        spans_key=spans_key,
        method=method,
        top_words=top_words,
        stop_words=stop_words,
        min_words=min_words,
        max_words=max_words,
    )
