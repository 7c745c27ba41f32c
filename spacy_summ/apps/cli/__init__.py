"""The `spacy-summ` command."""

from ...io.console import make_app, run_app
from .batch import summarize_batch
from .compare import compare_summaries
from .convert import convert_corpus
from .evaluate import evaluate_configs
from .keyphrases import print_keyphrases
from .serve import start_server
from .summarize import summarize_files

app = make_app("Summarize text without a language model.")
app.command("keyphrases")(print_keyphrases)
app.command("batch")(summarize_batch)
app.command("serve")(start_server)
app.command("compare")(compare_summaries)
app.command("evaluate")(evaluate_configs)
app.command("convert")(convert_corpus)
# Unknown options are config overrides.
app.command("summarize", context_settings={"ignore_unknown_options": True})(summarize_files)


def main() -> None:
    """Run the command with the arguments in `sys.argv`."""
    run_app(app, "spacy-summ")
