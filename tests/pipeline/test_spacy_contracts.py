"""spaCy's conventions for components and extension attributes."""

import copy
import pickle

import pytest
import spacy
import srsly
from spacy.tokens import Doc, DocBin
from spacy.training import Example

import spacy_summ
from support import get_saliences, get_texts, make_pipeline
from support.texts import HARBOUR, VINEYARD
from support.training import TRAINABLE_FACTORIES, initialize_from_scratch


@pytest.fixture
def doc():
    return make_pipeline("learned_summarizer", "keyphrase_ranker")(HARBOUR)


def make_example(nlp, text, reference):
    annotated = nlp.make_doc(text)
    annotated._.summary_references = [reference]
    return Example(nlp.make_doc(text), annotated)


@pytest.mark.parametrize("clone", [lambda value: pickle.loads(pickle.dumps(value)), copy.deepcopy])
def test_results_can_be_pickled_after_reading(doc, clone):
    for result in (doc._.summary, doc._.summarize(words=8), doc._.keyphrases):
        expected = get_texts(result), result.to_json()
        restored = clone(result)
        assert (get_texts(restored), restored.to_json()) == expected
        assert type(restored) is type(result)


def test_span_as_doc_keeps_the_results_inside_the_span(doc):
    sentences = list(doc.sents)
    span = doc[sentences[2].start : sentences[5].end]
    part = span.as_doc(copy_user_data=True)
    inside = [sent.text for sent in doc._.summary if span.start <= sent.start < span.end]
    assert 0 < len(inside) < 3
    assert get_texts(part._.summary) == inside
    assert len(part._.summarize(sentences=4)) == 4
    assert part._.keyphrases
    for phrase in part._.keyphrases.to_json():
        assert phrase["text"] in [part.text[m["start"] : m["end"]] for m in phrase["mentions"]]


def test_span_as_doc_summary_indexes_new_doc(doc):
    for start in range(0, len(doc), 7):
        for length in (1, 5, 30):
            part = doc[start : start + length].as_doc(copy_user_data=True)
            rows = part._.summary.to_json()["sentences"]
            assert rows
            assert all(part.text[row["start"] : row["end"]] == row["text"] for row in rows)


def test_doc_to_json_and_from_json_keep_the_summary(doc):
    data = doc.to_json(underscore=["summary"])
    loaded = srsly.json_loads(srsly.json_dumps(data))
    assert loaded["_"]["summary"]["text"] == doc._.summary.text
    assert Doc(doc.vocab).from_json(data)._.summary == doc._.summary
    assert Doc(doc.vocab).from_json(loaded)._.summary.char_ranges == doc._.summary.char_ranges


@pytest.mark.parametrize("factory", ["lexrank_scorer", "learned_summarizer"])
def test_sourced_component_reports_rouge(factory):
    nlp = spacy.blank("en")
    nlp.add_pipe(factory, source=make_pipeline(factory, "mmr_dedup"))
    reference = nlp(HARBOUR)._.summary.text
    assert nlp.evaluate([make_example(nlp, HARBOUR, reference)])["rouge2_f"] == 1


def test_use_params_changes_the_scores_until_it_exits():
    nlp = make_pipeline("learned_summarizer")
    optimizer = nlp.resume_training()
    optimizer.averages = {}
    for _ in range(5):
        nlp.update([make_example(nlp, HARBOUR, "A choir will tour Norway.")], sgd=optimizer)
    before = get_saliences(nlp(VINEYARD))
    with nlp.use_params(optimizer.averages):
        averaged = get_saliences(nlp(VINEYARD))
        saved = make_pipeline("learned_summarizer").from_bytes(nlp.to_bytes())
    assert averaged != before
    assert get_saliences(saved(VINEYARD)) == averaged
    assert get_saliences(nlp(VINEYARD)) == before


@pytest.mark.parametrize("factory", ["learned_summarizer", "edmundson_scorer"])
def test_korean_with_the_rule_based_tokenizer(factory):
    config = {"nlp": {"tokenizer": {"@tokenizers": "spacy.Tokenizer.v1"}}}
    nlp = spacy.blank("ko", config=config)
    nlp.add_pipe(factory)
    sentences = [
        "새 다리가 월요일에 개통되었다.",
        "합창단이 여름에 노르웨이로 떠난다.",
        "버스 요금이 크게 올랐다.",
    ]
    doc = nlp.make_doc(" ".join(sentences))
    doc._.summary_query, doc._.summary_title, doc._.summary_seen = (
        "버스 요금이",
        "소식",
        sentences[0],
    )
    assert get_texts(nlp(doc)._.summary) == sentences[1:]
    saved = DocBin(docs=[doc], store_user_data=True)
    [restored] = saved.get_docs(spacy.blank("ko", config=config).vocab)
    assert restored._.summarize(sentences=1).text == sentences[2]


def test_queries_use_the_tokenizer_of_the_pipeline():
    nlp = make_pipeline(("query_scorer", {"match_only": True}))
    nlp.tokenizer = lambda text: Doc(nlp.vocab, text.split())
    text = "The x-ray unit broke . A ray of sun came in ."
    doc = nlp.make_doc(text)
    doc._.summary_query = "x-ray"
    assert nlp(doc)._.summary.text == "The x-ray unit broke ."
    nlp.remove_pipe("query_scorer")
    summary = spacy_summ.summarize(text, query="x-ray", config="keywords", nlp=nlp)
    assert summary.text == "The x-ray unit broke ."


@pytest.mark.parametrize(
    "factory", ["lexrank_scorer", "klsum_selector", "keyphrase_ranker", *TRAINABLE_FACTORIES]
)
def test_predict_stores_nothing_until_set_annotations(factory):
    is_trainable = factory in TRAINABLE_FACTORIES
    nlp = initialize_from_scratch(factory)[0] if is_trainable else make_pipeline(factory)
    component, docs = nlp.get_pipe(factory), [nlp.make_doc(HARBOUR), nlp.make_doc(VINEYARD)]
    predictions = component.predict(docs)
    assert [doc.user_data for doc in docs] == [{}, {}]
    component.set_annotations(docs, predictions)
    expected = [nlp(doc.text).user_data for doc in docs]
    assert all(expected)
    assert [doc.user_data for doc in docs] == expected
    component.predict(docs)
    assert [doc.user_data for doc in docs] == expected
