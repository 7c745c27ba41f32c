"""Which word ranges are candidates, and which form one phrase."""

import pytest

from spacy_summ import extract_keyphrases
from support import get_texts
from support.keyphrases import extract_phrase_texts


@pytest.mark.parametrize("text", ["", " \n", "It was so. They were not here.", "?! 42 😀"])
def test_text_without_nouns_has_no_keyphrases(nlp, text):
    assert nlp(text)._.keyphrases == []


def test_candidates_exclude_function_words_verbs_and_repeats(options):
    text = "The old barge reached a lock, and it was painted before they sold the cargo cargo."
    assert sorted(extract_phrase_texts(text, **options)) == ["cargo", "lock", "old barge"]


def test_surface_form_preserves_accents_and_case(options):
    text = "Jalapeño relish is sold in São Paulo. We like the jalapeño relish of São Paulo."
    assert sorted(extract_phrase_texts(text, 2, **options)) == ["São Paulo", "jalapeño relish"]


def test_inflections_and_abbreviations_are_one_phrase(options):
    text = "An ERV is quiet. The energy recovery ventilators (ERVs) are in a real-time test."
    text += " We like each energy recovery\nventilator, and real time tests."
    first, second = extract_keyphrases(text, 2, **options)
    assert first.text == "energy recovery ventilators"
    assert get_texts(first._.keyphrase_mentions) == [
        "ERV",
        "energy recovery ventilators",
        "ERVs",
        "energy recovery\nventilator",
    ]
    assert get_texts(second._.keyphrase_mentions) == ["real-time test", "real time tests"]


def test_word_order_distinguishes_phrases():
    assert sorted(extract_phrase_texts("It is a house boat, not a boat house.")) == [
        "boat house",
        "house boat",
    ]


def test_phrase_ends_at_hard_line_break(options):
    assert "Coastal erosion" in extract_phrase_texts(
        "Coastal erosion\nSea walls are costly.", **options
    )


def test_apparent_verb_in_known_bigram_is_mention():
    [best] = extract_keyphrases("The night train is back, with two night trains a week.", 1)
    assert get_texts(best._.keyphrase_mentions) == ["night train", "night trains"]
