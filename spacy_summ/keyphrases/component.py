"""The base class of the keyphrase components."""

from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example

from ..algorithms.arrays import Floats
from ..errors import SummarizerError
from ..metrics.phrases import METRIC_NAMES, score_phrases
from ..pipeline.components.base import Component
from ..pipeline.doc_state import DocState, StoredKeyphrase
from ..pipeline.keyphrases import Keyphrases
from ..text.segmentation.sentences import Sentences, read_sentences
from .candidates import Candidates
from .options import DEFAULT_OPTIONS, PhraseOptions
from .selection import select_keyphrases


class KeyphraseComponent(Component):
    """Writes `doc._.keyphrases` from the scores that a subclass gives the candidates."""

    result_type = "keyphrases"
    #: A phrase is omitted if better ones cover more than this fraction of its mentions' words.
    max_overlap = 0.6
    #: Whether a phrase may be selected together with a longer phrase that contains it.
    allows_fragments = False

    def __init__(
        self, nlp: Language, name: str, *, n: int, spans_key: str | None, **options: Any
    ) -> None:
        super().__init__(nlp, name)
        self.n = n
        self.options = DEFAULT_OPTIONS.override(**options)
        self.spans_key = spans_key

    def score_candidates(
        self, docs: Sequence[Doc], sentences: Sentences, options: PhraseOptions
    ) -> tuple[Candidates, Floats]:
        """Return the candidate phrases, and a score in [0, 1] for each."""
        raise NotImplementedError

    def predict(
        self, docs: Sequence[Doc], n: int | None = None, options: PhraseOptions | None = None
    ) -> list[list[StoredKeyphrase]]:
        """Return each Doc's best `n` phrases. `n` and `options` default to the settings."""
        sentences = read_sentences(docs)
        if not len(sentences):
            return [[] for _ in docs]
        candidates, scores = self.score_candidates(docs, sentences, options or self.options)
        return list(
            select_keyphrases(
                candidates, scores, n or self.n, self.max_overlap, self.allows_fragments
            )
        )

    def set_annotations(
        self, docs: Sequence[Doc], predictions: list[list[StoredKeyphrase]]
    ) -> None:
        for doc, phrases in zip(docs, predictions, strict=True):
            DocState(doc).keyphrases = phrases
            if self.spans_key:
                spans = [Span(doc, span.start, span.end, "KEYPHRASE") for span in Keyphrases(doc)]
                doc.spans[self.spans_key] = spans

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        """Return the mean scores against `reference._.summary_keyphrases`, for `nlp.evaluate`."""
        rows = [
            score_phrases([span.text for span in Keyphrases(eg.x)], references, eg.x.lang_)
            for eg in examples
            if (references := DocState(eg.reference).reference_keyphrases)
        ]
        return {
            f"keyphrases_{name}": fmean(row[name] for row in rows) if rows else None
            for name in METRIC_NAMES
        }


def get_keyphrase_component(pipeline: Language) -> KeyphraseComponent:
    """Return the last keyphrase component of `pipeline`. Raise if it has none."""
    for _, component in reversed(pipeline.pipeline):
        if isinstance(component, KeyphraseComponent):
            return component
    raise SummarizerError(
        'the config has no keyphrase component; add "keyphrase_ranker", or use the config default'
    )
