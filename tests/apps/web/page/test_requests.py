"""Progress, superseded requests and errors."""

import io

import pytest

from spacy_summ import summarize
from support.page import (
    BROWSER_MARKS,
    assert_summary_shown,
    at_both_widths,
    click_sentence,
    fill_text,
    get_texts,
    make_book,
    upload_files,
    wait_until_idle,
    wait_until_in_view,
)
from support.texts import HARBOUR, VINEYARD

pytestmark = BROWSER_MARKS


def wait_until_opacity(page, selector, opacity):
    page.wait_for_function(
        "([s, opacity]) => getComputedStyle(document.querySelector(s)).opacity == opacity",
        arg=[selector, opacity],
    )


def make_png():
    from PIL import Image, ImageDraw

    image = Image.new("RGB", (900, 100), "white")
    ImageDraw.Draw(image).text((10, 40), VINEYARD, "black")
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


@at_both_widths
def test_progress_is_shown_and_a_newer_request_aborts_the_older(page):
    pending_routes = []
    page.route("**/api/*", lambda route: pending_routes.append(route))
    with page.expect_request("**/api/read?*"):
        upload_files(page, {"a.txt": HARBOUR}, wait=False)
    wait_until_opacity(page, "#progress", 1)
    wait_until_opacity(page, "#summary-view", 0)
    assert page.text_content("#progress") == "Reading a.txt…"
    with page.expect_request("**/api/highlight") as older_request:
        pending_routes.pop().continue_()
    assert page.text_content("#progress") == "Summarizing a.txt…"
    assert page.is_disabled("#copy") and page.is_disabled("#download")
    with page.expect_request("**/api/highlight"), page.expect_event("requestfailed") as failure:
        page.fill("#query", "choir")
    assert failure.value == older_request.value
    wait_until_opacity(page, "#progress", 1)
    pending_routes.pop().continue_()
    assert_summary_shown(page, summarize(HARBOUR, query="choir"))
    assert (page.text_content("#progress"), get_texts(page, ".error")) == ("", [])


def test_upload_is_cancelled(page):
    fill_text(page, VINEYARD)
    page.route("**/api/read?*", lambda route: None)
    upload_files(page, {"a.txt": HARBOUR, "b.txt": HARBOUR}, wait=False)
    for name in ("b.txt", "a.txt"):
        page.get_by_label(f"Cancel {name}").press("Enter")
    assert_summary_shown(page, summarize(VINEYARD))
    assert not get_texts(page, ".error, #file-list li")


@at_both_widths
@pytest.mark.usefixtures("files_extra")
def test_file_errors_are_in_view_and_survive_updates(page):
    from reportlab.lib.utils import ImageReader
    from reportlab.pdfgen.canvas import Canvas

    canvas = Canvas(scan := io.BytesIO())
    canvas.drawImage(ImageReader(io.BytesIO(make_png())), 0, 600, 595, 66)
    canvas.save()
    upload_files(page, {"book.md": make_book(2, 20)})
    page.click("#summary a >> nth=2")
    upload_files(page, {"scan.pdf": scan.getvalue(), "photo.png": make_png()})
    wait_until_in_view(page, ".error p")
    page.fill("#length", "5")
    wait_until_idle(page)
    image_error, scan_error = get_texts(page, ".error p")
    assert image_error.startswith("photo.png: the file is an image")
    assert scan_error.startswith("scan.pdf: ") and "scanned" in scan_error
    page.get_by_label("Dismiss: photo.png").press("Enter")
    page.keyboard.press("Enter")
    assert not get_texts(page, ".error")


def test_directory_and_oversized_file_are_refused_before_upload(page, tmp_path):
    (directory := tmp_path / "reports").mkdir()
    with (large_path := tmp_path / "large.txt").open("wb") as file:
        file.truncate(50_000_001)
    urls = []
    page.on("request", lambda request: urls.append(request.url))
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(directory), str(large_path)], "dragOperationsMask": 1}
    for event_type in ("dragEnter", "dragOver", "drop"):
        session.send(
            "Input.dispatchDragEvent", {"type": event_type, "x": 600, "y": 20, "data": data}
        )
    page.wait_for_selector(".error >> nth=1")
    assert get_texts(page, ".error p") == [
        "large.txt: the file is over the limit of 50 MB",
        "reports: this is a folder; drop the files in it",
    ]
    assert "up to 50 MB" in page.text_content(".drop-zone")
    assert not [url for url in urls if "/api/read" in url]


@at_both_widths
def test_failed_request_leaves_no_stale_result(page):
    upload_files(page, {"a.txt": HARBOUR})
    for response, expected in [
        ({"status": 503, "json": {"detail": "the queue is full"}}, "the queue is full"),
        ({"status": 502, "body": "<h1>Bad Gateway</h1>"}, "answered with HTTP 502"),
        ({"status": 200, "body": "Sign in"}, "is not JSON"),
        (None, "does not answer"),
    ]:
        page.route("**/api/*", lambda r, _, x=response: r.fulfill(**x) if x else r.abort())
        page.press("#length", "ArrowRight")
        wait_until_idle(page)
        [message] = get_texts(page, ".error p")
        assert message.startswith("a.txt: ") and expected in message
        assert not get_texts(page, "#summary a, #highlights mark")
        assert page.is_disabled("#copy") and page.is_disabled("#download")
    page.unroute_all()
    page.get_by_role("button", name="Retry").press("Enter")
    assert_summary_shown(page, summarize(HARBOUR, sentences=7))
    assert not get_texts(page, ".error")
    page.click("#show-compare")
    wait_until_idle(page)
    page.route("**/api/*", lambda route: route.abort())
    page.check("#methods [value=luhn]")
    wait_until_idle(page)
    assert not get_texts(page, ".bar, #summaries section")
    assert page.is_disabled("#csv")


def test_pin_over_the_budget_can_be_undone(page):
    fill_text(page, HARBOUR)
    page.select_option("#unit", "words")
    page.fill("#length", "10")
    wait_until_idle(page)
    click_sentence(page, "choir")
    click_sentence(page, "Engineers")
    assert "pinned sentences exceed" in page.text_content(".error")
    click_sentence(page, "Engineers")
    assert_summary_shown(page, summarize(HARBOUR, words=10, pin=[3]))


@at_both_widths
def test_unmatched_query_is_reported(page):
    for query, view, expected in [
        ("zeppelin", "#show-summary", True),
        ("", "#show-summary", False),
        ("zeppelin", "#show-compare", True),
    ]:
        page.fill("#query", query)
        page.click(view)
        wait_until_idle(page)
        assert page.get_by_text("No word of “zeppelin” is in the text.").is_visible() == expected


def test_failed_method_does_not_fail_the_comparison(page):
    fill_text(page, HARBOUR)
    page.select_option("#lang", "de")
    page.click("#show-compare")
    # The server refuses `vectors` with German also where the page does not offer it.
    page.evaluate("document.querySelector('#methods [value=lsa]').value = 'vectors'")
    page.uncheck("#methods [value=klsum]")
    wait_until_idle(page)
    assert page.text_content("#failures").startswith("vectors failed: ")
    assert sorted(get_texts(page, "#summaries h3")) == ["default", "lead", "lexrank"]
    assert page.is_enabled("#csv")
