"""The classic scorers, against values computed from their definitions."""

import math

import numpy as np
import pytest
import spacy

import spacy_summ
from spacy_summ import SummarizerError
from support import get_saliences, make_pipeline, require_package
from support.references import (
    approx_rescaled,
    compute_cosines,
    compute_pagerank,
    compute_saliences,
    compute_unit_vectors,
)
from support.texts import HARBOUR, VOCABULARY, join_word_lists, make_word_lists

SEEDS = range(4)


def score_text(text, factory, **config):
    return get_saliences(make_pipeline((factory, config))(text))


def process_with_options(nlp, text, **options):
    doc = nlp.make_doc(text)
    for name, value in options.items():
        doc._.set(f"summary_{name}", value)
    return nlp(doc)


@pytest.mark.parametrize("seed", SEEDS)
def test_textrank_matches_reference(seed):
    sentences = [*make_word_lists(seed), VOCABULARY[:2], VOCABULARY + VOCABULARY[:9]]
    weights = [
        [len({*a} & {*b}) / (math.log(len(a)) + math.log(len(b))) * (a is not b) for b in sentences]
        for a in sentences
    ]
    assert compute_saliences("textrank_scorer", sentences) == approx_rescaled(
        compute_pagerank(np.array(weights))
    )


def set_random_vectors(nlp, seed):
    vectors = np.random.default_rng(seed).random((len(VOCABULARY), 8)).astype("f") ** 4
    for word, vector in zip(VOCABULARY, vectors, strict=True):
        nlp.vocab.set_vector(word, vector)
        nlp.vocab.set_vector(word.capitalize(), vector)
    return dict(zip(VOCABULARY, vectors, strict=True))


@pytest.mark.parametrize("seed", SEEDS)
def test_textrank_on_word_vectors(seed):
    nlp, sentences = (
        make_pipeline(("textrank_scorer", {"similarity": "vectors"})),
        make_word_lists(seed),
    )
    vectors = set_random_vectors(nlp, seed)
    means = np.array([np.mean([vectors[word] for word in words], axis=0) for words in sentences])
    means /= np.linalg.norm(means, axis=1, keepdims=True)
    expected = compute_pagerank(means @ means.T * (1 - np.eye(len(means))))
    assert get_saliences(nlp(join_word_lists(sentences))) == approx_rescaled(expected, 1e-4)


@pytest.mark.slow
def test_vectors_link_sentences_without_shared_words():
    require_package("en_core_web_md")
    text = "Dogs chase cats. Taxes fund parliament. Puppies follow kittens. Hounds hunt rabbits."
    saliences = get_saliences(spacy_summ.load("vectors")(text))
    assert saliences[1] == 0 < min(saliences[0], saliences[2], saliences[3])


def test_missing_vectors_raise():
    with pytest.raises(SummarizerError, match="en_core_web_md"):
        score_text(HARBOUR, "textrank_scorer", similarity="vectors")


def test_frequency_matches_reference():
    text = "Cats chase mice. A cat naps. Therefore owls hunt cats. Rain falls."
    means = [5 / 3, 4 / 2, 5 / 3, 1]
    assert score_text(text, "frequency_scorer", cues={}) == approx_rescaled(means)
    means[2] *= 4
    assert score_text(
        text, "frequency_scorer", cues={"therefore": 4, "in short": 9}
    ) == approx_rescaled(means)


def test_luhn_matches_reference():
    text = (
        "Kilns fire clay. "  # two of three words
        "The kiln and the other one of the kilns use clay. "  # two clusters: 1, and 2 of 3
        "Clay kilns need clay. "  # three of four
        "Rain falls. "
    )
    assert score_text(text, "luhn_scorer", share=1) == approx_rescaled([4 / 3, 4 / 3, 9 / 4, 0])
    assert score_text(text, "luhn_scorer", share=1, max_gap=9) == approx_rescaled(
        [4 / 3, 9 / 10, 9 / 4, 0]
    )


