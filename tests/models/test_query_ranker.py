"""The default's answers to questions. All texts are model-written."""

import json
import random

import pytest
import spacy
from spacy.cli.train import train
from spacy.tokens import DocBin

import spacy_summ
from spacy_summ import explain, summarize
from support import ROOT, invoke_cli

PASSAGES = [
    "Harbour museum\n\nThe museum shows model ships. Its café serves lunch. Entry is free.",
    "Island ferry\n\nThe ferry is painted red and white. The ferry was launched in 1987."
    " Ingrid Solberg designed the ferry. The ferry carries 300 passengers.",
    "Lighthouse\n\nThe tower stands on a granite rock. Its lamp is visible from far away.",
]
CONTRACT = """# Rental terms

## Deposit

We hold one month's rent. We return it within ten days after you leave.

## Pets

You need our written consent first. We refuse only for good reason.

## Repairs

You report defects at once. We cover the cost of:

- a broken heating system
- a leaking roof
"""


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("When was the ferry built?", "The ferry was launched in 1987."),
        ("Who created the ferry?", "Ingrid Solberg designed the ferry."),
        ("How many people fit on the ferry?", "The ferry carries 300 passengers."),
        ("lunch café", "Its café serves lunch."),
    ],
)
def test_answer_type_decides_among_matching_sentences(query, expected):
    assert summarize(PASSAGES, query=query, sentences=1).text == expected


def test_heading_finds_sentence_without_query_word():
    summary = summarize(CONTRACT, query="are pets allowed", sentences=1)
    assert summary.text == "You need our written consent first."


def test_list_item_can_be_the_answer():
    assert "leaking roof" in summarize(CONTRACT, query="roof leak", sentences=1).text


def test_compound_matches_its_part():
    text = "Der Vertrag gilt ein Jahr. Der Vertrag nennt die Kündigungsfrist. Es gilt Landesrecht."
    summary = summarize(text, query="Kündigung Vertrag", sentences=1, lang="de")
    assert summary.text == "Der Vertrag nennt die Kündigungsfrist."


def test_passage_named_by_best_match_is_second_step():
    passages = [
        "Tom Ray\n\nHe was born in Cork. He paints.",
        "Blue Harbour\n\nBlue Harbour is a film directed by Ana Lind.",
        "Ana Lind\n\nShe was born in Oslo. She paints.",
    ]
    summary = summarize(passages, query="Where was the director of Blue Harbour born?", sentences=2)
    assert "Oslo" in summary.text


def test_long_answer_is_truncated_rather_than_replaced():
    text = (
        "Welcome aboard.\n\nSeats are free.\n\nA refund of the ticket is paid within five days if"
        " the crossing is cancelled because of a storm or a technical fault."
    )
    summary = summarize(text, query="ticket refund", words=10)
    assert summary.text == "A refund of the ticket is paid within five days"


def test_tight_budget_is_not_filled_with_unrelated_sentences():
    others = [f"Room {number} has a view of street {number + 40}." for number in range(30)]
    summary = summarize([*others, "Breakfast starts at seven."], query="breakfast", sentences=3)
    assert summary.text == "Breakfast starts at seven."


def test_overview_request_is_explained_by_summarizer():
    topics = ["rent", "travel", "printing", "catering", "software", "training", "insurance"]
    text = "\n\n".join(f"The budget for {topic} was reviewed by the board." for topic in topics)
    summary = summarize(text, query="What did they decide about the budget?")
    assert not any(name.startswith("query words") for name in explain(summary)[0]["features"])
    [explanation] = explain(summarize(PASSAGES, query="When was the ferry built?", sentences=1))
    assert next(iter(explanation["features"])) == "new years, for a time"


@pytest.mark.parametrize("config", ["default", "query", "lexrank", "klsum"])
@pytest.mark.parametrize("scores", [(0.9, 0.1), (-1e308, 1e308), (0.801, 0.802)])
def test_source_scores_decide_between_equal_passages(config, scores):
    passages = ["The ferry leaves at noon.", "The ferry leaves at dusk."]
    summary = summarize(passages, query="ferry", sentences=1, source_scores=scores, config=config)
    assert summary.text == passages[scores.index(max(scores))]


def test_source_scores_index_empty_sources_too():
    passages = ["", "The ferry leaves at noon.", "The ferry leaves at dusk."]
    summary = summarize(passages, query="ferry", sentences=1, source_scores=[3, 1, 2])
    assert summary.text == passages[2]


@pytest.mark.parametrize("config", ["default", "query", "lexrank"])
def test_min_relevance_empties_irrelevant_passages(config):
    def get_sources(query):
        summary = summarize(PASSAGES, query=query, words=200, min_relevance=0.2, config=config)
        return [bool(group) for group in summary.group_by_source()]

    assert get_sources("When was the ferry launched?") == [False, True, False]
    assert get_sources("How do vaccines train the immune system?") == [False] * 3
    assert get_sources("?") == [False] * 3


def test_doc_gets_same_result_in_any_batch():
    rng, nlp = random.Random(0), spacy_summ.load("default")
    queries = [None, "?", "the", "ferry passengers", "Summarize the museum", "zebra", "who " * 99]
    texts = ["", "Ferry.", CONTRACT, *PASSAGES]

    def make_doc(text, query):
        doc = nlp.make_doc(text)
        doc._.summary_query = query
        return doc

    pairs = [(rng.choice(texts), rng.choice(queries)) for _ in range(60)]
    batched = nlp.pipe(make_doc(*pair) for pair in pairs)
    for pair, doc in zip(pairs, batched, strict=True):
        assert doc._.summary.to_json() == nlp(make_doc(*pair))._.summary.to_json(), pair


@pytest.mark.slow
def test_ranker_learns_from_own_questions(tmp_path):
    """In these records, the answer follows the sentence that has the query's words."""
    rng, nouns = random.Random(0), ["pump", "valve", "boiler", "filter", "sensor", "motor"]

    def make_record():
        sample = rng.sample(nouns, 4)
        fixes = [f"Order part {rng.choice('abcdefg')}{index}x." for index in range(4)]
        text = " ".join(f"The {noun} fails. {fix}" for noun, fix in zip(sample, fixes, strict=True))
        index = rng.randrange(4)
        return {"text": text, "query": sample[index], "answers": [fixes[index]]}

    records_path, docs_path = tmp_path / "records.jsonl", str(tmp_path / "docs.spacy")
    records_path.write_text("".join(json.dumps(make_record()) + "\n" for _ in range(64)))
    assert invoke_cli("convert", records_path, docs_path).exit_code == 0
    overrides = {
        "paths.train": docs_path,
        "paths.dev": docs_path,
        "components.selector.words": 3,
        "training.optimizer.learn_rate": 0.1,
        "training.eval_frequency": 20,
    }
    train(ROOT / "configs" / "training" / "questions.cfg", tmp_path, overrides=overrides)
    record, nlp = make_record(), spacy.load(tmp_path / "model-best")
    options = {"query": record["query"], "sentences": 1}
    assert summarize(record["text"], **options).text != record["answers"][0]
    assert summarize(record["text"], config=nlp, **options).text == record["answers"][0]
    assert summarize(PASSAGES, config=nlp, words=20) == summarize(PASSAGES, words=20)

    stored = DocBin(store_user_data=True, docs=[nlp(record["text"])]).to_bytes()
    [doc] = DocBin().from_bytes(stored).get_docs(nlp.vocab)
    assert doc._.summarize(**options).text == record["answers"][0]
