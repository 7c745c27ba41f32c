"""The functions `summarize` and `load`."""

import pytest
import spacy

import spacy_summ
from spacy_summ import SummarizerError
from support import make_pipeline
from support.texts import HARBOUR, VINEYARD


def test_summarize_accepts_each_budget():
    assert len(spacy_summ.summarize(HARBOUR)) == 3
    assert len(spacy_summ.summarize(HARBOUR, sentences=5)) == 5
    assert len(spacy_summ.summarize(HARBOUR, ratio=0.3)) == 2
    assert 10 < len(spacy_summ.summarize(HARBOUR, words=25).text.split()) <= 25
    assert 40 < len(spacy_summ.summarize(HARBOUR, chars=120).text) <= 120


def test_later_call_does_not_invalidate_summary():
    first = spacy_summ.summarize(HARBOUR)
    expected = spacy_summ.summarize(HARBOUR).to_json()
    assert spacy_summ.summarize(VINEYARD).doc.vocab is first.doc.vocab
    assert first.to_json() == expected


def test_cached_pipeline_is_replaced_when_vocab_grows():
    first = spacy_summ.summarize(HARBOUR, config="tfidf")
    for number in range(510_000):
        first.doc.vocab.strings.add(str(number))
    second = spacy_summ.summarize(HARBOUR, config="tfidf")
    assert second.doc.vocab is not first.doc.vocab
    assert second == first


def test_nlp_argument_preprocesses_text_and_is_not_modified(trained_nlp):
    trained_nlp.add_pipe("tfidf_scorer")
    names = list(trained_nlp.pipe_names)
    summary = spacy_summ.summarize(HARBOUR, nlp=trained_nlp, config="lsa")
    assert summary[0][0].pos_
    assert list(summary[0]._.saliences) == ["scorer"]
    assert trained_nlp.pipe_names == names


def test_input_doc_is_not_modified():
    doc = make_pipeline("tfidf_scorer")(HARBOUR)
    before = dict(doc.user_data)
    assert spacy_summ.summarize(doc, config="lsa") == spacy_summ.summarize(HARBOUR, config="lsa")
    assert doc.user_data == before


def test_text_longer_than_spacy_max_length():
    text = " ".join([HARBOUR] * 2600 + [VINEYARD])
    assert len(text) > 10**6
    assert len(spacy_summ.summarize(text, config="lexrank")) == 3


def test_lone_surrogate_preserves_offsets():
    [_, last] = spacy_summ.summarize("Bad \ud800 byte here. Good text follows.")
    assert (last.start_char, last.text) == (17, "Good text follows.")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: spacy_summ.summarize(HARBOUR, lang="klingon"), "no language 'klingon'"),
        (lambda: spacy_summ.summarize(HARBOUR, config="lexrnk"), "one of .*lexrank"),
        (lambda: spacy_summ.summarize(HARBOUR, words=-1), "words is -1"),
        (
            lambda: spacy_summ.summarize(HARBOUR, words=2.5),
            "words is 2.5, but should be a valid integer",
        ),
        (lambda: spacy_summ.summarize(HARBOUR, words=9, ratio=0.5), "one budget"),
        (lambda: spacy_summ.summarize(b"bytes"), "give a str"),
        (lambda: spacy_summ.summarize("a" * 50_000_001), "50,000,001 characters"),
        (lambda: spacy_summ.summarize(HARBOUR, config=spacy.blank("en")), "no scorer"),
        (lambda: spacy_summ.load(__file__), "no section headers"),
        (lambda: spacy_summ.load("lsa", overrides={"components.scorer.x": 1}), "no setting 'x'"),
        (lambda: spacy_summ.load("lsa", overrides={"components.nope.x": 1}), "components.nope"),
        (
            lambda: spacy_summ.load("lsa", overrides={"components.scorer.factory": "z"}),
            "lsa_scorer",
        ),
    ],
)
def test_invalid_argument_raises_one_line_error(call, message):
    with pytest.raises(SummarizerError, match=message) as error:
        call()
    assert "\n" not in str(error.value)
