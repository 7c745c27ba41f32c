"""The factories and architectures of the trained components, with their settings and defaults."""

from typing import TYPE_CHECKING, Any

from pydantic import InstanceOf
from spacy.language import Language
from spacy.util import registry
from thinc.api import Model

from ..algorithms.arrays import Floats
from ..algorithms.selection_state import GainFunction
from ..keyphrases.factories import KEYPHRASE_ATTRIBUTES
from ..keyphrases.options import StopWords, WordCount
from ..pipeline.factories.decorators import (
    ROUGE_WEIGHTS,
    SCORER_ATTRIBUTES,
    component,
    make_selector_config,
    scorer,
)
from ..pipeline.registry import scorers, selectors
from ..validation import Count, Fraction

if TYPE_CHECKING:
    from ..pipeline.sentence_batch import SentenceBatch

SUMMARIZER_MODEL = {
    "@architectures": "spacy_summ.Summarizer.v1",
    "vocabulary_size": 1500,
    "embedding_width": 8,
    "sentence_width": 64,
    "ngram_width": 32,
}
KEYPHRASE_MODEL = {
    "@architectures": "spacy_summ.KeyphraseClassifier.v1",
    "vocabulary_size": 20_000,
    "embedding_width": 8,
    "hidden_width": 64,
}


@registry.architectures("spacy_summ.Summarizer.v1")
def make_summarizer_model(
    vocabulary_size: int, embedding_width: int, sentence_width: int, ngram_width: int
) -> Model:
    from .summarizer.model import build_model

    return build_model(vocabulary_size, embedding_width, sentence_width, ngram_width)


@registry.architectures("spacy_summ.KeyphraseClassifier.v1")
def make_keyphrase_model(vocabulary_size: int, embedding_width: int, hidden_width: int) -> Model:
    from .keyphrase_classifier.model import build_model

    return build_model(vocabulary_size, embedding_width, hidden_width)


@component(
    "learned_summarizer",
    settings_from=[make_selector_config],
    default_config={"model": SUMMARIZER_MODEL},
    assigns=["span._.summary_rank", *SCORER_ATTRIBUTES],
    default_score_weights=ROUGE_WEIGHTS | {"rouge2_f": 1.0},
)
def make_learned_summarizer(
    nlp: Language,
    name: str,
    *,
    model: InstanceOf[Model],
    spans_key: str | None = None,
    dangling: Fraction = 0.7,
    cross_encoder: str | None = None,
    candidates: Count = 20,
    **settings: Any,
) -> Any:
    from .summarizer.component import LearnedSummarizer

    settings |= {"dangling": dangling, "cross_encoder": cross_encoder, "candidates": candidates}
    config = make_selector_config(name, "learned_summarizer", **settings)
    return LearnedSummarizer(nlp, name, config, model=model, spans_key=spans_key)


@scorers.register("learned_summarizer")
def score_with_weights(batch: SentenceBatch, **settings: Any) -> Floats:
    """`settings` are the component's, and the fingerprints that it adds to them on each Doc."""
    from .summarizer.scoring import compute_learned_scores

    return compute_learned_scores(batch, **settings)


@selectors.register("learned_summarizer")
def select_with_weights(batch: SentenceBatch, salience: Floats, **settings: Any) -> GainFunction:
    from .summarizer.scoring import make_learned_gain_function

    return make_learned_gain_function(batch, salience, **settings)


@component(
    "keyphrase_classifier",
    default_config={"model": KEYPHRASE_MODEL},
    assigns=KEYPHRASE_ATTRIBUTES,
    default_score_weights={"keyphrases_f10": 1.0},
)
def make_keyphrase_classifier(
    nlp: Language,
    name: str,
    *,
    model: InstanceOf[Model],
    n: Count = 10,
    stop_words: StopWords = (),
    min_words: WordCount = 1,
    max_words: WordCount | None = None,
    spans_key: str | None = None,
) -> Any:
    from .keyphrase_classifier.component import KeyphraseClassifier

    return KeyphraseClassifier(
        nlp,
        name,
        model=model,
        n=n,
        spans_key=spans_key,
        stop_words=stop_words,
        min_words=min_words,
        max_words=max_words,
    )


@scorer("fksvm_scorer")
def score_with_svm(batch: SentenceBatch) -> Floats:
    from .svm import compute_svm_scores

    return compute_svm_scores(batch)
