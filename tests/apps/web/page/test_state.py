"""The input, pins and drops across reloads and edits."""

import base64
import random

from spacy_summ import summarize
from support.page import (
    BROWSER_MARKS,
    MARKUP,
    assert_summary_shown,
    at_both_widths,
    click_sentence,
    fill_text,
    get_texts,
    make_book,
    upload_files,
    wait_until_idle,
)
from support.texts import HARBOUR, VINEYARD

pytestmark = BROWSER_MARKS

CHOIR = "A local choir will tour Norway in June."
COUNCIL = "The council approved a new harbour wall on Tuesday."


def add_constraints(page):
    fill_text(page, HARBOUR)
    click_sentence(page, "choir")
    click_sentence(page, "Tuesday")


def assert_constraints_apply(page):
    wait_until_idle(page)
    assert (get_texts(page, ".pinned"), get_texts(page, ".excluded")) == ([CHOIR], [COUNCIL])
    assert CHOIR in get_texts(page, "#summary a")
    assert COUNCIL not in get_texts(page, "#summary a")


@at_both_widths
def test_state_survives_a_reload_and_the_api_page(page, server):
    add_constraints(page)
    page.select_option("#unit", "words")
    page.fill("#length", "35")
    page.select_option("#config", "lsa")
    page.fill("#query", "storms")
    expected = summarize(HARBOUR, words=35, config="lsa", query="storms", pin=[3], exclude=[0])
    page.reload()
    assert_summary_shown(page, expected)
    page.get_by_role("link", name="API").press("Enter")
    page.get_by_role("link", name="Page").press("Enter")
    assert_summary_shown(page, expected)
    assert page.input_value("#text") == HARBOUR
    other_tab = page.context.new_page()
    other_tab.goto(server)
    wait_until_idle(other_tab)
    assert other_tab.input_value("#text") != HARBOUR


@at_both_widths
def test_constraints_outlast_a_refused_file_a_language_and_edits(page):
    add_constraints(page)
    upload_files(page, {"empty.txt": ""})
    assert_constraints_apply(page)
    page.select_option("#lang", "de")
    assert_constraints_apply(page)
    for text in (f"{'😀' * 60} {MARKUP}{HARBOUR}", f"{VINEYARD}\n\n{HARBOUR} It ends."):
        fill_text(page, text)
        assert_constraints_apply(page)
    fill_text(page, HARBOUR.replace("Norway", "Peru"))
    assert not get_texts(page, ".pinned")
    assert page.text_content("#constraint-count") == "1 pinned, 1 dropped, 1 no longer in the text"
    fill_text(page, HARBOUR)
    assert_constraints_apply(page)
    page.click("#show-compare")
    wait_until_idle(page)
    cards = get_texts(page, "#summaries section")
    assert [(CHOIR in card, COUNCIL in card) for card in cards] == [(True, False)] * 5


def test_pin_stays_on_its_copy_of_a_repeated_sentence(page):
    fill_text(page, text := f"{MARKUP}{HARBOUR} {CHOIR}")
    page.click(".sentence >> nth=-1")
    fill_text(page, f"{VINEYARD * 3} {text}")
    assert "pinned" in page.get_attribute(".sentence >> nth=-1", "class")


def test_constraints_follow_their_file(page):
    fill_text(page, "A typed note.")
    upload_files(page, {"a.txt": VINEYARD, "b.txt": HARBOUR, "c.txt": "The ferry is late."})
    click_sentence(page, "choir")
    page.get_by_label("Remove a.txt").press("Enter")
    expected = summarize([HARBOUR, "The ferry is late."], pin=[3])
    assert_summary_shown(page, expected)
    page.reload()
    assert_summary_shown(page, expected)
    for name in ("b.txt", "c.txt"):
        page.get_by_label(f"Remove {name}").click()
    assert_summary_shown(page, summarize("A typed note."))


def disable_requests(page):
    """Compare no methods, so that a test of storage does not wait for the summary of its text."""
    page.click("#show-compare")
    for config in ("default", "lexrank", "lsa", "klsum", "lead"):
        page.uncheck(f"#methods [value={config}]")


def test_book_over_the_storage_quota_survives_a_reload(page):
    disable_requests(page)
    upload_files(page, {"book.txt": (book := make_book() * 13)})
    assert len(book) > 6_000_000
    page.wait_for_function("() => sessionStorage.input.startsWith('gzip:')")
    page.reload()
    wait_until_idle(page)
    restored_text = page.evaluate(
        "async () => (await import('/static/sources.js')).getSources()[0].text"
    )
    assert restored_text == book


def test_input_that_cannot_be_stored_is_reported(page):
    disable_requests(page)
    upload_files(page, {"noise.txt": base64.encodebytes(random.Random(0).randbytes(4_500_000))})
    page.click(".error:has-text('a reload would lose it') button")
    dialog_types = []
    page.on("dialog", lambda dialog: (dialog_types.append(dialog.type), dialog.accept()))
    page.reload()
    page.wait_for_selector(".error:has-text('too large to keep')")
    assert dialog_types == ["beforeunload"]
