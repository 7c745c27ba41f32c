"""The training commands of project.yml."""

from ..io.console import make_app, run_app
from .steps import evaluate_transfer, train_fksvm, train_keyphrases, train_ranker, train_summarizer

if __name__ == "__main__":
    run_app(
        make_app(
            "The training steps of project.yml.",
            [train_summarizer, train_ranker, train_fksvm, train_keyphrases, evaluate_transfer],
        )
    )
