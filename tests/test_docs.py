"""The Python examples of each page run in order, and print the documented output."""

import re
import runpy

import pytest

from support import ROOT

PAGES = sorted([ROOT / "README.md", *ROOT.glob("docs/*.md")])
PAGES_WITH_CODE = [page for page in PAGES if "```python" in page.read_text("utf-8")]


@pytest.mark.parametrize("page", PAGES_WITH_CODE, ids=lambda page: page.name)
def test_examples_print_documented_output(page, monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    text, namespace = page.read_text("utf-8"), {"__name__": page.stem}
    for code in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        exec(code, namespace)
    expected_blocks = re.findall(r"```text\n(.*?)```", text, re.DOTALL)
    assert capsys.readouterr().out.split() == " ".join(expected_blocks).split()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_link_targets_exist(page):
    for name, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]


def test_api_reference_matches_docstrings():
    script = runpy.run_path(str(ROOT / "docs" / "generate_api.py"))
    page = script["PAGE_PATH"].read_text("utf-8")
    assert page == script["generate_page"](), "run python docs/generate_api.py"
