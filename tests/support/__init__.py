"""Helpers for all tests."""

import importlib.util
import os
from pathlib import Path

import pytest
import spacy
from typer.testing import CliRunner

from spacy_summ.apps.cli import app

ROOT = Path(__file__).parents[2]


def get_selected_indices(doc):
    """Return the indices of the selected sentences, in rank order."""
    ranks = {sent._.summary_rank: i for i, sent in enumerate(doc.sents) if sent._.summary_rank}
    return [ranks[rank] for rank in sorted(ranks)]


def make_pipeline(*components, lang="en"):
    """Return a blank pipeline with `components`, each a factory name or a name and a config."""
    nlp = spacy.blank(lang)
    for component in components:
        factory, config = (component, {}) if isinstance(component, str) else component
        nlp.add_pipe(factory, config=config)
    return nlp


def get_saliences(doc):
    return [sent._.salience for sent in doc.sents]


def get_texts(summary):
    return [span.text for span in summary]


def invoke_cli(*args, stdin=None):
    return CliRunner().invoke(app, list(map(str, args)), input=stdin, catch_exceptions=False)


def skip_or_fail(reason):
    """Skip the test, or fail it if SPACY_SUMM_TEST_ALL is set."""
    (pytest.fail if os.environ.get("SPACY_SUMM_TEST_ALL") else pytest.skip)(reason)


def require_package(package):
    """Skip the test if `package` is missing, or fail it if SPACY_SUMM_TEST_ALL is set."""
    if importlib.util.find_spec(package) is None:
        skip_or_fail(f"no {package}")
