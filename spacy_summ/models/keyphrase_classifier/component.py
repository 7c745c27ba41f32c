"""The component behind `keyphrase_classifier`."""

import random
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Self
from weakref import WeakKeyDictionary

import numpy as np
import srsly
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Model

from ...algorithms.arrays import Bools, Floats
from ...errors import SummarizerError
from ...keyphrases.candidates import Candidates
from ...keyphrases.component import KeyphraseComponent
from ...keyphrases.options import PhraseOptions
from ...pipeline.doc_state import DocState
from ...text.idf import CorpusIdf
from ...text.segmentation.sentences import Sentences, make_sentences
from ..layers import sigmoid
from ..trainable import TrainableComponent
from ..weights import FeatureNames, serialize_weights
from .inputs import PhraseInputs, find_candidates, list_feature_names, make_inputs, make_labels
from .model import MIN_DOCUMENT_COUNT, compute_loss

# Training drops the tags of this fraction of Docs, so that the weights also suit a blank pipeline.
_TAG_DROPOUT_RATE = 0.25

# Features cost more than a training step, and a Doc recurs in every epoch.
_example_cache: WeakKeyDictionary[Doc, dict[tuple[CorpusIdf, bool], tuple[PhraseInputs, Bools]]]
_example_cache = WeakKeyDictionary()


class KeyphraseClassifier(TrainableComponent, KeyphraseComponent):
    """Scores candidate phrases with a model that is trained on `doc._.summary_keyphrases`."""

    factory = "keyphrase_classifier"
    # Higher than the ranker's, as the model learns when a phrase and a longer one are both given.
    max_overlap = 0.8
    allows_fragments = True

    def __init__(
        self,
        nlp: Language,
        name: str,
        *,
        model: Model,
        n: int,
        spans_key: str | None,
        **options: Any,
    ) -> None:
        KeyphraseComponent.__init__(self, nlp, name, n=n, spans_key=spans_key, **options)
        self.set_architecture(model)
        self._idf: CorpusIdf | None = None
        #: Whether the training texts had part-of-speech tags.
        self.uses_tags = False

    @property
    def idf(self) -> CorpusIdf:
        """The IDF of words and phrases in the training texts."""
        if self._idf is None:
            raise SummarizerError(
                f"{self.name} is not trained, and no weights ship; run spacy train with"
                ' configs/training/keyphrases.cfg, or use "keyphrase_ranker"'
            )
        return self._idf

    def score_candidates(
        self, docs: Sequence[Doc], sentences: Sentences, options: PhraseOptions
    ) -> tuple[Candidates, Floats]:
        candidates = find_candidates(docs, sentences, self.uses_tags, options)
        features, symbols = self._make_inputs(candidates)
        doc_rows = [rows for rows in candidates.doc_segments if rows.stop > rows.start]
        logits = self.model.predict([PhraseInputs(features[i], symbols[i]) for i in doc_rows])
        return candidates, sigmoid(np.concatenate([[], *logits]))

    def _make_inputs(self, candidates: Candidates) -> PhraseInputs:
        return make_inputs(candidates, self.idf, self.model.attrs["feature_names"])

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]] | None = None,
        *,
        nlp: Language | None = None,
    ) -> None:
        """Fit the IDF and the vocabulary on the training examples, and set random weights."""
        docs = [eg.reference for eg in (get_examples() if get_examples else ())]
        docs = list(filter(_has_training_phrases, docs))
        terms, has_phrase, self.uses_tags = [], False, False
        for doc in docs:
            candidates = find_candidates([doc], make_sentences([doc]), use_tags=True)
            terms.append(np.union1d(candidates.phrase_hashes, candidates.words.word_hashes))
            has_phrase |= len(candidates) > 0
            self.uses_tags |= bool(candidates.words.tags.any())
        if not has_phrase:
            raise SummarizerError(
                f"{self.name} has no text with keyphrases to learn from; set"
                " doc._.summary_keyphrases, or use spacy-summ convert"
            )
        self._idf = CorpusIdf.fit(terms, min(MIN_DOCUMENT_COUNT, len(docs)))
        self.reset_model()
        self.model.initialize(X=[self._get_example_data(doc, self.uses_tags)[0] for doc in docs])

    def get_available_features(self) -> FeatureNames:
        return list_feature_names()

    def compute_loss(self, labels: Bools, outputs: Floats) -> tuple[float, Floats]:
        return compute_loss(labels, outputs)

    def get_training_data(
        self, example: Example, *, augment: bool
    ) -> tuple[PhraseInputs, Bools] | None:
        if not _has_training_phrases(example.reference):
            return None
        use_tags = self.uses_tags and not (augment and random.random() < _TAG_DROPOUT_RATE)
        inputs, labels = self._get_example_data(example.reference, use_tags)
        return (inputs, labels) if len(labels) else None

    def _get_example_data(self, doc: Doc, use_tags: bool) -> tuple[PhraseInputs, Bools]:
        cached, key = _example_cache.setdefault(doc, {}), (self.idf, use_tags)
        if key not in cached:
            candidates = find_candidates([doc], make_sentences([doc]), use_tags)
            labels = make_labels(doc, candidates, DocState(doc).reference_keyphrases)
            cached[key] = self._make_inputs(candidates), labels
        return cached[key]

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        if not self.has_weights:
            return b""
        parts = [serialize_weights(self.model), self.idf.to_bytes(), self.uses_tags]
        return srsly.msgpack_dumps(parts)

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        if data:
            try:
                weights, idf, uses_tags = srsly.msgpack_loads(data)
            except ValueError, TypeError:
                raise SummarizerError(f"the data is not a weights file of {self.factory}") from None
            self.load_weights(weights)
            self._idf, self.uses_tags = CorpusIdf.from_bytes(idf), uses_tags
        return self


def _has_training_phrases(doc: Doc) -> bool:
    return bool(DocState(doc).reference_keyphrases) and not all(token.is_space for token in doc)
