import pytest

from support.frameworks import PASSAGES, QUESTION, LangChain


@pytest.mark.parametrize(
    ("settings", "scores", "expected"),
    [
        ({}, [0.25, 0.5], [2, 1]),
        ({"score_key": "score"}, [0.25, 0.5], [0.25, 0.5]),
        ({"score_key": "score"}, ["high", "low"], [2, 1]),
    ],
)
def test_score_in_metadata_needs_score_key(source_scores, settings, scores, expected):
    framework = LangChain()
    documents = [
        framework.make_item(None, text, {"score": score}, None)
        for text, score in zip(PASSAGES, scores, strict=False)
    ]
    framework.adapter_class(**settings).compress_documents(documents, QUESTION)
    assert source_scores[-1] == expected
