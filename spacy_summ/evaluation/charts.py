"""Chart layout: pixel coordinates that the templates draw as SVG."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, Template

_LEFT, _RIGHT, _TOP, _HEIGHT, _LINE_HEIGHT = 56, 640, 14, 340, 13


class Series(NamedTuple):
    """The data points of one system. `kind` is the system's kind, used as a CSS class."""

    name: str
    kind: str
    points: list[tuple[float, float]]


class Axis:
    """A linear or logarithmic mapping from the range of `values` to pixels `start` to `end`."""

    def __init__(self, values: Sequence[float], start: float, end: float, log: bool = False):
        self.start, self.end, self.log = start, end, log
        scaled = [self._transform(value) for value in values]
        margin = 0.06 * (max(scaled) - min(scaled)) or 0.5
        self.low, self.high = min(scaled) - margin, max(scaled) + margin

    def _transform(self, value: float) -> float:
        return math.log10(max(value, 1e-3)) if self.log else value

    def __call__(self, value: float) -> float:
        fraction = (self._transform(value) - self.low) / (self.high - self.low)
        return round(self.start + fraction * (self.end - self.start), 1)

    def get_ticks(self) -> list[tuple[float, str]]:
        """Return the pixel position and label of each tick."""
        if self.log and self.high - self.low > 0.7:
            steps = (1,) if self.high - self.low > 3 else (1, 2, 5)
            values = [step * 10.0**power for power in range(-3, 9) for step in steps]
        else:
            low, high = (10**self.low, 10**self.high) if self.log else (self.low, self.high)
            power = 10.0 ** math.floor(math.log10((high - low) / 4))
            step = next(
                factor * power for factor in (1, 2, 5, 10) if (high - low) / (factor * power) <= 8
            )
            values = [step * i for i in range(math.ceil(low / step), math.floor(high / step) + 1)]
        visible_values = (
            value for value in values if self.low <= self._transform(value) <= self.high
        )
        return [(self(value), f"{value:,.6g}") for value in visible_values]


def load_template(name: str) -> Template:
    """Return a template of this package, which escapes the values that it renders."""
    return Environment(loader=PackageLoader(__package__, "."), autoescape=True).get_template(name)


def layout_line_chart(
    series: Sequence[Series],
    x_label: str,
    y_label: str,
    *,
    log_x: bool = False,
    log_y: bool = False,
) -> dict[str, Any]:
    """Lay out points or lines, with non-overlapping labels in a column on the right."""
    bottom = _TOP + max(_HEIGHT, _LINE_HEIGHT * len(series))
    x_values, y_values = zip(*(point for line in series for point in line.points), strict=True)
    x_axis, y_axis = Axis(x_values, _LEFT, _RIGHT, log_x), Axis(y_values, bottom, _TOP, log_y)
    lines: list[dict[str, Any]] = []
    label_y: float = _TOP - _LINE_HEIGHT
    for i, line in enumerate(sorted(series, key=lambda line: -line.points[-1][1])):
        points = [(x_axis(x_value), y_axis(y_value)) for x_value, y_value in line.points]
        label_y = min(
            max(points[-1][1], label_y + _LINE_HEIGHT),
            bottom - _LINE_HEIGHT * (len(series) - 1 - i),
        )
        lines.append({"name": line.name, "kind": line.kind, "points": points, "label_y": label_y})
    frame = {"left": _LEFT, "right": _RIGHT, "top": _TOP, "bottom": bottom}
    axes = {
        "x_ticks": x_axis.get_ticks(),
        "y_ticks": y_axis.get_ticks(),
        "x_label": x_label,
        "y_label": y_label,
    }
    return frame | axes | {"lines": lines}


def layout_interval_chart(rows: Sequence[dict[str, Any]], metric: str) -> dict[str, Any]:
    """Lay out each system's mean of `metric`, with a bar for its confidence interval."""
    x_axis = Axis([100 * bound for row in rows for bound in row["intervals"][metric]], 150, 780)
    bars = [
        {
            "name": row["system"],
            "kind": row["kind"],
            "y": _TOP + 16 * i,
            "mean": x_axis(100 * row["means"][metric]),
            "ends": [x_axis(100 * bound) for bound in row["intervals"][metric]],
        }
        for i, row in enumerate(rows)
    ]
    return {"bars": bars, "x_ticks": x_axis.get_ticks(), "top": 4, "bottom": _TOP + 16 * len(rows)}
