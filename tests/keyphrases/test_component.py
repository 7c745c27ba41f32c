"""The keyphrase components: results, serialization, training and evaluation."""

import json
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from spacy.tokens import Doc, DocBin
from spacy.training import Example

from spacy_summ import SummarizerError, extract_keyphrases
from spacy_summ.text.normalization import remove_ignorable_chars
from support import get_texts, invoke_cli, make_pipeline
from support.keyphrases import extract_phrase_texts, generate_training_records
from support.texts import (
    HARBOUR,
    VINEYARD,
    make_noisy_text,
)


def test_phrases_are_spans_with_scores_and_mentions():
    doc = make_pipeline("lexrank_scorer", ("keyphrase_ranker", {"n": 4, "spans_key": "key"}))(
        HARBOUR
    )
    best, scores = doc._.keyphrases[0], [span._.keyphrase_score for span in doc._.keyphrases]
    assert (best.text, best.doc) == ("harbour wall", doc)
    assert [span.start_char for span in best._.keyphrase_mentions] == [27, 79]
    assert best._.keyphrase_mentions[1]._.keyphrase_score == scores[0] == 1
    assert scores == sorted(scores, reverse=True)
    assert get_texts(doc.spans["key"]) == get_texts(doc._.keyphrases)
    assert (len(scores), len(doc._.summary), doc[:1]._.keyphrase_score) == (4, 3, None)


@pytest.mark.slow
def test_results_are_independent_of_batching_and_threads(nlp):
    batch = [HARBOUR, "", *map(make_noisy_text, range(150)), VINEYARD]
    expected = [nlp(text)._.keyphrases.to_json() for text in batch]
    assert [doc._.keyphrases.to_json() for doc in nlp.pipe(batch)] == expected
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(lambda t: nlp(t)._.keyphrases.to_json(), batch)) == expected
    for text, keyphrases in zip(batch, expected, strict=True):
        assert len({phrase["text"].lower() for phrase in keyphrases}) == len(keyphrases) <= 10
        for phrase in keyphrases:
            assert 0 < phrase["score"] <= 1
            mention_texts = [
                "".join(remove_ignorable_chars(text[m["start"] : m["end"]]).split())
                for m in phrase["mentions"]
            ]
            assert "".join(phrase["text"].split()) in mention_texts


def test_results_survive_serialization(nlp, tmp_path):
    doc = nlp(HARBOUR)
    nlp.to_disk(tmp_path)
    saved = DocBin(docs=[doc], store_user_data=True).to_bytes()
    copies = [
        *DocBin(store_user_data=True).from_bytes(saved).get_docs(spacy.blank("en").vocab),
        Doc(nlp.vocab).from_bytes(doc.to_bytes()),
        pickle.loads(pickle.dumps(doc)),
        spacy.load(tmp_path)(HARBOUR),
        pickle.loads(pickle.dumps(nlp))(HARBOUR),
        nlp(doc.copy()),
    ]
    assert [copy._.keyphrases.to_json() for copy in copies] == [doc._.keyphrases.to_json()] * 6


def test_results_survive_retokenization():
    doc = make_pipeline("keyphrase_ranker")(HARBOUR)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[4:7])
    assert [(s.text, s._.keyphrase_score) for s in doc._.keyphrases[:1]] == [
        ("new harbour wall", 1)
    ]


@pytest.mark.slow
def test_trained_classifier_outperforms_ranker(classifier_path):
    unseen = list(generate_training_records(60))[40:]
    assert all(extract_phrase_texts(row["text"], 1) != row["keyphrases"] for row in unseen)
    assert all(
        extract_phrase_texts(row["text"], 1, config=classifier_path) == row["keyphrases"]
        for row in unseen
    )


def test_evaluate_computes_precision_recall_and_f_score():
    nlp = make_pipeline("keyphrase_ranker")
    example = Example(nlp.make_doc(HARBOUR), nlp.make_doc(HARBOUR))
    example.reference._.summary_keyphrases = ["Harbour Walls", "sea defence", "tide", "quay"]
    scores = nlp.evaluate([example])
    assert [scores[f"keyphrases_{name}"] for name in ("p5", "r5", "f5", "f10")] == pytest.approx(
        [1 / 5, 1 / 4, 2 / 9, 2 / 14]
    )


def test_evaluate_reports_keyphrases(tmp_path):
    (tmp_path / "records.csv").write_text(f'text,keyphrases\n"{HARBOUR}",harbour wall; <b>tide\n')
    arguments = ["--keyphrase-configs", "default", "--output", tmp_path]
    assert "F@10" in invoke_cli("evaluate", tmp_path / "records.csv", *arguments).output
    [row] = json.loads((tmp_path / "scores.json").read_text())["keyphrases"][0]["rows"]
    assert row["means"]["r5"] == 0.5
    assert "harbour wall; &lt;b&gt;tide" in (tmp_path / "report.html").read_text()
    assert "keyphrases/default" in (tmp_path / "keyphrases.csv").read_text()


def test_cli_output_matches_api():
    assert invoke_cli(
        "keyphrases", "-", "-n", 2, stdin=HARBOUR
    ).output.splitlines() == extract_phrase_texts(HARBOUR, 2)
    as_json = json.loads(invoke_cli("keyphrases", "-", "--json", stdin=HARBOUR).output)
    assert as_json == extract_keyphrases(HARBOUR).to_json()


@pytest.mark.parametrize(
    ("invalid_call", "message"),
    [
        (lambda: extract_keyphrases(HARBOUR, 0), "n is 0"),
        (lambda: extract_keyphrases(HARBOUR, config="lexrank"), "no keyphrase component"),
        (lambda: make_pipeline(("keyphrase_ranker", {"method": "x"})), "method is 'x'"),
        (lambda: make_pipeline("keyphrase_classifier")(HARBOUR), "not trained"),
        (lambda: make_pipeline("keyphrase_ranker").make_doc("a")._.keyphrases, "no keyphrases yet"),
    ],
)
def test_error_message_names_cause(invalid_call, message):
    with pytest.raises(SummarizerError, match=message):
        invalid_call()
