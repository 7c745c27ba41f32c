"""The invariants of every scorer and selector."""

import math
import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib.metadata import distribution

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from support import get_saliences, get_texts, make_pipeline
from support.texts import HARBOUR, VINEYARD, make_noisy_text

FACTORIES = [
    entry_point.name
    for entry_point in distribution("spacy-summ").entry_points.select(group="spacy_factories")
    if entry_point.name.endswith(("_scorer", "_selector", "_dedup", "_summarizer"))
]


@cache
def get_cached_pipeline(factory, lang="en"):
    needs_scorer = "span._.salience" in spacy.blank(lang).get_factory_meta(factory).requires
    return make_pipeline(*["lexrank_scorer"] * needs_scorer, factory, lang=lang)


@pytest.fixture(params=FACTORIES)
def factory(request):
    return request.param


@pytest.fixture
def nlp(factory):
    return get_cached_pipeline(factory)


def get_results(doc):
    return doc._.summary.to_json(), get_saliences(doc), doc._.summarize(words=12).to_json()


def test_factory_declares_assigns_and_requires(nlp, factory):
    analysis = nlp.analyze_pipes()
    assert "doc._.summary" in analysis["summary"][factory]["assigns"]
    assert not any(analysis["problems"].values())


@pytest.mark.parametrize("text", ["", " ", "\n\n\t"])
def test_blank_text_gives_empty_summary(nlp, text):
    doc = nlp(text)
    assert doc._.summary.to_json() == {"text": "", "sentences": [], "lang": "en"}
    assert not doc._.summarize(words=5)


@pytest.mark.parametrize("text", ["The kiln was fired twice.", "Hello", "😀", "?!"])
def test_single_sentence_is_selected(nlp, text):
    assert nlp(text)._.summary.text == text


def test_ratio_selects_at_least_one_sentence(nlp):
    assert len(nlp(VINEYARD)._.summarize(ratio=0.2)) == 1


@pytest.mark.parametrize(
    "text",
    [
        "Otters crack shells. Pianos gather dust. Ministers signed treaties. Comets trail vapour.",
        "Rivers go gently. Flutes want polish. Fares climbed today. Goats nibble thistles.",
        "It was what it was. And so it is. They were not here. But we are there.",
    ],
    ids=["no shared terms", "no shared terms, second text", "only stop words"],
)
def test_ties_select_earlier_sentence(nlp, text):
    doc = nlp(text)
    assert list(doc._.summarize(sentences=2)) == list(doc.sents)[:2]
    assert all(map(math.isfinite, get_saliences(doc)))


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Jump higher! Sit down! Look closely!", 2),
        ("Wind blows. Sand blows. Wind drops. Sand drops. Wind, sand. Sand, wind.", 2),
        (
            "Rents fell. Wages rose. The mill hired ten weavers for its loom hall. Tea cooled.",
            3,
        ),
    ],
)
def test_short_sentences_fill_sentence_budget(nlp, text, count):
    assert len(nlp(text)._.summarize(sentences=count)) == count


def test_duplicate_sentence_is_selected_once(nlp):
    text = "The lift stuck at noon. The lift stuck at noon. Staff reset it. THE LIFT stuck at noon!"
    summary = nlp(text)._.summarize(sentences=4)
    assert sorted(text.lower()[:5] for text in get_texts(summary)) == ["staff", "the l"]


def test_hard_wraps_are_removed_from_text_but_not_offsets(nlp):
    text = "The well-\nknown mill stood\n  by the weir.\nIts wheel turned\r\nall year.\n\n"
    result = nlp(text)._.summary.to_json()
    assert result["text"] == "The well-known mill stood by the weir. Its wheel turned all year."
    assert [text[s["start"] : s["end"]] for s in result["sentences"]] == [
        "The well-\nknown mill stood\n  by the weir.",
        "Its wheel turned\r\nall year.",
    ]


