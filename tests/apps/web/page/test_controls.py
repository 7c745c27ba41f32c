"""The page's controls, in a real browser."""

import csv

from spacy_summ import summarize
from support import invoke_cli
from support.page import BROWSER_MARKS, MARKUP, assert_summary_shown, upload_files, wait_until_idle
from support.texts import HARBOUR, VINEYARD

pytestmark = BROWSER_MARKS


def test_example_is_summarized_and_layout_fits_a_narrow_viewport(page):
    assert_summary_shown(page, summarize(page.input_value("#text")))
    page.set_viewport_size({"width": 360, "height": 700})
    for view in ("#show-summary", "#show-compare"):
        page.click(view)
        wait_until_idle(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_controls_update_the_summary(page):
    text = MARKUP + HARBOUR
    page.fill("#text", text)
    assert_summary_shown(page, summarize(text))
    page.press("#length", "End")
    assert_summary_shown(page, summarize(text, sentences=20))
    page.select_option("#unit", "words")
    for words in (10, 35):
        page.fill("#length", str(words))
        assert_summary_shown(page, summarize(text, words=words))
    page.select_option("#unit", "percent")
    page.select_option("#config", "lsa")
    page.type("#query", "choir")
    assert_summary_shown(page, summarize(text, ratio=0.2, config="lsa", query="choir"))
    assert "choir" in page.text_content("#summary")


def test_truncated_sentence_is_partly_highlighted(page):
    page.select_option("#unit", "words")
    page.fill("#text", text := HARBOUR.replace(".", ","))
    for words in (10, 100, 15):
        page.fill("#length", str(words))
        assert_summary_shown(page, summarize(text, words=words))


def test_pin_and_exclude_by_mouse_and_keyboard(page):
    page.fill("#text", HARBOUR)
    wait_until_idle(page)
    page.click(".sentence:has-text('choir')")
    assert_summary_shown(page, summarize(HARBOUR, pin=[3]))
    for key in ("ArrowUp", "ArrowUp", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    assert_summary_shown(page, summarize(HARBOUR, pin=[3], exclude=[0]))
    assert "Tuesday" in page.text_content(".excluded")
    page.click("#constraint-count")
    page.click("#reset")
    assert_summary_shown(page, summarize(HARBOUR))


def test_uploaded_files_are_summarized(page):
    name = "<img src=x onerror=alert(1)>.txt"
    contents = {name: (MARKUP + HARBOUR).encode("utf-16"), "b.txt": VINEYARD.encode(), "c.txt": b""}
    upload_files(page, contents)
    assert page.text_content(".error p") == "c.txt: the text is empty"
    assert_summary_shown(page, summarize([MARKUP + HARBOUR, VINEYARD]))
    assert page.locator(".summ-source").all_text_contents() == [name, "b.txt"]
    page.get_by_label(f"Remove {name}").click()
    assert_summary_shown(page, summarize(VINEYARD))


def test_language_is_detected(page):
    text = "Die Fähre fährt wieder, und die Leute auf der Insel sind froh, dass sie da ist. " * 2
    transfer = page.evaluate_handle(
        "text => { const t = new DataTransfer(); t.items.add(new File([text], 'a.md')); return t }",
        text,
    )
    page.dispatch_event("main", "drop", {"dataTransfer": transfer})
    assert_summary_shown(page, summarize(text, lang="de"))
    assert page.text_content("#lang option") == "Detect: German"


def test_comparison_renders_and_exports_csv(page):
    text = f"=SUM(A1) is what the council wrote on its wall. {MARKUP}{HARBOUR}"
    page.fill("#text", text)
    page.click("#show-compare")
    page.check("#methods [value=luhn]")
    wait_until_idle(page)
    with page.expect_download() as download:
        page.click("#csv")
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    summaries = {row["config"]: row["summary"] for row in rows}
    assert page.locator("#summaries h3").all_text_contents() == list(summaries)
    assert page.locator("#charts .bar").count() == 3 * len(rows) == 18
    assert summaries["lead"] == "'" + summarize(text, config="lead").text
    assert summaries["luhn"].lstrip("'") == summarize(text, config="luhn").text


def test_html_output_is_self_contained(page):
    page.goto("about:blank")
    page.set_content(invoke_cli("summarize", "-", "--html", stdin=MARKUP + HARBOUR).stdout)
    assert (
        page.locator(".sentence mark").all_text_contents()
        == summarize(MARKUP + HARBOUR).sentence_texts
    )
    assert MARKUP.strip() in page.text_content("body")
