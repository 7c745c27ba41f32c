"""Training examples from a DocBin, with each Doc's query, title and sources."""

from collections.abc import Iterator
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..errors import SummarizerError
from ..evaluation.doc_conversion import read_docs


class SummaryCorpus:
    """Reads a DocBin once. spaCy's reader would drop the user data of the predicted Doc."""

    def __init__(self, path: str | None) -> None:
        self.path = path
        self._docs: list[Doc] | None = None

    def __call__(self, nlp: Language) -> Iterator[Example]:
        if self._docs is None:
            if not self.path or not Path(self.path).is_file():
                raise SummarizerError(f"no DocBin {self.path}; give --paths.train and --paths.dev")
            docs = read_docs(Path(self.path), nlp.vocab)
            # The output of a frozen component is constant, so it runs once and not in every epoch.
            for name, component in nlp.components:
                if name in nlp.config["training"]["frozen_components"]:
                    docs = list(map(component, docs))
            self._docs = docs
        return (Example(doc, doc) for doc in self._docs)
