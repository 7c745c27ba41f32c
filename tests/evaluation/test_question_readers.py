"""The question corpora of the manifest, on model-written files in their formats."""

import gzip
import json
import math
import random

import pytest

from spacy_summ.evaluation.bm25_index import BM25Index
from spacy_summ.evaluation.corpora import read_manifest
from support import ROOT

MANIFEST = read_manifest(ROOT / "corpus" / "manifest.json")
SPLITS = ("train", "dev", "test")


def write_corpus(directory, name, content):
    path = directory / MANIFEST[name].paths[0]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress(content.encode()) if path.suffix == ".gz" else content.encode())
    return MANIFEST[name]


@pytest.fixture
def natural_questions(tmp_path):
    rows = [
        {
            "question": f"who built pier{index} in town{index % 4}",
            "answers": [f"Mason{index % 5}"],
            "ctxs": [
                {
                    "title": f"Harbour {index // 2}",
                    "text": f"Mason{index % 5} built pier{index} in town{index % 4}.",
                }
            ],
        }
        for index in range(300)
    ]
    return write_corpus(tmp_path, "natural_questions", "\n".join(map(json.dumps, rows)))


def test_natural_questions_has_one_gold_passage_and_disjoint_splits(tmp_path, natural_questions):
    records = {split: natural_questions.read_records(tmp_path, split) for split in SPLITS}
    assert sum(map(len, records.values())) == 300
    titles = [
        {passage.split("\n\n")[0] for record in records[split] for passage in record.documents}
        for split in SPLITS
    ]
    assert sum(map(len, titles)) == len(set().union(*titles)) == 150
    gold_indices = set()
    for record in records["test"]:
        assert len(set(record.documents)) == 10
        assert all(record.query.split()[-1] in passage for passage in record.documents)
        [index] = [i for i, text in enumerate(record.documents) if record.answers[0] in text]
        assert record.documents[index].startswith(f"Harbour {int(record.id) // 2}\n\nMason")
        gold_indices.add(index)
    assert gold_indices == set(range(10))
    assert natural_questions.read_records(tmp_path, "test", 5) == records["test"][:5]


def test_ranked_natural_questions_has_five_passages_by_rank(tmp_path, natural_questions):
    ranked_records = MANIFEST["natural_questions_ranked"].read_records(tmp_path, "test", 20)
    records = natural_questions.read_records(tmp_path, "test", 20)
    for ranked, record in zip(ranked_records, records, strict=True):
        assert len(ranked.documents) == 5
        assert set(ranked.documents) < set(record.documents)
        assert f"pier{record.id} " in ranked.documents[0]


def test_xquad_is_split_by_article_and_test_is_sampled(tmp_path):
    articles = [
        {
            "paragraphs": [
                {
                    "context": f"\ufeffArtikel {article}, Absatz {paragraph}.",
                    "qas": [
                        {
                            "id": f"{article}-{paragraph}-{index}",
                            "question": "Welcher Absatz?",
                            "answers": [{"text": str(paragraph), "answer_start": 0}],
                        }
                        for index in range(3)
                    ],
                }
                for paragraph in range(5)
            ]
        }
        for article in range(48)
    ]
    corpus = write_corpus(tmp_path, "xquad_de", json.dumps({"data": articles}))
    train, dev, test = (corpus.read_records(tmp_path, split) for split in SPLITS)

    def get_articles(records):
        return {int(record.id.split("-")[0]) for record in records}

    assert get_articles(dev) == {4, 9, 14, 19}
    assert get_articles(train) == set(range(24)) - get_articles(dev)
    assert get_articles(test) == set(range(24, 48))
    assert len(test) == 300
    assert len(get_articles(test[:10])) > 3
    article, paragraph, _ = test[0].id.split("-")
    assert test[0].documents == [f"Artikel {article}, Absatz {index}." for index in range(5)]
    assert (test[0].answers, test[0].language) == ([paragraph], "de")


def test_hotpotqa_has_titled_passages_and_no_yes_or_no_questions(tmp_path):
    context = [["Pier", ["It is old.", " Ada built it."]], ["Ada", ["She was a mason."]]]
    rows = [
        {"_id": answer, "question": "Who built it?", "answer": answer, "context": context}
        for answer in ("yes", "a mason", "no")
    ]
    corpus = write_corpus(tmp_path, "hotpotqa", json.dumps(rows))
    [record] = corpus.read_records(tmp_path, "test")
    assert record.documents == ["Pier\n\nIt is old. Ada built it.", "Ada\n\nShe was a mason."]
    assert record.answers == ["a mason"]
    assert not corpus.read_records(tmp_path, "train")


def test_qasper_keeps_questions_whose_answer_is_in_the_paper(tmp_path):
    paper = {
        "input": "Data\nWe label 900 tweets. No other corpus is used.",
        "instructions": ["Is it large?", "How large is it?", "Who labels it?"],
        "outputs": ["No", "900 tweets ", "the authors"],
    }
    [record] = write_corpus(tmp_path, "qasper", json.dumps(paper)).read_records(tmp_path, "test")
    assert (record.query, record.answers) == ("How large is it?", ["900 tweets"])
    assert record.documents == [paper["input"]]


def test_question_corpora_have_no_summary_budget():
    # Training the summarizer and the peers' summaries use only corpora with a budget.
    corpora = [corpus for corpus in MANIFEST.values() if corpus.genre in ("questions", "retrieval")]
    assert {corpus.budget for corpus in corpora} == {None}


@pytest.mark.parametrize("seed", range(5))
def test_bm25_index_ranks_by_the_formula(seed):
    rng = random.Random(seed)
    texts = [rng.choices("bcdfgh", k=rng.randint(0, 12)) for _ in range(20)]
    mean_length = sum(map(len, texts)) / len(texts)

    def compute_score(words):
        score = 0
        for term in "bc":
            text_count, count = sum(term in text for text in texts), words.count(term)
            idf = math.log(1 + (len(texts) - text_count + 0.5) / (text_count + 0.5))
            score += idf * count * 2.2 / (count + 1.2 * (0.25 + 0.75 * len(words) / mean_length))
        return score

    ranking = BM25Index(list(map(" ".join, texts)), "en").rank_texts("B, c or z?")
    expected = sorted(map(compute_score, texts), reverse=True)
    assert [compute_score(texts[index]) for index in ranking] == pytest.approx(expected)
