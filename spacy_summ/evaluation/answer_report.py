"""The tables and the chart of answer retention."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean

from ..metrics.answers import METRIC_NAME
from .charts import Series, layout_line_chart, load_template
from .question_budgets import DEFAULT_SHARE_BUDGET
from .tables import Scores, Table


def get_tabulated_results(results: list[Scores]) -> list[Scores]:
    """Return `results` without those at shares that only the chart and its table show."""
    return [result for result in results if result["share"] in (None, DEFAULT_SHARE_BUDGET.share)]


def make_answer_tables(results: list[Scores]) -> Iterator[Table]:
    """Yield a table for each tabulated budget, and then one of the chart's values."""
    results_by_budget = defaultdict(list)
    for result in get_tabulated_results(results):
        results_by_budget[result["budget"]].append(result)
    for budget, budget_results in results_by_budget.items():
        yield _make_budget_table(budget, budget_results)
    corpora, curves = _compute_curves(results)
    if curves:
        yield Table(
            f"Answers kept (%) by share of the characters: {', '.join(corpora)}",
            ["system", *(f"{share:g}%" for share, _ in curves[0].points)],
            [[curve.name, *(f"{value:.1f}" for _, value in curve.points)] for curve in curves],
        )


def render_answer_chart(results: list[Scores]) -> str | None:
    """Return an SVG document of answers kept against the share of text kept.

    Args:
        results: The "answers" of scores.json. If none has several shares, the result is None.
    """
    corpora, curves = _compute_curves(results)
    if not curves:
        return None
    chart = layout_line_chart(curves, "Budget (% of the characters)", "Answers kept (%)")
    return load_template("answers.svg").render(chart=chart, corpora=corpora)


def _make_budget_table(budget: str, results: list[Scores]) -> Table:
    """Tabulate each system on each corpus. Means are over the English corpora if there are any."""
    mean_corpora = [result["corpus"] for result in results if result["languages"] == ["en"]]
    suffix = " (en)" if 0 < len(mean_corpora) < len(results) else ""
    mean_corpora = mean_corpora or [result["corpus"] for result in results]
    rows_by_system: dict[str, dict[str, Scores]] = defaultdict(dict)
    for result in results:
        for row in result["rows"]:
            rows_by_system[row["system"]][result["corpus"]] = row
    cells = []
    for system, rows in rows_by_system.items():
        retention = {name: 100 * row["means"][METRIC_NAME] for name, row in rows.items()}
        values = [retention.get(result["corpus"]) for result in results]
        if rows.keys() >= set(mean_corpora):
            values.append(fmean(retention[name] for name in mean_corpora))
            values.append(fmean(rows[name]["means"]["ms"] for name in mean_corpora))
        else:
            values += [None, None]
        cells.append([system, *("" if value is None else f"{value:.1f}" for value in values)])
        if len(results) == 1:  # the interval replaces the mean
            low, high = rows[mean_corpora[0]]["intervals"][METRIC_NAME]
            cells[-1][-2] = f"{100 * low:.1f}-{100 * high:.1f}"
    header = [
        "system",
        *(result["corpus"] for result in results),
        f"mean{suffix}" if len(results) > 1 else "95%",
        f"ms{suffix}",
    ]
    question_count = sum(result["records"] for result in results)
    return Table(f"Answers kept (%) at {budget}: {question_count} questions", header, cells)


def _compute_curves(results: list[Scores]) -> tuple[list[str], list[Series]]:
    """Return the corpora with several shares, and the means of each system that ran on all."""
    corpora = [
        result["corpus"]
        for result in results
        if result["share"] not in (None, DEFAULT_SHARE_BUDGET.share)
    ]
    results = [result for result in results if result["share"] and result["corpus"] in corpora]
    values: dict[tuple[str, str], dict[float, list[float]]] = defaultdict(lambda: defaultdict(list))
    for result in results:
        for row in result["rows"]:
            retention = 100 * row["means"][METRIC_NAME]
            values[row["system"], row["kind"]][100 * result["share"]].append(retention)
    curves = [
        Series(*system, sorted((share, fmean(items)) for share, items in by_share.items()))
        for system, by_share in values.items()
        if sum(map(len, by_share.values())) == len(results)
    ]
    return list(dict.fromkeys(corpora)), curves
