"""Summaries of more than a hundred sentences, and texts that are tokenized in segments."""

import random

import pytest
import spacy

import spacy_summ
from spacy_summ import SummarizerError, summarize
from spacy_summ.text import ngrams, tokenizer
from support import invoke_cli
from support.texts import HARBOUR, VINEYARD

CONFIGS = ["default", "lexrank", "klsum", "sumbasic", "dpp", "submodular"]


def make_sentences(count, seed=0):
    rng = random.Random(seed)
    words = ["".join(rng.choices("bdgklmnprt", k=3)) + "ana" for _ in range(1500)]
    return [f"The {' '.join(rng.sample(words, rng.randint(5, 12)))}." for _ in range(count)]


@pytest.mark.parametrize("config", CONFIGS)
def test_long_summary_fills_budget_and_extends_short_one(config):
    text = " ".join(make_sentences(800))
    summary = summarize(text, ratio=0.5, config=config, lang="en")
    assert sorted(row["rank"] for row in summary.to_json()["sentences"]) == list(range(1, 401))
    short_summary = summarize(text, sentences=100, config=config, lang="en")
    assert summary.char_ranges[:100] == short_summary.char_ranges
    assert 2980 < len(summarize(text, words=3000, config=config, lang="en").text.split()) <= 3000


@pytest.mark.parametrize("config", CONFIGS)
def test_long_summary_omits_only_copies_and_restatements(config):
    sentences = make_sentences(300)
    restatements = [sentence.replace("The ", "A ", 1) for sentence in sentences[::3]]
    text = " ".join(sentences + sentences[::2] + restatements)
    summary = summarize(text, ratio=1.0, config=config, lang="en")
    contents = [sentence.split(" ", 1)[1] for sentence in summary.sentence_texts]
    assert sorted(contents) == sorted(sentence.split(" ", 1)[1] for sentence in sentences)


def test_long_summary_has_pins_and_antecedents():
    sentences = make_sentences(600)
    sentences[5::10] = [sentence.replace("The", "However, the") for sentence in sentences[5::10]]
    summary = summarize(" ".join(sentences), sentences=400, pin=range(0, 600, 4), lang="en")
    indices = set(map(sentences.index, summary.sentence_texts))
    assert len(indices) == 400
    assert indices >= set(range(0, 600, 4))
    assert all(index - 1 in indices for index in indices if index % 10 == 5)


def test_long_summary_is_the_same_in_a_batch():
    texts = [" ".join(make_sentences(count, count)) for count in (700, 5, 400)]
    summaries = spacy_summ.summarize_many(texts, ratio=0.5, lang="en")
    assert list(summaries) == [summarize(text, ratio=0.5, lang="en") for text in texts]


def test_number_of_steps_grows_logarithmically():
    step_counts = []

    @spacy_summ.selector("counting_selector", needs_scorer=False)
    def select_and_count(batch, salience):
        return lambda state: step_counts.append(1) or salience

    nlp = spacy.blank("en")
    nlp.add_pipe("counting_selector", config={"ratio": 1.0})
    assert len(nlp(" ".join(make_sentences(2000)))._.summary) == 2000
    assert len(step_counts) < 120


def test_segments_give_the_tokens_of_the_whole_text(monkeypatch):
    text = f"{HARBOUR} I don't know.\n\n  Mr. Ray can't  say. {VINEYARD} "
    monkeypatch.setattr(tokenizer, "_SEGMENT_LENGTH", 7)
    docs = spacy_summ.load("lead").make_doc(text), spacy.blank("en")(text)
    actual, expected = ([(t.text_with_ws, t.idx, t.norm_) for t in doc] for doc in docs)
    assert actual == expected


def test_doc_too_long_for_bigrams_is_summarized(monkeypatch):
    monkeypatch.setattr(ngrams, "_MAX_DOC_LENGTH", 20)
    assert len(summarize(HARBOUR, sentences=2)) == 2
    assert summarize("It is what it is. " * 9).text == "It is what it is."


def test_oversized_markdown_is_refused_before_parsing(tmp_path, monkeypatch):
    monkeypatch.setattr(tokenizer, "MAX_LENGTH", 100)
    (path := tmp_path / "a.md").write_text(f"<!-- {'x' * 100} -->\n\nShort.")
    with pytest.raises(SummarizerError, match="limit of 100 characters"):
        spacy_summ.read(path)


def test_command_reports_lack_of_memory(monkeypatch):
    def raise_memory_error(*arguments):
        raise MemoryError

    monkeypatch.setattr(tokenizer.PrimedTokenizer, "_tokenize_normalized", raise_memory_error)
    result = invoke_cli("summarize", "-", stdin=HARBOUR)
    assert (result.exit_code, result.stderr) == (1, "Error: out of memory; split the text\n")
