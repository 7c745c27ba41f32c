"""The neural components, with small pretrained models that the first run downloads."""

import json
import pickle
import subprocess
import sys

import networkx
import numpy as np
import pytest
import spacy
from spacy.tokens import DocBin

import spacy_summ
from spacy_summ import SummarizerError, summarize
from spacy_summ.models.neural import pretrained
from spacy_summ.models.neural.faithfulness import find_unsupported_spans
from support import get_saliences, invoke_cli, make_pipeline, require_package
from support.texts import HARBOUR, VINEYARD, join_word_lists, make_noisy_text, make_word_lists

# One worker loads the models for all of these.
pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("neural")]

ENCODER, REWRITER = "sentence-transformers/all-MiniLM-L6-v2", "google-t5/t5-small"
EMBEDDINGS = {"similarity": "embeddings"}
REWRITER_CONFIG = {"model": REWRITER, "max_tokens": 60, "beams": 1}


@pytest.fixture
def neural_extra():
    require_package("sentence_transformers")


def test_query_matches_sentence_without_shared_words(neural_extra):
    query = "Where are the singers going abroad?"
    semantic_nlp = make_pipeline(("query_scorer", EMBEDDINGS))
    assert "choir" not in summarize(HARBOUR, query=query, sentences=1, config="query").text
    for config in ("semantic", semantic_nlp, make_pipeline(("centroid_scorer", EMBEDDINGS))):
        assert "choir" in summarize(HARBOUR, query=query, sentences=1, config=config).text
    doc = spacy_summ.load("semantic")(HARBOUR)
    doc._.summary_query = query
    assert "choir" in doc._.summarize(sentences=1).text


def test_cross_encoder_answers_paraphrased_question(neural_extra):
    query = "Where are the singers going abroad?"
    assert "choir" not in summarize(HARBOUR, query=query, sentences=1).text
    assert "choir" in summarize(HARBOUR, query=query, sentences=1, config="rerank").text
    doc = spacy_summ.load("rerank")(HARBOUR)
    assert doc._.summary == summarize(HARBOUR)
    assert "choir" in doc._.summarize(query=query, sentences=1).text


def test_lexical_match_adds_to_semantic_relevance_in_long_text(neural_extra):
    crates = [f"Crate {4700 + n} left the depot." for n in range(150)]
    crates[90] = "Nobody can say what became of 4790, since the storm tore up the papers."
    text, nlp = " ".join([*crates, HARBOUR]), make_pipeline(("query_scorer", EMBEDDINGS))
    saliences = get_saliences(summarize(text, query="crate 4790", config=nlp).doc)
    assert saliences[90] > 0.3 > max(saliences[150:])
    query = "Where are the singers going abroad?"
    assert "choir" in summarize(text, query=query, sentences=1, config="semantic").text


def test_paraphrase_ranks_last(neural_extra):
    paraphrases = ["The firm sacked two hundred workers.", "The company laid off 200 employees."]
    text = " ".join([*paraphrases, "Shares rose on the news.", "A union plans to strike."])
    assert len(summarize(text, sentences=4, config="semantic")) == 4
    summary = summarize(text, sentences=3, config="semantic")
    assert (len(summary), sum(paraphrase in summary.text for paraphrase in paraphrases)) == (3, 1)


@pytest.mark.parametrize("threshold", [None, 0.3])
def test_lexrank_is_pagerank_over_embeddings(neural_extra, threshold):
    doc = make_pipeline(("lexrank_scorer", EMBEDDINGS | {"threshold": threshold}))(VINEYARD)
    vectors = pretrained.embed_texts(ENCODER, [sent.text for sent in doc.sents])
    edges = (vectors @ vectors.T) * (1 - np.eye(len(vectors)))
    graph = networkx.from_numpy_array(edges if threshold is None else edges > threshold)
    ranks = np.array(list(networkx.pagerank(graph, tol=1e-10).values()))
    assert get_saliences(doc) == pytest.approx((ranks - ranks.min()) / np.ptp(ranks), abs=1e-4)


def test_batch_is_encoded_in_one_call(neural_extra):
    calls = []
    hook = pretrained._load_encoder(ENCODER).register_forward_hook(lambda *_: calls.append(1))
    scorers = [
        (f"{name}_scorer", EMBEDDINGS) for name in ("lexrank", "textrank", "centroid", "query")
    ]
    docs = list(make_pipeline(*scorers, ("mmr_dedup", EMBEDDINGS)).pipe([HARBOUR, "", VINEYARD]))
    assert [len(doc._.summarize(sentences=2)) for doc in docs] == [2, 0, 2]
    hook.remove()
    assert len(calls) == 1


def test_saved_semantic_pipeline_handles_noisy_text(neural_extra, tmp_path):
    spacy_summ.load("semantic").to_disk(tmp_path)
    nlp, texts = spacy.load(tmp_path), [HARBOUR, *map(make_noisy_text, range(40))]
    docs = list(nlp.pipe(texts))
    for text, doc in zip(texts, docs, strict=True):
        assert all(0 <= value <= 1 for value in get_saliences(doc))
        assert bool(doc._.summary) == bool(text.strip())
    [copy] = DocBin(docs=docs[:1], store_user_data=True).get_docs(nlp.vocab)
    assert copy._.summarize(words=30) == docs[0]._.summarize(words=30)


