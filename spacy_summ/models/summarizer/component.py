"""The component behind `learned_summarizer`."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, Self
from weakref import WeakKeyDictionary

import srsly
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Model, Optimizer

from ...algorithms.arrays import Floats
from ...errors import SummarizerError
from ...pipeline.components.selector import SentenceSelector
from ...pipeline.doc_state import DocState, SelectorConfig
from ...pipeline.salience import ScorerOutput, blend_scores
from ...pipeline.sentence_batch import SentenceBatch
from ..query_ranker.component import QueryRanker
from ..snapshots import SnapshotComponent
from ..weights import ArchitectureMismatchError, FeatureNames
from .inputs import (
    DocInputs,
    DocLabels,
    compute_features,
    list_feature_names,
    make_context,
    make_inputs,
    make_labels,
)
from .model import DocOutputs, compute_loss
from .scoring import compute_learned_scores
from .shipped import SHIPPED_RANKER_PATH, SHIPPED_WEIGHTS_PATH

_MAX_VOCABULARY_DOCS = 2000

# Features cost more than a training step, and a Doc recurs in every epoch.
_example_cache: WeakKeyDictionary[Doc, tuple[Any, DocInputs, DocLabels]] = WeakKeyDictionary()


class LearnedSummarizer(SnapshotComponent, SentenceSelector):
    """Scores and selects sentences with trained models. It starts with the shipped weights.

    `model` predicts a written summary, and `ranker` the sentence with the answer to a query.
    """

    factory = "learned_summarizer"

    def __init__(
        self,
        nlp: Language,
        name: str,
        config: SelectorConfig,
        *,
        model: Model,
        spans_key: str | None,
    ) -> None:
        SentenceSelector.__init__(self, nlp, name, config, spans_key=spans_key)
        self.set_architecture(model)
        self.ranker = QueryRanker(nlp, name).from_bytes(SHIPPED_RANKER_PATH.read_bytes())
        # Another architecture gets its weights from `initialize` or `from_disk`.
        with suppress(ArchitectureMismatchError):
            self.from_bytes(SHIPPED_WEIGHTS_PATH.read_bytes())

    def get_selector_config(self) -> SelectorConfig:
        config = super().get_selector_config()
        self._raise_if_no_weights()
        fingerprints = {
            "weights": self.register_weights(),
            "ranker": self.ranker.register_weights(),
        }
        return config._replace(settings=config.settings | fingerprints)

    def get_salience(self, batch: SentenceBatch) -> tuple[Floats, list[ScorerOutput]]:
        config = self.get_selector_config().to_scorer_config()
        scores = compute_learned_scores(batch, **config.settings)
        return blend_scores(batch, self.name, 1.0, scores, handles_query=True, config=config)

    def _raise_if_no_weights(self) -> None:
        if not self.has_weights:
            raise SummarizerError(
                f"{self.name} has no weights, as the shipped ones do not fit its `model` setting;"
                ' train it with start = "scratch"'
            )

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]] | None = None,
        *,
        nlp: Language | None = None,
        start: str | None = None,
    ) -> None:
        """Set the weights that training starts from.

        Args:
            get_examples: Returns the training examples, for the vocabulary of a new model.
            nlp: The pipeline.
            start: "scratch", "shipped" or the path of a weights file. None keeps the weights.
                "scratch" resets each model that the examples have annotations for.
        """
        if start == "scratch":
            self._reset_models(get_examples() if get_examples else ())
        elif start is not None:
            path = SHIPPED_WEIGHTS_PATH if start == "shipped" else Path(start)
            if not path.is_file():
                raise SummarizerError(
                    f'start is {start!r}, but should be "shipped", "scratch" or a weights file'
                )
            self.from_bytes(path.read_bytes())

    def _reset_models(self, examples: Iterable[Example]) -> None:
        docs = [example.reference for example in islice(examples, _MAX_VOCABULARY_DOCS)]
        if not docs:
            raise SummarizerError(f'{self.name} needs examples for start = "scratch"')
        if any(DocState(doc).reference_answers for doc in docs):
            self.ranker.reset_model()
        if docs := [doc for doc in docs if not _has_only_answers(doc)]:
            self.reset_model()
            self.model.initialize(X=[self._get_example_data(doc)[0] for doc in docs])

    def get_available_features(self) -> FeatureNames:
        return list_feature_names()

    def compute_loss(self, labels: DocLabels, outputs: DocOutputs) -> tuple[float, DocOutputs]:
        return compute_loss(labels, outputs)

    def get_training_data(
        self, example: Example, *, augment: bool
    ) -> tuple[DocInputs, DocLabels] | None:
        self._raise_if_no_weights()
        if _has_only_answers(example.reference):
            return None
        inputs, labels = self._get_example_data(example.reference)
        return (inputs, labels) if labels.sentences.any() else None

    def _get_example_data(self, doc: Doc) -> tuple[DocInputs, DocLabels]:
        names = self.model.attrs["feature_names"]
        if doc not in _example_cache or _example_cache[doc][0] != names:
            context = make_context(doc)
            [labels] = make_labels(context)
            [inputs] = make_inputs(context, compute_features(context), names)
            _example_cache[doc] = names, inputs, labels
        return _example_cache[doc][1:]

    def update(self, examples: Iterable[Example], **settings: Any) -> dict[str, float]:
        """Update `model` by the examples' references, and `ranker` by their answers."""
        examples = list(examples)
        losses = self.ranker.update(examples, losses=settings.pop("losses", None))
        return super().update(examples, losses=losses, **settings)

    def finish_update(self, sgd: Optimizer) -> None:
        super().finish_update(sgd)
        self.ranker.finish_update(sgd)

    def use_params(self, params: dict) -> Iterator[None]:
        for _ in zip(super().use_params(params), self.ranker.use_params(params), strict=True):
            yield

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        if not self.has_weights:
            return b""
        ranker = {} if "ranker" in exclude else {"ranker": self.ranker.to_bytes()}
        return srsly.msgpack_dumps(srsly.msgpack_loads(super().to_bytes()) | ranker)

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        if data or self.has_weights:
            super().from_bytes(data)
            ranker_data = srsly.msgpack_loads(data).get("ranker")
            self.ranker.from_bytes(ranker_data or SHIPPED_RANKER_PATH.read_bytes())
        return self


def _has_only_answers(doc: Doc) -> bool:
    state = DocState(doc)
    return bool(state.reference_answers) and not state.reference_summaries
