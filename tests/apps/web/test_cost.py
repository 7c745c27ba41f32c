import gzip
import json

import pytest

from spacy_summ.apps.web.cost import is_long_request


@pytest.mark.parametrize(
    ("endpoint", "fields", "expected"),
    [
        ("summarize", {}, False),
        ("summarize", {"sentences": 5, "query": "a"}, False),
        ("summarize", {"text": "a" * 100_001}, True),
        ("summarize", {"text": "a", "ratio": 1, "words": 10**9, "clauses": True}, False),
        ("summarize", {"text": "a", "config": "vectors"}, True),
        ("summarize", {"ratio": 0.5}, True),
        ("summarize", {"words": 5000}, True),
        ("summarize", {"per_section": True}, True),
        ("summarize", {"clauses": True}, True),
        ("summarize", {"seen": "b"}, True),
        ("summarize", {"words": [], "chars": 10**400, "config": {}}, False),
        ("keyphrases", {"text": "a", "config": "en_core_web_sm"}, True),
        ("compare", {}, True),
        ("compare", {"configs": ["lead"]}, False),
    ],
)
def test_options_determine_the_lane(endpoint, fields, expected):
    body = json.dumps({"text": "a" * 60_000} | fields).encode()
    assert is_long_request(f"/api/{endpoint}", body) == expected


def test_compressed_uploads_are_long():
    bodies = [b"%PDF-1.7", b"PK\x03\x04", gzip.compress(b"a"), b"Plain text.", b"[1]", b"\xff"]
    assert [is_long_request("/api/read", body) for body in bodies] == [True] * 3 + [False] * 3
