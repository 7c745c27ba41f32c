"""Conversion of records to Docs that carry the inputs of scoring and training."""

import time
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ..config import get_cached_pipeline
from ..errors import SummarizerError
from ..pipeline.doc_state import DocState
from ..pipeline.options import DOC_OPTION_NAMES
from ..pipeline.runner import prepare_doc
from ..text.combine import SEPARATOR
from ..text.segmentation.sentences import make_sentences
from ..text.sources import get_source_offsets
from .records import Record


def convert_records(records: Iterable[Record]) -> list[Doc]:
    """Tokenize and segment each record into a Doc that all systems share."""
    docs = []
    for record in records:
        nlp = get_cached_pipeline("lead", record.language)
        start_time = time.process_time()
        doc = prepare_doc(list(record.documents), nlp)
        make_sentences([doc])
        milliseconds = 1000 * (time.process_time() - start_time)
        state = DocState(doc)
        state.set_option("query", record.query)
        state.set_option("title", record.title)
        state.reference_summaries, state.reference_keyphrases = record.references, record.keyphrases
        state.reference_answers = record.answers
        state.corpus_metadata = {
            "id": record.id,
            "digest": record.digest,
            "extracts": [_resolve_extract(record, doc, extract) for extract in record.extracts],
            "ms": milliseconds,
        }
        docs.append(doc)
    return docs


def get_record_metadata(doc: Doc) -> dict[str, Any]:
    """Return the "id", "digest" and "extracts" of a Doc's record, and its preprocessing "ms"."""
    return DocState(doc).corpus_metadata


def get_source_texts(doc: Doc) -> list[str | Doc]:
    """Return the source texts that were combined into `doc`."""
    text, separator_length = doc.text, len(SEPARATOR)
    bounds = pairwise([*get_source_offsets(doc), len(text) + separator_length])
    return [text[start : end - separator_length] for start, end in bounds]


def reprocess_doc(doc: Doc, nlp: Language) -> Doc:
    """Return a new Doc for the same record, preprocessed by `nlp`."""
    new_doc = prepare_doc(get_source_texts(doc), nlp)
    for name in DOC_OPTION_NAMES:
        DocState(new_doc).set_option(name, DocState(doc).get_option(name))
    return new_doc


def write_docs(path: Path, docs: Sequence[Doc]) -> None:
    """Write Docs to a DocBin, with their sentence boundaries and user data."""
    DocBin(["NORM", "SENT_START"], store_user_data=True, docs=docs).to_disk(path)


def read_docs(path: Path, vocab: Vocab) -> list[Doc]:
    """Read the Docs that `write_docs` wrote."""
    return list(DocBin(store_user_data=True).from_disk(path).get_docs(vocab))


def _resolve_extract(record: Record, doc: Doc, extract: list[int | str]) -> list[str]:
    """Replace the sentence indices in `extract` with the sentences' texts."""
    sentences = [sent.text for sent in doc.sents]
    for item in extract:
        if isinstance(item, int) and not 0 <= item < len(sentences):
            raise SummarizerError(
                f"record {record.id}: an extract has sentence {item}, but the sentences are"
                f" 0 to {len(sentences) - 1}; give their texts instead"
            )
    return [sentences[item] if isinstance(item, int) else item for item in extract]
