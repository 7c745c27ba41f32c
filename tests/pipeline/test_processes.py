"""Behaviour in new processes, which have not imported the package."""

import json
import os
import subprocess
import sys

import pytest

import spacy_summ
from support import make_pipeline
from support.texts import HARBOUR, VINEYARD

TEXTS = [HARBOUR, "", VINEYARD] * 2
SCRIPT = """
import json, multiprocessing, sys, spacy

if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv[2])
    docs = spacy.load(sys.argv[1]).pipe(json.load(sys.stdin), n_process=2, batch_size=2)
    results = ((d._.summary, d._.summarize(words=9), d._.keyphrases) for d in docs)
    print(json.dumps([[result.to_json() for result in doc_results] for doc_results in results]))
"""


@pytest.mark.parametrize("start_method", ["fork", "spawn"] if hasattr(os, "fork") else ["spawn"])
@pytest.mark.slow
def test_saved_pipeline_runs_in_two_new_processes(tmp_path, start_method):
    nlp = spacy_summ.load("lexrank")
    nlp.get_pipe("scorer").fit(TEXTS)
    for factory in ("tfidf_scorer", "lsa_scorer", "klsum_selector", "learned_summarizer"):
        nlp.add_pipe(factory, before="selector")
    nlp.add_pipe("keyphrase_ranker")
    nlp.to_disk(tmp_path / "saved")
    (tmp_path / "run.py").write_text(SCRIPT)
    output = subprocess.check_output(
        [sys.executable, "run.py", "saved", start_method],
        input=json.dumps(TEXTS).encode(),
        cwd=tmp_path,
        env={**os.environ, "PYTHONHASHSEED": str(len(start_method))},
    )
    results = ((d._.summary, d._.summarize(words=9), d._.keyphrases) for d in map(nlp, TEXTS))
    assert json.loads(output) == [
        [result.to_json() for result in doc_results] for doc_results in results
    ]


@pytest.mark.slow
def test_entry_points_import_lazily_and_register_no_extension(tmp_path):
    code = """
import sys, spacy
nlp = spacy.blank("en")
assert not {"scipy", "Stemmer", "spacy_summ.text.tokens"} & set(sys.modules)
assert not spacy.tokens.Doc.has_extension("summary")
nlp.add_pipe("lexrank_scorer")
assert not spacy.tokens.Doc.has_extension("keyphrases")
print(nlp(sys.argv[1])._.summary)
"""
    output = subprocess.check_output([sys.executable, "-c", code, HARBOUR], cwd=tmp_path, text=True)
    assert output.strip() == make_pipeline("lexrank_scorer")(HARBOUR)._.summary.text
