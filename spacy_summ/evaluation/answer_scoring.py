"""Running systems on questions, and scoring whether their output keeps an answer."""

from collections.abc import Sequence

import numpy as np
from spacy.tokens import Doc

from ..metrics.answers import METRIC_NAME, contains_answer
from ..metrics.statistics import compute_confidence_intervals
from ..pipeline.doc_state import DocState
from ..pipeline.options import Budget
from ..text.whitespace import join_sentences
from .doc_conversion import get_record_metadata, get_source_texts
from .question_budgets import QuestionBudget, ShareBudget, format_budget
from .systems import System
from .tables import Scores


def score_answers(
    corpus: str, docs: Sequence[Doc], budget: QuestionBudget, systems: Sequence[System]
) -> Scores:
    """Run and score each system at one budget.

    Args:
        corpus: The corpus name to report.
        docs: Docs from `convert_records`, all with a query and answers.
        budget: The length limit, or the share of each record's characters.
        systems: The systems to run. One that does not support every Doc gets no row.

    Returns:
        One entry of "answers" in scores.json.
    """
    doc_budgets = [
        budget.compute_budget(map(str, get_source_texts(doc)), doc.lang_)
        if isinstance(budget, ShareBudget)
        else budget
        for doc in docs
    ]
    rows = [_score_system(system, docs, doc_budgets) for system in systems]
    first_state = DocState(docs[0])
    return {
        "corpus": corpus,
        "languages": sorted({doc.lang_ for doc in docs}),
        "budget": format_budget(budget),
        "share": budget.share if isinstance(budget, ShareBudget) else None,
        "records": len(docs),
        "example": {
            "id": get_record_metadata(docs[0])["id"],
            "query": first_state.get_option("query"),
            "answers": first_state.reference_answers,
        },
        "rows": list(filter(None, rows)),
    }


def _score_system(system: System, docs: Sequence[Doc], budgets: Sequence[Budget]) -> Scores | None:
    """Run each Doc by itself, as in a request, so that its time is a latency."""
    texts, record_scores = [], []
    for doc, budget in zip(docs, budgets, strict=True):
        if (outputs := system.run([doc], budget)) is None:
            return None
        [output] = outputs
        texts.append(text := join_sentences(output.sentences))
        has_answer = contains_answer(text, DocState(doc).reference_answers)
        record_scores.append((has_answer, len(text), output.ms))
    values = np.array(record_scores, float)
    return {
        "system": system.name,
        "kind": system.kind,
        "means": dict(zip((METRIC_NAME, "chars", "ms"), values.mean(axis=0).tolist(), strict=True)),
        "intervals": {METRIC_NAME: compute_confidence_intervals(values[:, :1])[0].tolist()},
        "example": texts[0],
    }