def test_rewriter_keeps_extractive_summary(neural_extra):
    extractive = "lexrank_scorer", ("mmr_dedup", {"words": 40})
    nlp = make_pipeline(*extractive, ("abstractive_rewriter", REWRITER_CONFIG))
    doc = pickle.loads(pickle.dumps(nlp))(HARBOUR)
    assert doc._.summary.text == make_pipeline(*extractive)(HARBOUR)._.summary.text
    assert "wall" in doc._.abstract != doc._.summary.text
    assert len(doc._.abstract.split()) <= 40
    [copy] = DocBin(docs=[doc], store_user_data=True).get_docs(nlp.vocab)
    assert copy._.summary.to_json()["abstract"] == {"text": doc._.abstract, "unsupported": []}
    assert nlp("")._.abstract == ""
    doc._.summary_query = "choir"
    assert doc._.abstract is None


@pytest.mark.parametrize("separator", [". ", ", "], ids=["many sentences", "one sentence"])
def test_extract_is_truncated_to_model_input_length(neural_extra, separator):
    text = join_word_lists(make_word_lists(0, 200)).replace(". ", separator)
    nlp = make_pipeline(
        ("klsum_selector", {"ratio": 1.0}), ("abstractive_rewriter", REWRITER_CONFIG)
    )
    doc = nlp(text)
    tokenizer = pretrained.get_seq2seq_model(REWRITER).tokenizer
    tokens = tokenizer(f"summarize: {doc._.summary.text}").input_ids
    assert 480 < len(tokens) <= 512
    assert all(sentence in text for sentence in doc._.summary.sentence_texts)
    assert doc._.abstract


@pytest.mark.parametrize("budget", [{"words": 15}, {"ratio": 0.2}, {"limit": 90, "length": len}])
def test_requested_budget_caps_rewrite_and_not_its_input(neural_extra, budget):
    nlp = make_pipeline(
        "lead_scorer", ("mmr_dedup", {"words": 900}), ("abstractive_rewriter", REWRITER_CONFIG)
    )
    uncapped, summary = nlp(HARBOUR)._.abstract, summarize(HARBOUR, config=nlp, **budget)
    assert summary.text == nlp(HARBOUR)._.summarize(**budget).text
    assert uncapped.startswith(f"{summary.abstract} ")
    assert summary.abstract.endswith(".")


def test_hybrid_config_in_cli(neural_extra, tmp_path):
    config = tmp_path / "small.cfg"
    shipped = spacy_summ.config.find_config("hybrid").read_text()
    config.write_text(shipped.replace("facebook/bart-large-cnn", REWRITER) + "beams = 1\n")
    abstract = summarize(HARBOUR, words=30, config=config).abstract
    assert (
        invoke_cli("summarize", "-", "--config", config, "--words", 30, stdin=HARBOUR).stdout
        == f"{abstract}\n"
    )
    (tmp_path / "c.jsonl").write_text(json.dumps({"text": HARBOUR, "summary": abstract}))
    invoke_cli(
        "evaluate", tmp_path / "c.jsonl", "--configs", config, "--words", 30, "--output", tmp_path
    )
    row = json.loads((tmp_path / "scores.json").read_text())["results"][0]["rows"][-1]
    assert row["means"]["rouge2_f"] == 1
    invoke_cli(
        "batch", tmp_path / "c.jsonl", tmp_path / "o.jsonl", "--config", config, "--words", 30
    )
    assert json.loads((tmp_path / "o.jsonl").read_text())["abstract"] == abstract


def test_unsupported_names_and_numbers_are_flagged():
    nlp = spacy.blank("en")
    source = nlp("Ada Quill of Varnhaven paid 1,200 pounds for three boats in 2019, or 4.5% more.")
    text = "The boats cost 1200 pounds. Ada Finch bought seven in Oslo in 2021. Quill's 45% is 4.5."
    char_ranges = find_unsupported_spans(nlp(text), source)
    flagged = [text[start:end] for start, end in char_ranges]
    assert flagged == ["Ada Finch", "seven", "Oslo", "2021", "45"]


def test_missing_model_raises(neural_extra, tmp_path):
    with pytest.raises(SummarizerError, match="cannot load the model"):
        make_pipeline("lead_scorer", ("abstractive_rewriter", {"model": str(tmp_path)}))(HARBOUR)


@pytest.mark.parametrize("similarity", ["meaning", {"name": "embeddings", "modle": "x"}, {}])
def test_invalid_similarity_raises_on_construction(similarity):
    with pytest.raises(SummarizerError, match="similarity"):
        make_pipeline(("lexrank_scorer", {"similarity": similarity}))


def test_missing_extra_error_has_install_command():
    code = """
import sys
sys.modules.update(torch=None, transformers=None, sentence_transformers=None)
import spacy_summ
for config in ("semantic", "hybrid"):
    try:
        spacy_summ.summarize("A text.", config=config)
    except spacy_summ.SummarizerError as error:
        print(error)
"""
    output = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert output.count('pip install ".[neural]"') == 2
