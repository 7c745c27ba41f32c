"""The command line of the evaluate workflow's steps."""

from ..io.console import make_app, run_app
from . import workflow

if __name__ == "__main__":
    steps = (
        workflow.fetch_corpora,
        workflow.prepare_corpora,
        workflow.score_systems,
        workflow.report_scores,
    )
    run_app(make_app("The steps of project.yml.", steps))
