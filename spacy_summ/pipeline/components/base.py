"""Base classes of the components. Each works on a batch of Docs; one Doc is a batch of one."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import Example

from ...metrics import answers
from ...metrics.rouge import METRIC_NAMES, rouge
from ...text.auxiliary_texts import register_tokenizer
from ..doc_state import DocState
from ..extensions import ResultType, register_extensions
from ..summary import Summary, get_output_sentences

# Larger batches save no more call overhead, and no longer fit in the processor's cache.
_MAX_BATCH_TOKENS = 120_000
_MAX_BATCH_DOCS = 4096


class Component(Pipe):
    """A pipe that computes its result with `predict` and stores it with `set_annotations`."""

    #: What it stores on the Doc, which decides the `._` attributes to register.
    result_type: ResultType | None = None

    def __init__(self, nlp: Language, name: str) -> None:
        self.nlp = nlp
        self.name = name
        register_tokenizer(nlp)
        register_extensions(self.result_type)

    def __setstate__(self, state: Any) -> None:
        # Unpickling skips `__init__`, possibly in a process that has no extensions yet.
        register_extensions(self.result_type)
        super().__setstate__(state)  # type: ignore[misc]

    def predict(self, docs: Sequence[Doc]) -> Any:
        """Compute the result for `docs`. Only missing sentence boundaries are set on them."""
        raise NotImplementedError

    def set_annotations(self, docs: Sequence[Doc], predictions: Any) -> None:
        """Store the output of `predict` on `docs`."""
        raise NotImplementedError

    def annotate(self, docs: Sequence[Doc]) -> None:
        """Process `docs`, which share one Vocab, in place."""
        self.set_annotations(docs, self.predict(docs))

    def __call__(self, doc: Doc) -> Doc:
        register_tokenizer(self.nlp)
        self.annotate([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        register_tokenizer(self.nlp)
        for docs in split_batches(stream, batch_size):
            try:
                self.annotate(docs)
            except Exception as batch_error:
                yield from self._isolate_failures(docs, batch_error)
            else:
                yield from docs

    def _isolate_failures(self, docs: list[Doc], batch_error: Exception) -> Iterator[Doc]:
        """Pass each Doc that fails alone to the error handler; with none, raise `batch_error`."""
        errors: dict[int, Exception] = {}
        for index, doc in enumerate(docs):
            try:
                self(doc)
            except Exception as error:
                errors[index] = error
        if not errors:
            raise batch_error
        for index, doc in enumerate(docs):
            if index in errors:
                self.get_error_handler()(self.name, self, [doc], errors[index])
            else:
                yield doc


class SummaryComponent(Component):
    """A component after which a Doc has a summary."""

    result_type: ResultType = "summary"

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        """Return the mean ROUGE and the answer retention, for `nlp.evaluate`.

        They use `reference._.summary_references` and `reference._.summary_answers`. A score is None
        if no example has the annotation.
        """
        examples = list(examples)
        rows = [
            rouge(get_output_sentences(Summary(eg.predicted)), references, lang=eg.predicted.lang_)
            for eg in examples
            if (references := DocState(eg.reference).reference_summaries)
        ]
        hits = [
            answers.contains_answer(" ".join(get_output_sentences(Summary(eg.predicted))), expected)
            for eg in examples
            if (expected := DocState(eg.reference).reference_answers)
        ]
        scores = {name: fmean(row[name] for row in rows) if rows else None for name in METRIC_NAMES}
        return scores | {answers.METRIC_NAME: fmean(hits) if hits else None}


class BytesSerializationMixin:
    """Implements `to_disk` and `from_disk` as one file with the content of `to_bytes`."""

    file_name: str
    to_bytes: Callable[..., bytes]
    from_bytes: Callable[..., Any]

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(exist_ok=True)
        (Path(path) / self.file_name).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Any:
        return self.from_bytes((Path(path) / self.file_name).read_bytes())


def is_result_component(component: object) -> bool:
    """Return whether `component` produces a summary or keyphrases, unlike preprocessing."""
    return isinstance(component, Component) and component.result_type is not None


def split_batches(docs: Iterable[Doc], max_size: int) -> Iterator[list[Doc]]:
    """Yield batches of Docs that share one Vocab.

    It never reads ahead of a full batch, so consecutive components process the same batch in turn
    and share its cached sentences.
    """
    batch: list[Doc] = []
    token_count = 0
    for doc in docs:
        if batch and doc.vocab is not batch[0].vocab:
            yield batch
            batch, token_count = [], 0
        batch.append(doc)
        token_count += len(doc)
        if token_count >= _MAX_BATCH_TOKENS or len(batch) >= min(max_size, _MAX_BATCH_DOCS):
            yield batch
            batch, token_count = [], 0
    if batch:
        yield batch
