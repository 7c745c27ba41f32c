"""Which tokens count as terms, and which terms are equal."""

import spacy
from spacy.tokens import Doc

from support import get_saliences, make_pipeline


def find_connected_sentences(doc, lang="en", **terms):
    """Return the indices of the sentences that share a term. One sentence must share none."""
    nlp = make_pipeline(("lexrank_scorer", {"terms": terms}), lang=lang)
    scores = get_saliences(nlp(doc))
    return [i for i, score in enumerate(scores) if score > min(scores)]


def make_annotated_doc(text, **annotations):
    return Doc(
        spacy.blank("en").vocab, text.split(), **{k: v.split() for k, v in annotations.items()}
    )


def test_inflections_and_numbers_are_terms():
    assert find_connected_sentences(
        "Ponies graze. Frost bites. A pony sleeps. Bus 42 left. Gate 42 shut."
    ) == [
        0,
        2,
        3,
        4,
    ]
    assert find_connected_sentences(
        "Die Häuser brennen. Frost kommt. Ein Haus steht.", lang="de"
    ) == [0, 2]


def test_composed_and_decomposed_accents_are_one_term():
    assert find_connected_sentences("The caf\u00e9 shut. Frost bites. A cafe\u0301 opened.") == [
        0,
        2,
    ]


def test_lemmas_are_used():
    text = "Mice squeak . Frost bites . One mouse hid ."
    assert find_connected_sentences(make_annotated_doc(text)) == []
    assert find_connected_sentences(
        make_annotated_doc(text, lemmas="mouse squeak . frost bite . one mouse hide .")
    ) == [0, 2]


def test_defined_acronym_counts_as_long_form():
    text = "Frost bites. We use an operating system (OS). Two OSs crashed. Systems age."
    assert find_connected_sentences(text) == [1, 2, 3]
    assert find_connected_sentences(text.replace("(OS)", "(QZ)").replace("OSs", "XYs")) == [1, 3]


def test_pos_filter_restricts_terms():
    text = "Dogs run . Cats run . Dogs nap ."
    assert find_connected_sentences(
        make_annotated_doc(text, pos="NOUN VERB PUNCT " * 3), pos=["NOUN"]
    ) == [0, 2]
    assert find_connected_sentences("Dogs run. Frost bites. Cats run.", pos=["NOUN"]) == [0, 2]


def test_entities_count_as_terms():
    text, ents = "Once More played . Frost bites . Once More toured .", "B-ORG I-ORG O O O O O " * 2
    ents = " ".join(ents.split()[:11])
    assert find_connected_sentences(make_annotated_doc(text, ents=ents)) == []
    assert find_connected_sentences(make_annotated_doc(text, ents=ents), entities=True) == [0, 2]


def test_custom_stop_words_are_not_terms():
    text = "Ponies graze. Frost bites. A pony sleeps. Frost fades."
    assert find_connected_sentences(text, stop_words=["pony"]) == [1, 3]
    nlp = make_pipeline("lexrank_scorer")
    nlp.vocab["Frost"].is_stop = True
    assert get_saliences(nlp(text)) == [1, 0, 1, 0]
