"""Copy, Download, and rewritten summaries."""

from spacy_summ import summarize
from support import make_pipeline, require_package
from support.page import (
    BROWSER_MARKS,
    INSECURE_HOST,
    assert_summary_shown,
    at_both_widths,
    fill_text,
    get_texts,
    wait_until_idle,
)
from support.texts import HARBOUR, VINEYARD

pytestmark = BROWSER_MARKS


def read_clipboard(page):
    return page.evaluate("navigator.clipboard.readText()")


@at_both_widths
def test_copy_and_download(page):
    fill_text(page, HARBOUR)
    page.press("#copy", "Enter")
    with page.expect_download() as download:
        page.click("#download")
    expected = summarize(HARBOUR).text
    assert download.value.path().read_text("utf-8").strip() == read_clipboard(page) == expected
    fill_text(page, " ")
    page.click("#copy", force=True)
    assert read_clipboard(page) == expected
    assert page.text_content("#size") == "Paste a text, or drop a file."


def test_copy_over_plain_http(page, server):
    page.goto(server.replace("127.0.0.1", INSECURE_HOST))
    wait_until_idle(page)
    assert not page.evaluate("isSecureContext")
    fill_text(page, VINEYARD)
    page.click("#copy")
    page.wait_for_selector("#copy:text-is('Copied')")
    page.goto(server)
    assert read_clipboard(page) == summarize(VINEYARD).text


def test_rewritten_summary_marks_unsupported_names(page, monkeypatch):
    require_package("sentence_transformers")
    from spacy_summ.apps.web import schemas, tasks

    # A translation has capitalized nouns that the source lacks.
    settings = {"model": "google-t5/t5-small", "max_tokens": 40, "beams": 1}
    settings["prefix"] = "translate English to German: "
    pipeline = make_pipeline("learned_summarizer", ("abstractive_rewriter", settings))
    # The server runs only shipped configs, whose model is large, so its task runs here.
    monkeypatch.setattr(tasks, "get_pipeline", lambda *_: pipeline)

    def run_task(route):
        request = schemas.SummaryRequest(**route.request.post_data_json)
        route.fulfill(json=tasks.highlight_summary(request))

    expected = summarize(VINEYARD, sentences=3, config=pipeline)
    assert expected.abstract.unsupported
    page.route("**/api/highlight", run_task)
    fill_text(page, VINEYARD)
    assert_summary_shown(page, expected)
    assert page.text_content("#abstract") == expected.abstract
    assert get_texts(page, "#abstract mark") == expected.abstract.unsupported
    assert expected.abstract.unsupported[0] in page.inner_text("#unsupported")
    page.click("#copy")
    assert read_clipboard(page) == expected.abstract
