"""The training of the ranker, which is a part of `learned_summarizer`."""

from functools import cache
from weakref import WeakKeyDictionary

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from ...algorithms.arrays import Bools, Floats
from ...metrics.answers import contains_answer
from ...pipeline.doc_state import DocState
from ...pipeline.sentence_batch import SentenceBatch
from ...text.segmentation.sentences import make_sentences
from ..snapshots import SnapshotComponent
from ..weights import FeatureNames, Features, stack_features
from .features import compute_features
from .model import build_model, compute_loss

# Features cost more than a training step, and a Doc recurs in every epoch.
_example_cache: WeakKeyDictionary[Doc, tuple[Features, Bools] | None] = WeakKeyDictionary()


class QueryRanker(SnapshotComponent):
    """Learns from the examples that have a query and `doc._.summary_answers`."""

    factory = "the query ranker"

    def __init__(self, nlp: Language, name: str) -> None:
        super().__init__(nlp, name)
        self.set_architecture(build_model())

    def get_available_features(self) -> FeatureNames:
        return _list_feature_names()

    def reset_model(self) -> None:
        """Replace the model by one whose weights are zero."""
        super().reset_model()
        [linear], names = self.model.layers, self.model.attrs["feature_names"]["sentences"]
        linear.initialize(X=np.zeros((1, len(names)), np.float32))
        linear.get_param("W").fill(0)

    def get_training_data(self, example: Example, *, augment: bool) -> tuple[Floats, Bools] | None:
        doc = example.reference
        if doc not in _example_cache:
            _example_cache[doc] = _compute_features_and_labels(doc)
        if (data := _example_cache[doc]) is None:
            return None
        features, labels = data
        return stack_features(features, self.model.attrs["feature_names"]["sentences"]), labels

    def compute_loss(self, labels: Bools, outputs: Floats) -> tuple[float, Floats]:
        return compute_loss(labels, outputs)


def _compute_features_and_labels(doc: Doc) -> tuple[Features, Bools] | None:
    if not (answers := DocState(doc).reference_answers):
        return None
    batch, text = SentenceBatch([doc], make_sentences([doc])), doc.text
    char_ranges = zip(batch.sentences.start_chars, batch.sentences.end_chars, strict=True)
    labels = np.array(
        [contains_answer(text[start:end], answers) for start, end in char_ranges], bool
    )
    # A heading is not selected while body text remains.
    labels = labels & ~batch.sentences.is_heading
    return (compute_features(batch, 0), labels) if batch.query_words and labels.any() else None


@cache
def _list_feature_names() -> FeatureNames:
    doc = Doc(Vocab(), ["word"])
    DocState(doc).set_option("query", "word")
    return {"sentences": list(compute_features(SentenceBatch([doc], make_sentences([doc])), 0))}
