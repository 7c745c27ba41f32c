"""Training data and pipelines for the tests of the trainable components."""

import random

from spacy.training import Example
from thinc.api import fix_random_seed

from support import get_saliences, make_pipeline
from support.keyphrases import generate_training_records
from support.texts import HARBOUR, VOCABULARY

TRAINABLE_FACTORIES = ["learned_summarizer", "keyphrase_classifier"]


def make_report(seed):
    """Return a text and its summary: a late sentence that the shipped weights seldom select."""
    rng = random.Random(seed)
    sentences = [" ".join(rng.choices(VOCABULARY, k=8)).capitalize() + "." for _ in range(8)]
    verdict = "Verdict " + " ".join(f"w{rng.randrange(10**6)}" for _ in range(7)) + "."
    sentences.insert(rng.randint(3, 7), verdict)
    return " ".join(sentences), verdict


def make_examples(nlp, count=6):
    """Return examples with the references that the trainable component of `nlp` needs."""
    examples = []
    for seed, record in enumerate(generate_training_records(count)):
        text, verdict = make_report(seed)
        doc = nlp.make_doc(f"{text} {record['text']}")
        if nlp.has_pipe("keyphrase_classifier"):
            doc._.summary_keyphrases = record["keyphrases"]
        else:
            doc._.summary_references = [verdict]
        examples.append(Example(nlp.make_doc(doc.text), doc))
    return examples


def initialize_from_scratch(factory, **config):
    """Return a pipeline whose one component has seeded random weights, and its optimizer."""
    fix_random_seed(0)
    nlp = make_pipeline((factory, config))
    if factory == "learned_summarizer":
        nlp.config["initialize"]["components"][factory] = {"start": "scratch"}
    return nlp, nlp.initialize(lambda: make_examples(nlp))


def compute_scores(nlp, text=HARBOUR):
    """Return the keyphrases with their scores if `nlp` extracts any, or else the saliences."""
    doc = nlp(text)
    if any("keyphrase" in name for name in nlp.pipe_names):
        return doc._.keyphrases.to_json()
    return get_saliences(doc)
