"""The component behind every scorer factory."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import dropwhile
from pathlib import Path
from typing import Any, Self

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Corpus, Example, JsonlCorpus, PlainTextCorpus

from ...algorithms.arrays import Hashes
from ...errors import SummarizerError
from ...text.idf import CorpusIdf
from ...text.segmentation.sentences import read_sentences
from ...text.terms import TermConfig
from ..doc_state import DocState, ScorerConfig
from ..lazy_selection import record_scored_batch
from ..registry import get_similarity_function
from ..salience import ScorerOutput, blend_scores
from ..sentence_batch import SentenceBatch
from .base import BytesSerializationMixin, SummaryComponent, is_result_component, split_batches


class SentenceScorer(BytesSerializationMixin, SummaryComponent):
    """Writes `sent._.salience` from the scores that `method` returns."""

    file_name = "idf.msgpack"

    def __init__(
        self,
        nlp: Language,
        name: str,
        method: Callable[..., Any],
        settings: dict[str, Any],
        *,
        weight: float,
        terms: dict[str, Any] | None,
        handles_query: bool,
        stored_factory: str | None = None,
    ) -> None:
        super().__init__(nlp, name)
        self.method = partial(method, **settings)
        self.similarity = settings.get("similarity")
        get_similarity_function(self.similarity)  # validates it before the first text
        self.weight = weight
        self.term_config = TermConfig.from_setting(terms)
        self.handles_query = handles_query
        self.idf: CorpusIdf | None = None
        self._config = (
            ScorerConfig(stored_factory, settings, terms, handles_query) if stored_factory else None
        )

    def predict(self, docs: Sequence[Doc]) -> list[ScorerOutput]:
        """Return each Doc's scores, blended with those of earlier scorers."""
        sentences = read_sentences(docs)
        batch = SentenceBatch(docs, sentences, self.term_config, self.idf, self.similarity)
        scores = np.asarray(self.method(batch) if len(batch) else [], float)
        if scores.shape != (len(batch),) or not (scores < np.inf).all():
            raise SummarizerError(f"{self.name} must give one number for each sentence, never NaN")
        # A Doc cannot store a fitted IDF.
        config = None if self.idf else self._config
        _, outputs = blend_scores(
            batch, self.name, self.weight, scores, handles_query=self.handles_query, config=config
        )
        return outputs

    def set_annotations(self, docs: Sequence[Doc], predictions: list[ScorerOutput]) -> None:
        states = list(map(DocState, docs))
        for state, output in zip(states, predictions, strict=True):
            state.set_scores(*output)
        record_scored_batch(states)

    def fit(self, corpus: Iterable[str | Doc]) -> Self:
        """Weight terms by their IDF in `corpus`. The IDF is saved with the pipeline.

        Args:
            corpus: Texts or Docs. They go through the components before this one.
        """
        if isinstance(corpus, str | Doc):
            raise SummarizerError("fit takes many texts or Docs; put a single one in a list")
        self.idf = CorpusIdf.fit(self._iterate_doc_terms(corpus))
        return self

    def _iterate_doc_terms(self, corpus: Iterable[str | Doc]) -> Iterator[Hashes]:
        components = self.nlp.components
        skipped_names = [name for name, pipe in components if is_result_component(pipe)]
        skipped_names += dict(dropwhile(lambda item: item[1] is not self, components))
        processed = self.nlp.pipe(corpus, disable=skipped_names)
        for docs in split_batches(processed, self.nlp.batch_size):
            matrix = read_sentences(docs).get_term_matrix(docs, self.term_config)
            yield from (matrix.term_hashes[columns] for columns in matrix.doc_columns)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]] | None = None,
        *,
        nlp: Language | None = None,
        corpus: str | None = None,
    ) -> None:
        """Fit the IDF on the file `corpus`: a DocBin, JSON Lines with "text", or lines of text."""
        # A sourced component was built for another pipeline.
        self.nlp = nlp or self.nlp
        if corpus is None:
            return
        path = Path(corpus)
        if not path.is_file():
            raise SummarizerError(f"{self.name}: no file {corpus} to fit the IDF on")
        reader = {".spacy": Corpus, ".jsonl": JsonlCorpus}.get(path.suffix.lower(), PlainTextCorpus)
        # While a pipeline is initialized, its sourced components are disabled.
        disabled_names = self.nlp.disabled
        for name in disabled_names:
            self.nlp.enable_pipe(name)
        self.fit(example.reference.text for example in reader(path)(self.nlp))
        for name in disabled_names:
            self.nlp.disable_pipe(name)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return self.idf.to_bytes() if self.idf else b""

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        self.idf = CorpusIdf.from_bytes(data) if data else None
        return self
