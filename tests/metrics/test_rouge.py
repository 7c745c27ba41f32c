"""ROUGE, checked against reference implementations."""

import random

import numpy as np
import pytest
from rouge_metric import PyRouge
from rouge_score.rouge_scorer import RougeScorer
from spacy.training import Example

from spacy_summ import rouge
from support import make_pipeline
from support.texts import HARBOUR, VINEYARD, VOCABULARY


def make_random_sentences(rng):
    words = VOCABULARY[: rng.choice([3, 8, 24])]
    return [" ".join(rng.choices(words, k=rng.randint(1, 15))) for _ in range(rng.randint(1, 5))]


@pytest.mark.parametrize("seed", range(5))
def test_scores_match_reference_implementations(seed):
    rng = random.Random(seed)
    rouge_scorer = RougeScorer(["rouge1", "rouge2", "rougeL", "rougeLsum"])
    skip_bigram_scorers = {
        "rougeS": (PyRouge(rouge_n=(), rouge_l=False, rouge_s=True, skip_gap=None), "rouge-s*"),
        "rougeSU4": (PyRouge(rouge_n=(), rouge_l=False, rouge_su=True, skip_gap=4), "rouge-su4"),
    }
    for _ in range(40):
        summary, reference = make_random_sentences(rng), "\n".join(make_random_sentences(rng))
        expected = dict(rouge_scorer.score(reference, "\n".join(summary)))
        for variant, (scorer, name) in skip_bigram_scorers.items():
            values = scorer.evaluate([" ".join(summary)], [[reference]])[name]
            expected[variant] = [values[statistic] for statistic in "prf"]
        scores = rouge(summary, reference, stem=False)
        for variant, values in expected.items():
            assert [scores[f"{variant}_{statistic}"] for statistic in "prf"] == pytest.approx(
                values, abs=1e-9
            )


@pytest.mark.parametrize("summary", ["Herons wade slowly.", "", "?!"])
def test_scores_are_zero_without_overlap(summary):
    assert set(rouge(summary, "Tariffs rose again.").values()) == {0}


@pytest.mark.parametrize(
    ("lang", "text", "first_half"),
    [
        ("ru", "Паром ушёл очень рано", "Паром ушёл"),
        ("zh", "渡船走了", "渡船"),
        ("hi", "नाव बहुत जल्दी गई", "नाव बहुत"),
        ("ar", "غادرت السفينة مبكرا جدا", "غادرت السفينة"),
    ],
)
def test_non_latin_scripts_are_tokenized(lang, text, first_half):
    assert set(rouge(text, text, lang=lang).values()) == {1}
    scores = rouge(first_half, text, lang=lang)
    assert (scores["rouge1_p"], scores["rouge1_r"]) == (1, 0.5)


def test_lsum_finds_sentences_without_newlines():
    scores = rouge("The gate shut. Sheep walked home.", "Sheep walked home. The gate shut.")
    assert (scores["rougeLsum_f"], scores["rougeL_f"]) == (1, 0.5)


def test_scores_are_stemmed_and_averaged_over_references():
    assert rouge("Boats sailed", ["boat sailing", "dry land"])["rouge2_f"] == 0.5


def test_nlp_evaluate_reports_rouge():
    nlp, examples, expected = make_pipeline("lexrank_scorer", "mmr_dedup"), [], []
    for text, reference in [
        (HARBOUR, "A wall will shelter the harbour."),
        (VINEYARD, "Frost hit."),
    ]:
        examples.append(Example(nlp.make_doc(text), nlp.make_doc(text)))
        examples[-1].reference._.summary_references = [reference]
        expected.append(rouge(nlp(text)._.summary, reference)["rouge1_f"])
    assert 0 < nlp.evaluate(examples)["rouge1_f"] == pytest.approx(np.mean(expected))