def test_chinese_is_measured_in_tokens(factory):
    doc = get_cached_pipeline(factory, "zh")(
        "村里修了一座新桥。新桥连接两个村子。孩子们走新桥上学。山上的茶叶熟了。"
    )
    assert len(doc._.summarize(sentences=2)) == 2
    assert " " not in doc._.summary.text
    assert 0 < sum(map(len, doc._.summarize(words=12))) <= 12
    assert len(doc._.summarize(words=4).text) == 4


def test_thousands_of_similar_sentences(nlp):
    text = " ".join(f"Barge b{n} took load l{n % 89} to lock k{n % 11}." for n in range(2000))
    assert len(nlp(text)._.summary) == 3


def test_budgets_and_offsets_are_valid_on_noisy_text(nlp):
    noisy_texts = [make_noisy_text(seed) for seed in range(120)]
    for seed, (text, doc) in enumerate(zip(noisy_texts, nlp.pipe(noisy_texts), strict=True)):
        rng = random.Random(seed)
        unit = rng.choice(["sentences", "words", "chars", "ratio"])
        amount = rng.uniform(0.01, 1) if unit == "ratio" else rng.choice([1, 2, 3, 10, 40, 200])
        summary = doc._.summarize(**{unit: amount})
        used = {"words": len(summary.text.split()), "chars": len(summary.text)}
        limit = max(1, amount * len(list(doc.sents))) if unit == "ratio" else amount
        assert used.get(unit, len(summary)) <= limit, seed
        assert bool(summary.text) == bool(text.strip()), seed
        rows = summary.to_json()["sentences"]
        assert [row["text"] for row in rows] == [text[row["start"] : row["end"]] for row in rows]
        assert len({row["text"] for row in rows}) == len(rows), seed
        assert sorted(row["rank"] for row in rows) == list(range(1, len(rows) + 1))
        assert [row["start"] for row in rows] == sorted(row["start"] for row in rows)
        assert all(0 <= value <= 1 for value in get_saliences(doc)), seed


def test_batch_matches_single_docs(nlp):
    batch = [HARBOUR, "", *map(make_noisy_text, range(200, 240)), VINEYARD]
    expected = [get_results(nlp(text)) for text in batch]
    for size in (3, 1000):
        assert [get_results(doc) for doc in list(nlp.pipe(batch, batch_size=size))] == expected


def test_pipeline_is_thread_safe(nlp):
    batch = [HARBOUR, VINEYARD, *map(make_noisy_text, range(300, 320))]
    with ThreadPoolExecutor(4) as threads:
        actual = list(threads.map(lambda text: get_results(nlp(text)), batch))
    assert actual == [get_results(nlp(text)) for text in batch]


def test_pipeline_is_idempotent(nlp):
    assert get_results(nlp(nlp(HARBOUR))) == get_results(nlp(HARBOUR))


def test_results_survive_doc_serialization(nlp):
    doc = nlp(HARBOUR)
    saved = DocBin(docs=[doc], store_user_data=True).to_bytes()
    copies = [
        *DocBin(store_user_data=True).from_bytes(saved).get_docs(spacy.blank("en").vocab),
        Doc(nlp.vocab).from_bytes(doc.to_bytes()),
        pickle.loads(pickle.dumps(doc)),
        doc.copy(),
    ]
    assert [get_results(copy) for copy in copies] == [get_results(doc)] * 4


def test_results_survive_retokenization(nlp):
    doc = nlp(HARBOUR)
    before = doc._.summary.to_json(), get_saliences(doc)
    doc.ents = [spacy.tokens.Span(doc, start, start + 2, "X") for start in (0, 5, 14)]
    spacy.pipeline.merge_entities(doc)
    assert (doc._.summary.to_json(), get_saliences(doc)) == before


def test_pipeline_survives_serialization(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    for copy in (spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        assert get_results(copy(HARBOUR)) == get_results(nlp(HARBOUR))
