"""Score tables for the terminal, the HTML report and CSV files."""

from collections import defaultdict
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import wasabi

from ..io.tables.csv_writer import format_csv
from ..metrics.phrases import METRIC_NAMES

type Scores = dict[str, Any]

_METRIC_BY_HEADER = {
    "R-1": "rouge1_f",
    "R-2": "rouge2_f",
    "R-L": "rougeL_f",
    "R-Lsum": "rougeLsum_f",
    "R-S": "rougeS_f",
    "R-SU4": "rougeSU4_f",
    "sent. F": "sentence_f",
    "redund.": "redundancy",
    "fragment": "has_fragment",
    "non-body": "has_non_body",
    "dangling": "has_dangling_opening",
}


class Table(NamedTuple):
    """A table of formatted cells. `str` renders it for the terminal."""

    title: str
    header: list[str]
    rows: list[list[str]]

    def __str__(self) -> str:
        aligns: Any = ["l"] + ["r"] * (len(self.header) - 1)
        return self.title + wasabi.table(
            self.rows, self.header, divider=True, aligns=aligns, spacing=2, max_col=60
        )


def sort_by_rouge2(result: Scores) -> list[Scores]:
    """Return the rows of `result` in descending order of ROUGE-2 F."""
    return sorted(result["rows"], key=lambda row: -row["means"]["rouge2_f"])


def make_detail_table(result: Scores, baseline: str) -> Table:
    """Tabulate every system's metrics on one corpus at one budget."""
    rows = []
    for row in sort_by_rouge2(result):
        means, (low, high) = row["means"], row["intervals"]["rouge2_f"]
        rows.append(
            [
                row["system"],
                *(f"{100 * means[metric]:.1f}" for metric in _METRIC_BY_HEADER.values()),
                f"{100 * low:.1f}-{100 * high:.1f}",
                "" if row["p"] is None else f"{row['p']:.3f}",
                f"{means['words']:.0f}",
                f"{means['chars']:.0f}",
                f"{means['ms']:.1f}",
            ]
        )
    header = ["system", *_METRIC_BY_HEADER, "R-2 95%", f"p vs {baseline}", "words", "chars", "ms"]
    return Table(
        f"{result['corpus']}: {result['records']} records, {result['budget']}", header, rows
    )


def make_overview_table(results: list[Scores], metric: str) -> Table:
    """Tabulate one metric for every system and corpus."""
    values: dict[str, dict[int, float]] = defaultdict(dict)
    best_peer_values: dict[int, float] = {}
    for column, result in enumerate(results):
        for row in result["rows"]:
            value = values[row["system"]][column] = 100 * row["means"][metric]
            if row["kind"] == "peer" and value > best_peer_values.get(column, 0):
                best_peer_values[column] = value

    def get_sort_key(system: str) -> tuple[bool, float]:
        return len(values[system]) < len(results), -fmean(values[system].values())

    rows = []
    for system in sorted(values, key=get_sort_key):
        system_values = values[system]
        cells = [
            f"{system_values[column]:.1f}" if column in system_values else ""
            for column in range(len(results))
        ]
        cells.append(
            f"{fmean(system_values.values()):.2f}" if len(system_values) == len(results) else ""
        )
        if best_peer_values:
            ratios = [
                system_values[column] / best_peer_values[column]
                for column in system_values
                if column in best_peer_values
            ]
            cells.append(f"{fmean(ratios):.2f}" if ratios else "")
        rows.append([system, *cells])
    has_multiple_budgets = len({result["corpus"] for result in results}) < len(results)
    column_names = [
        f"{result['corpus']} {result['budget']}" if has_multiple_budgets else result["corpus"]
        for result in results
    ]
    title = f"ROUGE-{metric.removeprefix('rouge').removesuffix('_f')} F"
    return Table(
        title, ["system", *column_names, "mean"] + ["x best peer"] * bool(best_peer_values), rows
    )


def make_keyphrase_table(result: Scores) -> Table:
    """Tabulate every keyphrase config's metrics on one corpus."""
    rows = [
        [
            row["system"],
            *(f"{100 * row['means'][metric]:.1f}" for metric in METRIC_NAMES),
            f"{row['means']['ms']:.1f}",
        ]
        for row in sorted(result["rows"], key=lambda row: -row["means"]["f10"])
    ]
    header = ["system", *(f"{name[0].upper()}@{name[1:]}" for name in METRIC_NAMES), "ms"]
    return Table(f"Keyphrases of {result['corpus']}: {result['records']} records", header, rows)


def format_missing_corpora(missing: dict[str, str]) -> list[str]:
    """Return one line for each unavailable corpus, with the reason."""
    return [f"Left out: {name}, because {reason}" for name, reason in missing.items()]


def write_csv(path: Path, results: list[Scores]) -> None:
    """Write one row per result and system. No file is written if there are no rows."""
    rows = []
    for result in results:
        for row in result["rows"]:
            cells: Scores = {
                key: result[key] for key in ("corpus", "budget", "records") if key in result
            }
            cells |= {"system": row["system"], **row["means"]}
            for metric, (low, high) in row.get("intervals", {}).items():
                cells |= {f"{metric}_low": low, f"{metric}_high": high}
            rows.append(cells | ({"rouge2_f_p": row["p"]} if "p" in row else {}))
    if rows:
        path.write_text(
            format_csv([rows[0], *(row.values() for row in rows)]), "utf-8-sig", newline=""
        )
