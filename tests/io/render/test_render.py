import html
import re

import pytest

from spacy_summ import render, summarize
from support import get_saliences, invoke_cli, make_pipeline
from support.texts import HARBOUR, make_noisy_text


def get_tag_texts(markup, tag):
    body = markup.partition("</p>")[2]
    matches = re.findall(f"<{tag}>(.*?)</{tag}>", body, re.DOTALL)
    return [html.unescape(re.sub("<.*?>", "", part)) for part in matches]


def test_selection_keyphrases_and_salience_are_highlighted():
    doc = make_pipeline("lexrank_scorer", ("keyphrase_ranker", {"n": 1}))(HARBOUR)
    markup = render(doc)._repr_html_()
    assert markup == doc._.summary._repr_html_()
    assert get_tag_texts(markup, "mark") == doc._.summary.sentence_texts
    assert get_tag_texts(markup, "b") == ["harbour wall"] * 2
    shades = [int(shade) for shade in re.findall(r'"sentence shade(\d)', markup)]
    by_salience = sorted(zip(get_saliences(doc), shades, strict=True))
    assert [shade for _, shade in by_salience] == [0, 0, 1, 1, 2, 2, 3]


def test_doc_without_a_summary_highlights_keyphrases():
    markup = render(make_pipeline(("keyphrase_ranker", {"n": 1}))(HARBOUR))
    assert (get_tag_texts(markup, "mark"), len(get_tag_texts(markup, "b"))) == ([], 2)


def test_text_is_escaped_and_complete():
    nlp = make_pipeline("lexrank_scorer", "keyphrase_ranker")
    for seed in range(100):
        text = make_noisy_text(seed) + "<i>"
        summary = nlp(text)._.summarize(chars=1 + seed)
        markup = render(summary)
        rendered_text = html.unescape(re.sub("<.*?>", "", markup.partition("</p>")[2]))
        assert "".join(rendered_text.split()) == "".join(text.split()), seed
        assert get_tag_texts(markup, "mark") == summary.sentence_texts, seed


def test_terminal_output_sanitizes_input_escape_sequences():
    text = HARBOUR + " \x1b]0;title\x07 The end."
    output = invoke_cli("summarize", "-", "--highlight", stdin=text).stdout
    assert "".join(re.findall(r"\x1b\[30;103(?:;4)?m(.*?)\x1b", output)) == "".join(
        summarize(text).sentence_texts
    )
    assert re.sub(r"\x1b\[[\d;]+m", "", output) == f"{HARBOUR} \ufffd]0;title\ufffd The end.\n"
    assert "\x1b" not in invoke_cli("summarize", "-", "--sentences", 20, stdin=text).stdout


@pytest.mark.parametrize(
    ("sentence", "separator"),
    [
        ("The prize has been awarded", "\n"),
        ("Margins rose by 5%", "\n"),
        ("Two prizes were awarded (see below)", "\n"),
        ("The jury called it “a triumph”", "\n"),
        ("The jury named these winners:", "\n"),
        ("The prize has been awarded.", " "),
        ("The jury said: “It was awarded!”", " "),
        ("(The prize has been awarded.)", " "),
    ],
)
def test_separator_depends_on_terminal_punctuation(sentence, separator):
    following = "The Swedish Academy decides."
    expected = sentence + separator + following
    summary = summarize([sentence, following], chars=len(expected))
    assert summary.text == summary.to_json()["text"] == expected
    assert f">{html.escape(expected)}</blockquote>" in render(summary)
    assert (
        invoke_cli("summarize", "-", stdin=f"{sentence}\n\n{following}").stdout == expected + "\n"
    )
