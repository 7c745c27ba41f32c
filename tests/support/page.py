"""Inputs, actions and assertions for the browser tests."""

import textwrap

import pytest

from .texts import join_word_lists, make_word_lists

BROWSER_MARKS = [pytest.mark.slow, pytest.mark.xdist_group("browser")]
INSECURE_HOST = "summarizer.test"
VIEWPORTS = {"desktop": {"width": 1280, "height": 800}, "phone": {"width": 360, "height": 700}}
at_both_widths = pytest.mark.parametrize("page", VIEWPORTS, indirect=True)
MARKUP = '😀 <img src=x onerror="document.title=1"> 👩‍👩‍👧 & </p><script>alert(1)</script> It is. '


def make_book(chapter_count=12, paragraph_count=60):
    """Return a Markdown text of about 40 kB for each chapter."""
    blocks = ["# Inventory"]
    for chapter in range(1, chapter_count + 1):
        seeds = range(chapter * paragraph_count, (chapter + 1) * paragraph_count)
        blocks += [f"## Chapter {chapter}", *(join_word_lists(make_word_lists(x)) for x in seeds)]
    return "\n\n".join(blocks)


def make_report_pdf(page_count=40):
    from .documents import make_pdf

    texts = [join_word_lists(make_word_lists(seed, 40)) for seed in range(page_count)]
    return make_pdf([[(line, 11) for line in textwrap.wrap(text, 80)] for text in texts])


def wait_until_idle(page):
    page.wait_for_selector('main[aria-busy="false"]')


def fill_text(page, text):
    page.fill("#text", text)
    wait_until_idle(page)


def upload_files(page, contents, wait=True):
    """Upload `contents`, which maps each filename to a text or to bytes."""
    files = [
        {"name": name, "mimeType": "", "buffer": data.encode() if isinstance(data, str) else data}
        for name, data in contents.items()
    ]
    page.set_input_files("#files", files)
    if wait:
        wait_until_idle(page)


def click_sentence(page, word):
    page.click(f".sentence:has-text('{word}')")
    wait_until_idle(page)


def get_texts(page, selector):
    return page.locator(selector).all_text_contents()


def assert_summary_shown(page, summary):
    """Assert that the page lists and highlights exactly the sentences of `summary`."""
    wait_until_idle(page)
    assert get_texts(page, "#summary a") == summary.sentence_texts
    assert get_texts(page, "#highlights mark") == summary.sentence_texts


def wait_until_in_view(page, selector):
    """Wait until the element is in the viewport, and no other element covers it."""
    page.wait_for_function(
        """selector => {
            const element = document.querySelector(selector);
            return [...element?.getClientRects() ?? []].some(({ x, y, width, height }) =>
                element.contains(document.elementFromPoint(x + width / 2, y + height / 2)));
        }""",
        arg=selector,
        timeout=10_000,
    )
