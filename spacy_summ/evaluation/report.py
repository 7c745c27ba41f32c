"""Evaluation reports: terminal text, JSON, CSV and an HTML page."""

import json
import math
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import Any

from . import answer_report, charts, tables
from .charts import Series
from .tables import Scores

OUTPUT_FILENAMES = (
    "scores.json",
    "scores.csv",
    "keyphrases.csv",
    "answers.csv",
    "answers.svg",
    "report.html",
)
_MAX_EXAMPLES = 4


def write_scores(output_directory: Path, scores: Scores) -> None:
    """Write scores.json, creating `output_directory` if necessary."""
    output_directory.mkdir(parents=True, exist_ok=True)
    (output_directory / "scores.json").write_text(json.dumps(scores, indent=1), "utf-8")


def format_for_terminal(scores: Scores) -> str:
    """Return detail tables for one corpus, or overview tables for several."""
    results = scores["results"]
    if len({result["corpus"] for result in results}) <= 1:
        output_tables = [tables.make_detail_table(result, scores["baseline"]) for result in results]
    else:
        output_tables = [
            tables.make_overview_table(results, metric) for metric in ("rouge1_f", "rouge2_f")
        ]
    output_tables += answer_report.make_answer_tables(scores.get("answers", []))
    output_tables += map(tables.make_keyphrase_table, scores["keyphrases"])
    return "\n".join([*tables.format_missing_corpora(scores["missing"]), *map(str, output_tables)])


def write_report(output_directory: Path, scores: Scores) -> None:
    """Write the CSV files, answers.svg and report.html into an existing directory."""
    results, answer_results = scores["results"], scores.get("answers", [])
    for filename, table_results in (
        ("scores.csv", results),
        ("keyphrases.csv", scores["keyphrases"]),
        ("answers.csv", answer_results),
    ):
        tables.write_csv(output_directory / filename, table_results)
    if answer_chart := answer_report.render_answer_chart(answer_results):
        (output_directory / "answers.svg").write_text(answer_chart + "\n", "utf-8")
    page = charts.load_template("report.html").render(
        answer_tables=list(answer_report.make_answer_tables(answer_results)),
        answer_chart=answer_chart,
        answer_results=answer_report.get_tabulated_results(answer_results),
        missing=tables.format_missing_corpora(scores["missing"]),
        overviews=[
            tables.make_overview_table(results, metric)
            for metric in ("rouge2_f", "rouge1_f")
            if results
        ],
        plots=list(_make_plots(results)) if results else [],
        keyphrases=[
            (tables.make_keyphrase_table(result), result) for result in scores["keyphrases"]
        ],
        sections=[
            {
                "table": tables.make_detail_table(result, scores["baseline"]),
                "chart": charts.layout_interval_chart(tables.sort_by_rouge2(result), "rouge2_f"),
                "example": result["example"],
                "summaries": _select_example_rows(result),
            }
            for result in results
        ],
    )
    (output_directory / "report.html").write_text(page, "utf-8")


def _select_example_rows(result: Scores) -> list[Scores]:
    """Return the rows of the best config, the best peer, lead, and the next best configs."""
    rows = tables.sort_by_rouge2(result)
    configs, peers = ([row for row in rows if row["kind"] == kind] for kind in ("config", "peer"))
    lead = [row for row in rows if row["system"] == "lead"]
    return (configs[:1] + peers[:1] + lead + configs[1:])[:_MAX_EXAMPLES]


def _make_plots(results: list[Scores]) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """Yield the title, caption and layout of each line chart."""
    rows_by_system = _group_by_system(results)
    # Means are comparable only over corpora that every system has run on.
    complete_results = [result for result in results if len(result["rows"]) == len(rows_by_system)]
    quality_series = [
        Series(
            name,
            kind,
            [(_compute_mean(system_rows, "ms"), 100 * _compute_mean(system_rows, "rouge2_f"))],
        )
        for (name, kind), system_rows in _group_by_system(complete_results or results[:1]).items()
        if name != "oracle"
    ]
    corpora = ", ".join(
        dict.fromkeys(result["corpus"] for result in complete_results or results[:1])
    )
    yield (
        "Quality against speed",
        f"Means over {corpora}. Higher and further left is better.",
        charts.layout_line_chart(
            quality_series, "ms per record, from raw text", "ROUGE-2 F", log_x=True
        ),
    )
    time_series = [
        Series(*system, _compute_time_curve(system_rows))
        for system, system_rows in rows_by_system.items()
    ]
    yield (
        "Time against input size",
        "Hover over a name or a line to highlight it.",
        charts.layout_line_chart(time_series, "tokens in the input", "ms", log_x=True, log_y=True),
    )
    for corpus in dict.fromkeys(result["corpus"] for result in results):
        if len(corpus_results := [result for result in results if result["corpus"] == corpus]) > 1:
            curves = [
                Series(
                    *system,
                    sorted(
                        (row["means"]["words"], 100 * row["means"]["rouge2_f"])
                        for row in system_rows
                    ),
                )
                for system, system_rows in _group_by_system(corpus_results).items()
            ]
            budgets = ", ".join(result["budget"] for result in corpus_results)
            plot = charts.layout_line_chart(curves, "words in the summary", "ROUGE-2 F")
            yield f"Quality against length: {corpus}", f"At budgets of {budgets}.", plot


def _group_by_system(results: list[Scores]) -> dict[tuple[str, str], list[Scores]]:
    rows_by_system = defaultdict(list)
    for result in results:
        for row in result["rows"]:
            rows_by_system[row["system"], row["kind"]].append(row)
    return rows_by_system


def _compute_mean(rows: list[Scores], metric: str) -> float:
    return fmean(row["means"][metric] for row in rows)


def _compute_time_curve(rows: list[Scores]) -> list[tuple[float, float]]:
    """Return mean time by token count, pooled across corpora in logarithmic bins."""
    points_by_bin = defaultdict(list)
    for row in rows:
        for tokens, ms in row["ms_by_tokens"]:
            points_by_bin[round(2.5 * math.log10(tokens))].append((tokens, ms))
    return sorted(
        (fmean(x for x, _ in points), fmean(y for _, y in points))
        for points in points_by_bin.values()
    )
