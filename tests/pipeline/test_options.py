"""Multiple sources, queries, titles, pins, seen texts, clauses and custom length functions."""

import pytest
import spacy
from spacy.tokens import DocBin

import spacy_summ
from spacy_summ import SummarizerError, summarize
from spacy_summ.config import split_configs
from support import get_saliences, get_texts, make_pipeline
from support.texts import HARBOUR, VINEYARD, make_noisy_text

REPORTS = [
    "The old bridge closed on Monday after inspectors found cracks. Buses will use the ring road.",
    "",
    "\nShops fear a quiet winter. After inspectors found cracks the old bridge closed on Monday.\n",
    "Repairs could cost two million",
]
CHOIR = "A local choir will tour Norway in June."
parametrize_configs = pytest.mark.parametrize("config", split_configs("all"))


@parametrize_configs
def test_multiple_sources_have_offsets_and_no_duplicates(config):
    rows = summarize(REPORTS, sentences=5, config=config).to_json()["sentences"]
    assert [row["text"] for row in rows] == [
        REPORTS[r["source"]][r["start"] : r["end"]] for r in rows
    ]
    assert [row["source"] for row in rows] == sorted(row["source"] for row in rows)
    assert len(rows) == 4
    assert sum("cracks" in row["text"] for row in rows) == 1


def test_offsets_index_noisy_sources():
    for seed in range(40):
        sources = [make_noisy_text(seed * 4 + i) for i in range(4)]
        for row in summarize(sources, ratio=1, config="tfidf").to_json()["sentences"]:
            assert sources[row["source"]][row["start"] : row["end"]] == row["text"]


def test_combined_docs_keep_annotations_in_docbin(trained_nlp):
    docs = list(trained_nlp.pipe([HARBOUR, VINEYARD]))
    doc = make_pipeline("lexrank_scorer")(spacy_summ.combine(docs))
    [copy] = DocBin(docs=[doc], store_user_data=True).get_docs(trained_nlp.vocab)
    assert [sent._.summary_source for sent in copy.sents] == [0] * 7 + [1] * 4
    assert get_texts(copy.ents) == get_texts(docs[0].ents) + get_texts(docs[1].ents)
    words = [(t.lemma_, t.dep_) for t in copy if not t.is_space]
    assert words == [(t.lemma_, t.dep_) for source in docs for t in source]
    assert copy._.summary == doc._.summary


def test_sources_may_mix_texts_and_vocabs():
    sources = [spacy.blank("en")(HARBOUR), VINEYARD, spacy.blank("en")(REPORTS[0])]
    assert summarize(sources) == summarize([HARBOUR, VINEYARD, REPORTS[0]])
    with pytest.raises(SummarizerError, match="de and en"):
        summarize([sources[0], spacy.blank("de")("Es regnet.")])


def test_relative_order_interleaves_sources():
    summary = summarize([VINEYARD, REPORTS[0]], ratio=1, order="relative", config="lead")
    assert [span._.summary_source for span in summary] == [0, 1, 0, 0, 1, 0]


@parametrize_configs
def test_query_determines_selection(config):
    assert summarize(HARBOUR, sentences=1, query="choirs touring", config=config).text == CHOIR


@pytest.mark.parametrize("config", ["lexrank", "klsum", "default"])
def test_queries_apply_per_doc_in_batch(config):
    nlp = spacy_summ.load(config)

    def generate_docs():
        for text, query, seen in [
            (HARBOUR, "choir", None),
            (VINEYARD, None, None),
            ("", "x", "y"),
            (HARBOUR, "prices", HARBOUR[:99]),
        ]:
            doc = nlp.make_doc(text)
            doc._.summary_query, doc._.summary_seen = query, seen
            yield doc

    assert [doc._.summary for doc in nlp.pipe(generate_docs())] == [
        nlp(doc)._.summary for doc in generate_docs()
    ]


def test_unmatched_query_has_no_effect():
    assert summarize(HARBOUR, query="zebra", config="lexrank") == summarize(
        HARBOUR, config="lexrank"
    )


def test_late_query_applies_and_changed_query_requires_rerun_with_fitted_idf():
    nlp = make_pipeline("tfidf_scorer", ("mmr_dedup", {"sentences": 1}))
    nlp.get_pipe("tfidf_scorer").fit([HARBOUR, "Rain fell."])
    doc = nlp(HARBOUR)
    doc._.summary_query = "choir"
    assert doc._.summary.text == nlp(doc)._.summary.text == CHOIR
    doc._.summary_query = "grant"
    with pytest.raises(SummarizerError, match="through the pipeline again"):
        str(doc._.summary)
    assert "grant" in nlp(doc)._.summary.text


def test_keywords_config_selects_only_matches():
    def search_keywords(query, text=HARBOUR, **options):
        return get_texts(summarize(text, query=query, config="keywords", ratio=1, **options))

    assert search_keywords("Storm") == [
        sentence + "." for sentence in HARBOUR.split(". ") if "torms" in sentence
    ]
    assert search_keywords("zebra") == []
    assert search_keywords("three") == [
        "Storms have broken the old harbour wall three times since 2019."
    ]
    text = "An operating system (OS) runs it. Rain fell. The OS crashed."
    assert search_keywords("OS", text) == search_keywords("operating systems", text)
    assert len(search_keywords("OS", text)) == 2


