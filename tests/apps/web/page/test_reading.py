"""Links, locations, the outline, and next and previous."""

import pytest

from spacy_summ import read, summarize
from support.documents import write_file
from support.page import (
    BROWSER_MARKS,
    assert_summary_shown,
    at_both_widths,
    fill_text,
    get_texts,
    make_book,
    make_report_pdf,
    upload_files,
    wait_until_idle,
    wait_until_in_view,
)
from support.subtitles import ZOOM
from support.texts import HARBOUR, VINEYARD

pytestmark = BROWSER_MARKS

CURRENT_SENTENCE = ".sentence[aria-current]"


def assert_current_sentence(page, expected):
    assert page.text_content(CURRENT_SENTENCE) == expected
    wait_until_in_view(page, CURRENT_SENTENCE)


@at_both_widths
def test_book_is_navigated_with_the_summary_in_view(page):
    upload_files(page, {"book.md": make_book()})
    first, second, third = get_texts(page, "#summary a")
    page.click("#summary a >> nth=2")
    assert_current_sentence(page, third)
    assert page.get_attribute("#next", "aria-disabled") == "true"
    for button, expected in [("#previous", second), ("#previous", first), ("#next", second)]:
        wait_until_in_view(page, button)
        page.click(button)
        assert_current_sentence(page, expected)
    is_narrow = page.is_visible("#current-sentence")
    selector = "#current-sentence" if is_narrow else "#summary [aria-current] a"
    wait_until_in_view(page, selector)
    assert page.text_content(selector) == second
    assert page.text_content("#position").startswith("2 of 3 · book.md · Chapter ")
    if is_narrow:
        page.click("#outline-pane summary")
    page.click("#outline a:text-is('Chapter 9')")
    assert_current_sentence(page, "Chapter 9")
    upload_files(page, {"appendix.md": VINEYARD})
    wait_until_in_view(page, "#summary a")


def test_new_query_keeps_the_scroll_position(page):
    upload_files(page, {"book.md": make_book(3)})
    page.click("#summary a >> nth=0")
    page.click("#outline a:text-is('Chapter 3')")
    assert_current_sentence(page, "Chapter 3")
    page.fill("#query", "violin")
    wait_until_idle(page)
    assert_current_sentence(page, "Chapter 3")


@at_both_widths
def test_keyboard_follows_links_and_keeps_the_focus(page):
    page.keyboard.press("Tab")
    assert page.text_content(":focus") == "Skip to the results"
    fill_text(page, HARBOUR)
    first, second, _ = get_texts(page, "#summary a")
    page.focus("#download")
    for key, selector, expected in [
        ("Tab", "#summary a", first),
        ("Enter", ".sentence", first),
        ("n", ".sentence", second),
        ("p", ".sentence", first),
        ("n", ".sentence", second),
        ("Escape", "#summary a", second),
        ("Tab", "button", "Pin"),
        ("Enter", "button[aria-pressed=true]", "Pin"),
        ("Tab", "button", "Drop"),
        ("Space", "#summary button[aria-pressed=false]", "Drop"),
    ]:
        page.keyboard.press(key)
        wait_until_idle(page)
        assert get_texts(page, f"{selector}:focus") == [expected], key
        wait_until_in_view(page, ":focus")
    index = [sentence.text for sentence in summarize(HARBOUR).doc.sents].index(second)
    assert_summary_shown(page, summarize(HARBOUR, exclude=[index]))


@at_both_widths
@pytest.mark.usefixtures("files_extra")
def test_three_files_give_filename_page_section_and_time(page, tmp_path):
    contents = {
        "report.pdf": make_report_pdf(),
        "news.md": f"# Harbour\n\n{HARBOUR}\n\n# Vineyard\n\n{VINEYARD}".encode(),
        "meeting.vtt": ZOOM.encode(),
    }
    upload_files(page, contents)
    report = read(write_file(tmp_path, "report.pdf", contents["report.pdf"]))
    block = next(x for x in report.blocks if x.page == 37 and x.end - x.start > 300)
    sentence = report[block.start : block.end].split(". ")[1] + "."
    for text in (sentence, "Late frost", "The delay adds"):
        page.locator(".sentence", has_text=text).press("Enter")
        wait_until_idle(page)
    assert get_texts(page, ".location") == [
        "report.pdf · page 37",
        "news.md · Vineyard",
        "meeting.vtt · 0:40 · Liv",
    ]
    assert get_texts(page, ".outline-source a") == list(contents)
    page.click("#summary a >> nth=0")
    assert_current_sentence(page, sentence)


@at_both_widths
def test_summary_grows_and_is_shown_by_section(page, tmp_path):
    path = write_file(tmp_path, "book.md", make_book(4, 3).encode())
    page.set_input_files("#files", path)
    heights = []
    for count in (3, 1):
        page.fill("#length", str(count))
        wait_until_idle(page)
        heights.append(page.locator("#summary-pane").bounding_box()["height"])
    assert heights[0] > heights[1]
    page.get_by_role("switch", name="By section").press("Space")
    summary = summarize(path, sentences=1, per_section=True)
    assert_summary_shown(page, summary)
    assert get_texts(page, "#summary h3") == [f"Chapter {number}" for number in range(1, 5)]
    assert get_texts(page, "#outline li:not(.outline-source) small") == ["1"] * 4
    page.click("#copy")
    expected = "\n\n".join(f"{x.heading}\n{x.text}" for x in summary.group_by_section())
    assert page.evaluate("navigator.clipboard.readText()") == expected
