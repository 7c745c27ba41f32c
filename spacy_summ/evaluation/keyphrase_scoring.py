"""Running keyphrase configs on a corpus, and scoring their predictions."""

import time
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from spacy.tokens import Doc

from ..api import extract_keyphrases
from ..config import (
    KEYPHRASE_PREFIX,
    is_installed,
    list_configs,
    load,
    needs_download,
    resolve_keyphrase_config,
)
from ..metrics.phrases import METRIC_NAMES, score_phrases
from ..pipeline.doc_state import DocState
from .doc_conversion import get_record_metadata, get_source_texts

#: The output path of the classifier that `spacy project run train` trains.
TRAINED_CLASSIFIER_PATH = Path("training/keyphrases/model-best")


def split_keyphrase_configs(names: str) -> list[str]:
    """Parse comma-separated config names.

    "all" selects every installed config, and the trained classifier if it exists.
    """
    if names == "all":
        return [
            *filter(is_installed, list_configs(KEYPHRASE_PREFIX)),
            *[str(TRAINED_CLASSIFIER_PATH)] * TRAINED_CLASSIFIER_PATH.exists(),
        ]
    return [str(resolve_keyphrase_config(name.strip())) for name in names.split(",")]


def score_keyphrases(corpus: str, docs: Sequence[Doc], configs: Sequence[str]) -> dict[str, Any]:
    """Return one entry of "keyphrases" in scores.json. Configs for other languages are skipped."""
    rows = []
    for config in configs:
        is_language_specific = needs_download(config) or Path(config).is_dir()
        languages = {doc.lang_ for doc in docs}
        pipelines = {
            lang: load(config, lang=None if is_language_specific else lang) for lang in languages
        }
        if any(nlp.lang != lang for lang, nlp in pipelines.items()):
            continue
        texts = list(map(get_source_texts, docs))
        start_time = time.process_time()
        predictions = [
            [
                span.text
                for span in extract_keyphrases(source_texts, 10, config=pipelines[doc.lang_])
            ]
            for source_texts, doc in zip(texts, docs, strict=True)
        ]
        milliseconds = 1000 * (time.process_time() - start_time) / len(docs)
        scores = [
            score_phrases(phrases, DocState(doc).reference_keyphrases, doc.lang_)
            for phrases, doc in zip(predictions, docs, strict=True)
        ]
        means = {name: fmean(row[name] for row in scores) for name in METRIC_NAMES}
        rows.append(
            {"system": config, "means": means | {"ms": milliseconds}, "example": predictions[0]}
        )
    example = {
        "id": get_record_metadata(docs[0])["id"],
        "reference": DocState(docs[0]).reference_keyphrases,
    }
    return {"corpus": corpus, "records": len(docs), "example": example, "rows": rows}
