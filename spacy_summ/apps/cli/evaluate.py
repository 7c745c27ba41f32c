"""The `evaluate` command."""

from pathlib import Path
from statistics import fmean
from typing import Annotated

import typer

from ...errors import SummarizerError
from ...metrics.words import count_words
from ...pipeline.options import BUILTIN_UNITS, Budget, SummaryOptions
from . import parameters
from .summary_options import add_summary_options


@add_summary_options(include=BUILTIN_UNITS)
def evaluate_configs(
    corpus: parameters.Corpus,
    options: SummaryOptions,
    configs: parameters.Configs = "all",
    keyphrase_configs: Annotated[
        str, typer.Option(help="Configs for the records that have keyphrases.")
    ] = "all",
    budget: Annotated[
        str | None, typer.Option(help="Several budgets: 20%,30% or 50words,100words.")
    ] = None,
    text_column: parameters.Columns = None,
    reference_column: parameters.Columns = None,
    lang: parameters.RecordLang = "en",
    encoding: parameters.Encoding = None,
    sheet: parameters.Sheet = None,
    limit: Annotated[
        int | None, typer.Option(min=1, help="Evaluate only the first N records.")
    ] = None,
    baseline: Annotated[str, typer.Option(help="The system to test the others against.")] = "lead",
    output: Annotated[
        Path | None, typer.Option(help="A directory for the JSON, CSV and HTML reports.")
    ] = None,
) -> None:
    """Evaluate configs on your own texts and their summaries, answers or keyphrases.

    With no budget, summaries get the mean length of the references, and questions get shares of
    their text.
    """
    # The other commands start faster without these imports.
    from ...evaluation import report
    from ...evaluation.comparison import Comparison
    from ...evaluation.doc_conversion import convert_records
    from ...evaluation.keyphrase_scoring import split_keyphrase_configs
    from ...evaluation.question_budgets import SHARE_BUDGETS
    from ...evaluation.question_systems import get_question_systems
    from ...evaluation.records import Columns, read_records
    from ...evaluation.systems import make_config_systems
    from ...evaluation.workflow import parse_budgets

    if options.budget and budget:
        raise SummarizerError(f"give one budget, not {options.budget.unit} and budget")
    if output and output.is_file():
        raise SummarizerError(f"{output} is a file; --output takes a directory")
    columns = Columns(text_column or (), reference_column or ())
    records = read_records(corpus, columns, lang, encoding, sheet)[:limit]
    word_counts = [count_words(text) for record in records for text in record.references] or [1]
    budgets = parse_budgets(budget, None) if budget else [options.budget] if options.budget else []
    systems = make_config_systems(configs)
    comparison = Comparison(systems, split_keyphrase_configs(keyphrase_configs), baseline)
    name, docs = corpus.resolve().stem, convert_records(records)
    comparison.add_corpus(name, docs, budgets or [Budget("words", round(fmean(word_counts)))])
    question_systems = get_question_systems(systems, configs)
    comparison.add_questions(name, docs, budgets or SHARE_BUDGETS, question_systems)
    scores = comparison.get_scores(missing={})
    print(report.format_for_terminal(scores))
    if output:
        report.write_scores(output, scores)
        report.write_report(output, scores)
