"""With a scorer alone, the summary is selected when it is read."""

import pytest

from spacy_summ import SummarizerError
from support import make_pipeline
from support.texts import HARBOUR, VINEYARD, make_noisy_text

TEXTS = [HARBOUR, "", VINEYARD, HARBOUR, *map(make_noisy_text, range(10))]
CHOIR_INDEX = 3
CHANGES = {
    "salience": lambda doc: list(doc.sents)[CHOIR_INDEX]._.set("salience", 1.0),
    "query": lambda doc: doc._.set("summary_query", "choir"),
    "pin": lambda doc: doc._.set("summary_pin", [CHOIR_INDEX]),
}


@pytest.fixture(scope="module")
def nlp():
    return make_pipeline("lexrank_scorer")


def get_summaries(docs):
    return [doc._.summary.to_json() for doc in docs]


def test_scorer_stores_no_selection(nlp):
    doc = nlp(HARBOUR)
    user_data = dict(doc.user_data)
    assert len(doc._.summary) == 3
    assert {sent._.summary_rank for sent in doc.sents} == {None}
    assert doc.user_data == user_data


def test_batch_matches_single_docs(nlp):
    assert get_summaries(list(nlp.pipe(TEXTS))) == get_summaries(map(nlp, TEXTS))


@pytest.mark.parametrize("is_read_first", [False, True])
@pytest.mark.parametrize("change", CHANGES)
def test_change_affects_only_that_member_of_batch(nlp, change, is_read_first):
    batch_docs, single_docs = list(nlp.pipe(TEXTS)), list(map(nlp, TEXTS))
    if is_read_first:
        get_summaries(batch_docs)
    for docs in (batch_docs, single_docs):
        CHANGES[change](docs[3])
    assert get_summaries(batch_docs) == get_summaries(single_docs)
    assert ["choir" in batch_docs[index]._.summary.text for index in (0, 3)] == [False, True]


def test_invalid_pin_raises_only_for_its_doc(nlp):
    invalid_doc = nlp.make_doc(VINEYARD)
    invalid_doc._.summary_pin = [99]
    valid_doc, invalid_doc = nlp.pipe([HARBOUR, invalid_doc])
    assert valid_doc._.summary == nlp(HARBOUR)._.summary
    with pytest.raises(SummarizerError, match="99"):
        str(invalid_doc._.summary)
