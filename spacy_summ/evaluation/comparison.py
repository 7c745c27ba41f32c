"""The accumulated summary, answer and keyphrase results of one evaluation run."""

from collections.abc import Sequence

from spacy.tokens import Doc
from tqdm import tqdm

from ..pipeline.doc_state import DocState
from ..pipeline.options import Budget
from .answer_scoring import score_answers
from .keyphrase_scoring import score_keyphrases
from .question_budgets import QuestionBudget
from .scoring import score_corpus
from .systems import BASELINES, System
from .tables import Scores

_VERSION = 1


class Comparison:
    """Scores systems on one corpus after another.

    Args:
        systems: The summarizers to score in addition to `BASELINES`.
        keyphrase_configs: The configs to score on records that have keyphrases.
        baseline: The name of the system that significance tests compare with.
    """

    def __init__(self, systems: Sequence[System], keyphrase_configs: list[str], baseline: str):
        self.systems = [*BASELINES, *systems]
        self.keyphrase_configs = keyphrase_configs
        self.baseline = baseline
        self._results: list[Scores] = []
        self._keyphrase_results: list[Scores] = []
        self._answer_results: list[Scores] = []

    def add_corpus(self, corpus: str, docs: Sequence[Doc], budgets: Sequence[Budget]) -> None:
        """Score the Docs that have references at each budget, and those that have keyphrases."""
        if summary_docs := [doc for doc in docs if DocState(doc).reference_summaries]:
            with tqdm(
                desc=corpus, total=len(self.systems) * len(budgets), disable=None
            ) as progress_bar:
                self._results += [
                    score_corpus(
                        corpus,
                        summary_docs,
                        budget,
                        self.systems,
                        self.baseline,
                        progress_bar.update,
                    )
                    for budget in budgets
                ]
        if keyphrase_docs := [doc for doc in docs if DocState(doc).reference_keyphrases]:
            self._keyphrase_results.append(
                score_keyphrases(corpus, keyphrase_docs, self.keyphrase_configs)
            )

    def add_questions(
        self,
        corpus: str,
        docs: Sequence[Doc],
        budgets: Sequence[QuestionBudget],
        systems: Sequence[System],
    ) -> None:
        """Score `systems` at each budget on the Docs that have answers."""
        if question_docs := [doc for doc in docs if DocState(doc).reference_answers]:
            self._answer_results += [
                score_answers(corpus, question_docs, budget, systems)
                for budget in tqdm(budgets, corpus, disable=None)
            ]

    def get_scores(self, missing: dict[str, str]) -> Scores:
        """Return the content of scores.json. `missing` maps unavailable corpora to the reason."""
        tables = {
            "results": self._results,
            "keyphrases": self._keyphrase_results,
            "answers": self._answer_results,
        }
        return {"version": _VERSION, "missing": missing, "baseline": self.baseline, **tables}