def test_edmundson_matches_reference():
    text = "Bees\n\nRain fell hard. Notably, bees need rain. Frost came, alas.\n\nBees hid."
    cue, key, title = [0.5, 0.5, 1, 0, 0.5], [3, 2, 5, 0, 3], [1, 0, 1, 0, 1]
    location = np.arange(1, 6) ** -0.5 + [0.1, 0.1, 0, 0, 0.1]
    location = (location - location.min()) / np.ptp(location)
    expected = 1 * np.array(cue) + 2 * np.array(key) / 5 + 3 * np.array(title) + 4 * location
    weights = {"cue_weight": 1, "key_weight": 2, "title_weight": 3, "location_weight": 4}
    words = {"bonus_words": ["notably"], "stigma_words": ["alas"]}
    assert score_text(text, "edmundson_scorer", **weights, **words) == approx_rescaled(expected)


@pytest.mark.parametrize("seed", SEEDS)
def test_centroid_matches_reference(seed):
    sentences = make_word_lists(seed)
    vectors = compute_unit_vectors(sentences)
    central, first = vectors @ vectors.mean(axis=0), vectors @ vectors[0]
    expected = central / central.max() + 0.5 * (1 - np.arange(12) / 12) + 0.3 * first
    saliences = compute_saliences(
        "centroid_scorer", sentences, position_weight=0.5, first_weight=0.3
    )
    assert saliences == approx_rescaled(expected)


@pytest.mark.parametrize("seed", SEEDS)
def test_density_peaks_match_reference(seed):
    sentences = make_word_lists(seed)
    similarity = compute_cosines(sentences)
    density = similarity.sum(axis=1)
    distance = [
        1 - max(row[density > row_density], default=0)
        for row, row_density in zip(similarity, density, strict=True)
    ]
    assert compute_saliences("cluster_scorer", sentences) == approx_rescaled(density * distance)


CHAIN_TEXT = (
    "Rain soaked meadows yesterday. Boats left early. A ship followed boats. "
    "The ship passed gulls, rocks, seals and buoys. Ships returned. Vessels rested."
)


def test_lexical_chains_match_reference():
    # "ship" has strength 2 and is strong; "boat" has 1. With synonyms they are one chain.
    assert score_text(CHAIN_TEXT, "lexchain_scorer") == approx_rescaled(
        [0, 1 / 3, 2, 2 / 3, 2 / 3, 0]
    )
    joined = score_text(CHAIN_TEXT, "lexchain_scorer", synonyms=[["boat", "ship", "vessel"]])
    assert joined == approx_rescaled([0, 2, 1, 0.5, 0.5, 0.5])


def test_lexical_chains_merge_similar_vectors():
    nlp = make_pipeline("lexchain_scorer")
    for word in ("Boats", "ship", "Vessels"):
        nlp.vocab.set_vector(word, np.array([1, 0.1], "f"))
    assert get_saliences(nlp(CHAIN_TEXT)) == approx_rescaled([0, 2, 1, 0.5, 0.5, 0.5])


@pytest.mark.parametrize("seed", SEEDS)
def test_bm25_matches_reference(seed):
    sentences, query = make_word_lists(seed), VOCABULARY[:3]
    mean = np.mean([len(words) for words in sentences])

    def compute_weight(word, words):
        sentence_frequency, count = sum(word in other for other in sentences), words.count(word)
        idf = math.log(1 + (12 - sentence_frequency + 0.5) / (sentence_frequency + 0.5))
        return idf * count * 2.2 / (count + 1.2 * (0.25 + 0.75 * len(words) / mean))

    expected = [sum(compute_weight(word, words) for word in query) for words in sentences]
    doc = process_with_options(
        make_pipeline("query_scorer"), join_word_lists(sentences), query=" ".join(query)
    )
    assert get_saliences(doc) == approx_rescaled(expected)


def test_lead_restarts_in_each_source():
    nlp = make_pipeline("lead_scorer")
    doc = nlp(spacy_summ.combine(spacy.blank("en").pipe(["Aa bb. Cc dd. Ee ff.", "Gg hh. Ii jj."])))
    assert get_saliences(doc) == approx_rescaled([1, 1 / 2, 1 / 3, 1, 1 / 2])
