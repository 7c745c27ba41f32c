"""Helpers for the keyphrase tests."""

import random

from spacy_summ import extract_keyphrases
from support.texts import VOCABULARY


def extract_phrase_texts(text, n=30, **options):
    return [phrase["text"] for phrase in extract_keyphrases(text, n, **options).to_json()]


def generate_training_records(count):
    """Yield records whose keyphrase occurs once, at the end, so the ranker scores it low."""
    for seed in range(count):
        first, second, third, *rest = random.Random(seed).sample(VOCABULARY, 7)
        text = f"The {first} {second} is by the {first} {second} and the {' '.join(rest[:3])}."
        yield {"text": f"{text} It is about {third}.", "keyphrases": [third]}
