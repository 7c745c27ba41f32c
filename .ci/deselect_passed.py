"""A pytest plugin that deselects the slow tests that passed in an earlier run."""

from pathlib import Path

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--passed-log", type=Path, help="the output of an earlier `pytest -rp`")


# trylast: pytest-xdist first appends the group name to the IDs, as it did in the log.
@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    log_lines = set(config.getoption("passed_log").read_text("utf-8").splitlines())
    deselected = {
        item
        for item in items
        if item.get_closest_marker("slow") and f"PASSED {item.nodeid}" in log_lines
    }
    config.hook.pytest_deselected(items=list(deselected))
    items[:] = [item for item in items if item not in deselected]
