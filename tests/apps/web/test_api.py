import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from spacy_summ import extract_keyphrases, summarize
from support import require_package
from support.server import post_json, send_request
from support.texts import HARBOUR, VINEYARD, join_word_lists, make_word_lists

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("text", "arguments"),
    [
        (HARBOUR, {"words": 30}),
        ([HARBOUR, VINEYARD], {"ratio": 0.3, "config": "lexrank", "order": "relative"}),
        (
            HARBOUR,
            {"query": "choir", "title": "Wall", "pin": [5], "exclude": [0], "seen": VINEYARD},
        ),
        ("Die Fähre 😀 fährt. Sie ist \ud800 neu.", {"lang": "de", "limit": 40, "length": "bytes"}),
        ("", {}),
        (join_word_lists(make_word_lists(0, 3000)), {"sentences": 2}),
    ],
    ids=["words", "several", "options", "german", "empty", "long"],
)
def test_response_matches_the_python_api(server, text, arguments):
    response = post_json(server, "summarize", text=text, **arguments)
    assert response.json() == summarize(text, **arguments).to_json()


def test_indices_and_flags_are_coerced(server):
    response = post_json(server, "summarize", text=HARBOUR, pin=["3"], exclude=[0.0], clauses=0)
    assert response.json() == summarize(HARBOUR, pin=[3], exclude=[0]).to_json()


def test_keyphrases_and_compare_match_the_python_api(server):
    for config in ({}, {"config": "textrank"}):
        response = post_json(server, "keyphrases", text=HARBOUR, n=3, **config)
        assert response.json() == extract_keyphrases(HARBOUR, 3, **config).to_json()
    lead, query = post_json(
        server, "compare", text=HARBOUR, configs=["lead", "keywords"], query="Tuesday", sentences=2
    ).json()
    assert (
        lead["summary"] == summarize(HARBOUR, config="lead", query="Tuesday", sentences=2).to_json()
    )
    assert (lead["overlap"]["keywords"], query["overlap"]["lead"]) == (0.5, 1)


def test_concurrent_requests_are_isolated(server):
    texts = [join_word_lists(make_word_lists(seed)) for seed in range(60)]
    with ThreadPoolExecutor(20) as executor:
        responses = list(
            executor.map(lambda t: post_json(server, "summarize", text=t).json(), texts)
        )
    assert responses == [summarize(text).to_json() for text in texts]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "text: Field required"),
        ({"text": 5}, "text: Input should be a valid string"),
        ({"text": "A.", "words": 0}, "words: Input should be greater than or equal to 1"),
        ({"text": "A.", "words": "5"}, "words: Input should be a valid integer"),
        ({"text": "A.", "order": "random"}, "order: Input should be 'source' or 'relative'"),
        ({"text": "A.", "seen": {"text": "B."}}, "seen: "),
        ({"text": "A.", "limit": 5}, "limit and length"),
        ({"text": "A.", "words": 5, "chars": 9}, "one budget"),
        ({"text": "A.", "wrods": 5}, "wrods"),
        ({"text": "A.", "pin": [7]}, "sentences are 0 to 0"),
        ({"text": "A.", "lang": "qq"}, "no language 'qq'"),
        ({"text": "A.", "lang": "en.punctuation"}, "lang"),
        ({"text": "A.", "config": "configs/lsa.cfg"}, "shipped config"),
        ({"text": "A.", "config": "../configs/lsa"}, "shipped config"),
    ],
)
def test_invalid_request_returns_422_with_the_cause(server, body, cause):
    response = post_json(server, "summarize", **body)
    assert response.status_code == 422
    assert cause in response.json()["detail"]


@pytest.mark.parametrize("endpoint", ["summarize", "highlight"])
def test_english_model_with_german_returns_422(server, endpoint):
    require_package("en_core_web_md")
    response = post_json(server, endpoint, text="Die Fähre fährt.", lang="de", config="vectors")
    assert response.status_code == 422
    assert "vectors is a pipeline for 'en' only" in response.json()["detail"]


def test_malformed_or_oversized_body_is_rejected(server):
    url, headers = f"{server}/api/summarize", {"Content-Type": "application/json"}
    for data in ("{oops", b"\xff\xfe", "[" * 100_000):
        assert send_request("POST", url, data=data, headers=headers).status_code in (400, 422)
    for data in (bytes(50_000_001), (bytes(1_000_000) for _ in range(51))):
        assert send_request("POST", url, data=data, headers=headers).status_code == 413


def test_paths_and_urls_are_not_dereferenced(server):
    for text in ("README.md", f"{server}/docs"):
        assert post_json(server, "summarize", text=text).json()["text"] == text
        assert (
            send_request("POST", f"{server}/api/read?name={text}", data="Body.").json()["text"]
            == "Body."
        )


def test_foreign_hosts_and_origins_are_refused(server):
    assert server.startswith("http://127.0.0.1:")
    for headers in ({"Host": "example.org"}, {"Origin": "http://example.org"}, {"Origin": "null"}):
        assert send_request("GET", server, headers=headers).status_code == 403
    assert send_request("GET", server, headers={"Origin": server}).ok


def test_the_docs_describe_the_api(server):
    spec = send_request("GET", f"{server}/openapi.json").json()
    assert "lexrank" in json.dumps(spec["components"]["schemas"]["SummaryRequest"])
    assert all(path in send_request("GET", f"{server}/docs").text for path in spec["paths"])