def test_keywords_match_lemmas(trained_nlp):
    text = "Two mice ran off. Rain fell all day. One mouse stayed."
    for query in ("mouse", "mice"):
        assert len(summarize(text, query=query, config="keywords", nlp=trained_nlp)) == 2


@parametrize_configs
def test_title_affects_salience(config):
    def compute_saliences(**title):
        summary = summarize(HARBOUR, config=config, **title)
        return list(summary.doc.sents)[5]._.salience, get_saliences(summary.doc)

    (plain, all_plain), (titled, all_titled) = (
        compute_saliences(),
        compute_saliences(title="Two years of work"),
    )
    assert titled >= plain
    assert all_titled != all_plain


@parametrize_configs
def test_pin_and_exclude_constrain_selection(config):
    plain = summarize(HARBOUR, config=config)
    sentences = get_texts(plain.doc.sents)
    default_indices = [sentences.index(text) for text in get_texts(plain) if text != CHOIR]
    summary = get_texts(summarize(HARBOUR, pin=[3], exclude=default_indices, config=config))
    assert len(summary) == 3
    assert CHOIR in summary
    assert not {sentences[i] for i in default_indices} & set(summary)
    assert not summarize(HARBOUR, exclude=range(7), config=config)


def test_late_pin_applies():
    doc = make_pipeline("lexrank_scorer", "mmr_dedup")(HARBOUR)
    doc._.summary_pin = [3]
    assert CHOIR in doc._.summary.text


@parametrize_configs
def test_seen_sentences_are_excluded(config):
    seen = (
        "On Monday the old bridge was closed, as inspectors found cracks. Ten shops shut in 2025."
    )
    text = REPORTS[0] + " Ten shops shut in 2026."
    assert get_texts(summarize(text, seen=[seen], config=config)) == [
        "Buses will use the ring road.",
        "Ten shops shut in 2026.",
    ]
    assert not summarize(text, seen="Bridge news\n\n" + text, config=config)


def test_clauses_are_split_and_selected():
    text = (
        "The mill closed in spring; its workers moved to the coast. One thing stayed behind: "
        "the great iron wheel — nobody could lift it. "
        "It weighs 10-12 tons (see Ash 2001; Lee and Wu 2002)."
    )
    expected = [
        "The mill closed in spring;",
        "its workers moved to the coast.",
        "One thing stayed behind:",
        "the great iron wheel —",
        "nobody could lift it.",
        "It weighs 10-12 tons (see Ash 2001; Lee and Wu 2002).",
    ]
    assert (
        get_texts(make_pipeline(("layout_sentencizer", {"clauses": True}))(text).sents) == expected
    )
    assert get_texts(summarize(text, clauses=True, sentences=1, query="workers")) == expected[1:2]


@spacy_summ.lengths.register("test_subwords")
def count_subwords(text):
    """Imitate a subword tokenizer: two special tokens, and lengths that are not additive."""
    return 2 + len(text) // 4


@pytest.mark.parametrize("config", ["lexrank", "klsum", "default"])
def test_custom_length_function_limits_summary(config):
    for limit in range(3, 110, 3):
        summary = summarize(HARBOUR, limit=limit, length="test_subwords", config=config)
        assert min(limit, count_subwords(HARBOUR)) - 20 <= count_subwords(summary.text) <= limit
        assert summary.text
    assert summarize("Ça va très bien.", limit=10, length="bytes", config=config).text == "Ça va"


def test_selector_config_accepts_length_function():
    doc = make_pipeline("tfidf_scorer", ("mmr_dedup", {"limit": 30, "length": "test_subwords"}))(
        HARBOUR
    )
    assert 15 < count_subwords(doc._.summary.text) <= 30


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"pin": [0, 1], "sentences": 1}, "exceed the budget of 1 sentences"),
        ({"pin": [0], "words": 3}, "exceed the budget"),
        ({"pin": [7]}, "sentences are 0 to 6"),
        ({"exclude": [-1]}, "sentences are 0 to 6"),
        ({"pin": [1], "exclude": [1]}, "both pinned and excluded"),
        ({"pin": ["1"]}, r"pin\[0\] is .1., but should be a valid integer"),
        ({"query": ["a"]}, "query is .* valid string"),
        ({"limit": 5}, "limit and length go together"),
        ({"limit": 5, "length": "nope"}, "lengths.register"),
        ({"order": "random"}, "relative"),
    ],
)
def test_invalid_option_raises(arguments, message):
    with pytest.raises(SummarizerError, match=message):
        summarize(HARBOUR, **arguments)


def test_pins_are_validated_against_requested_budget():
    nlp = make_pipeline("tfidf_scorer")
    doc = nlp.make_doc(HARBOUR)
    doc._.summary_pin = range(4)
    assert get_texts(nlp(doc)._.summarize(sentences=4)) == get_texts(doc.sents)[:4]
