"""Records with questions, and a helper that runs `spacy-summ evaluate`."""

import json

from support import invoke_cli

PASSAGES = [
    "Ada Berg designed the harbour wall.",
    " ".join(f"Boat {index} left the quay before dawn with its crew." for index in range(30)),
    "The lighthouse was painted in 1984.",
]
QUESTIONS = [
    {"documents": PASSAGES, "query": "Who designed the wall?", "answers": ["Ada Berg"]},
    {"documents": PASSAGES, "query": "When was the lighthouse painted?", "answers": ["1984"]},
]


def run_evaluation(corpus, *args):
    output = corpus.parent / "out"
    result = invoke_cli(
        "evaluate", corpus, "--configs", "lsa", "--words", 20, "--output", output, *args
    )
    assert result.exit_code == 0, result.stderr
    [table] = json.loads((output / "scores.json").read_text())["results"]
    return {row["system"]: row["means"] for row in table["rows"]}
