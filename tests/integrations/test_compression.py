"""The behavior that all adapters share, in each real framework."""

import asyncio
import copy
import importlib
import pickle
import random
import re
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import spacy_summ
from spacy_summ import SummarizerError
from spacy_summ.config import find_config
from spacy_summ.errors import MissingDependencyError
from support import ROOT, require_package
from support.frameworks import ANSWER, EXPECTED_RESULTS, PASSAGES, QUESTION, count_bytes
from support.texts import HARBOUR, VINEYARD

BYTE_BUDGET = {"limit": 35, "length": count_bytes}


def make_random_passages(rng, passage_count=5):
    """Return passages with unseen words, list items and hard wraps."""
    words = [*re.findall(r"\w+", f"{HARBOUR} {VINEYARD}"), "naïve", "don't", "3.5%", "東京"]

    def make_sentence():
        new_word = "".join(rng.choices("abcdefghij", k=7))
        text = " ".join([*rng.choices(words, k=rng.randint(2, 12)), new_word]).capitalize()
        return text + rng.choice([". ", ". ", "? ", ".\n", "\n\n"])

    return [
        "".join(make_sentence() for _ in range(rng.randint(1, 6))) for _ in range(passage_count)
    ]


@pytest.mark.parametrize(
    "budget",
    [{"sentences": 1}, {"words": 7}, {"chars": 35}, {"ratio": 0.1}, BYTE_BUDGET],
    ids=lambda budget: next(iter(budget)),
)
def test_pipeline_keeps_answer_with_id_metadata_and_offsets(framework, budget):
    pipeline = framework.make_pipeline(framework.adapter_class(**budget))
    assert framework.run_pipeline(pipeline, QUESTION) == EXPECTED_RESULTS


def test_async_pipeline_compresses_outside_event_loop_thread(framework):
    thread_ids = set()

    def record_thread(text):
        thread_ids.add(threading.get_ident())
        return len(text)

    pipeline = framework.make_pipeline(framework.adapter_class(limit=35, length=record_thread))
    thread_ids.clear()
    assert asyncio.run(framework.run_pipeline_async(pipeline, QUESTION)) == EXPECTED_RESULTS
    assert thread_ids
    assert threading.get_ident() not in thread_ids


def test_documented_example_keeps_answer(framework):
    blocks = re.findall(r"```py\n(.*?)```", (ROOT / "docs/questions.md").read_text("utf-8"), re.S)
    [code] = [block for block in blocks if framework.module_name in block]
    namespace = {"retriever": framework.make_retriever(), "question": QUESTION}
    exec(code, namespace)
    assert framework.read_items(namespace["results"]) == EXPECTED_RESULTS


def test_inputs_are_not_mutated(framework):
    items = framework.make_items(PASSAGES, [0.9, 0.5, 0.1])
    original_items = copy.deepcopy(items)
    assert framework.compress(framework.adapter_class(words=20), items, QUESTION)
    assert items == original_items


def test_offsets_index_input_passages(framework):
    texts = ["", f"\n  🚢 {PASSAGES[0]}", " \n", *PASSAGES[1:]]
    results = framework.compress_texts(texts, None)
    assert [result.id for result in results] == ["id1", "id3", "id4"]
    for _, text, metadata in results:
        sentences = [texts[metadata["page"]][slice(*pair)] for pair in metadata["summary_offsets"]]
        assert " ".join(sentences).split() == text.split()


@pytest.mark.parametrize("texts", [[], [""], [" ", "\n"]])
def test_no_text_gives_no_passages(framework, texts):
    assert framework.compress_texts(texts, min_relevance=0.2, **BYTE_BUDGET) == []


@pytest.mark.parametrize("query", [None, "", "  "])
def test_no_query_gives_summary_and_ignores_min_relevance(framework, query):
    [result] = framework.compress_texts([HARBOUR], query, sentences=2, min_relevance=0.5)
    assert result.text == spacy_summ.summarize(HARBOUR, sentences=2).text


@pytest.mark.parametrize("query", [QUESTION, "quantum chromodynamics"])
def test_min_relevance_filters_as_in_summarize(framework, query):
    summary = spacy_summ.summarize(
        PASSAGES, query=query, words=200, source_scores=[3, 2, 1], min_relevance=0.5
    )
    results = framework.compress_texts(PASSAGES, query, min_relevance=0.5)
    expected = [group.text for group in summary.group_by_source() if group]
    assert [result.text for result in results] == expected
    assert bool(results) == (query == QUESTION)


def test_default_budget_is_200_words(framework):
    results = framework.compress_texts(make_random_passages(random.Random(0), 30), None)
    assert 180 < sum(len(result.text.split()) for result in results) <= 200


def test_lang_and_config_are_used(framework):
    texts = ["Der Zug fährt ab. Die Häuser sind alt."]
    [result] = framework.compress_texts(texts, "Haus", lang="de", config="keywords")
    assert result.text == "Die Häuser sind alt."


@pytest.mark.parametrize(
    ("scores", "settings", "expected"),
    [
        ([0.25, None, -1.0, 7.0], {}, [0.25, -1, 7]),
        (None, {}, [3, 2, 1]),
        ([0.25, 0.5, None, 7.0], {}, [3, 2, 1]),
        ([0.25, 0.5, float("nan"), 7.0], {}, [3, 2, 1]),
        ([0.25, 0.5, 1.0, 7.0], {"use_scores": False}, [3, 2, 1]),
    ],
)
def test_source_scores_are_scores_or_order(framework, source_scores, scores, settings, expected):
    framework.compress_texts([PASSAGES[0], "", *PASSAGES[1:]], scores=scores, **settings)
    assert source_scores[-1] == expected


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"words": 0}, "words is 0"),
        ({"words": "5"}, "words is '5'"),
        ({"words": 5, "chars": 9}, "give one budget"),
        ({"limit": 5}, "limit and length go together"),
        ({"length": len}, "limit and length go together"),
        ({"limit": 5, "length": "absent"}, "no length function 'absent'"),
        ({"limit": 5, "length": 3}, "length is 3"),
        ({"limit": 5, "length": str.split}, r"length returned \[\]"),
        ({"min_relevance": 2}, "min_relevance is 2"),
        ({"lang": "zz"}, "no language 'zz'"),
        ({"config": "absent"}, "no config 'absent'"),
        ({"config": None}, "config has type NoneType"),
        ({"max_words": 5}, "no setting 'max_words'"),
    ],
)
def test_invalid_setting_fails_at_construction(framework, settings, message):
    with pytest.raises(SummarizerError, match=message) as error:
        framework.adapter_class(**settings)
    assert "\n" not in str(error.value)


@pytest.mark.slow
@pytest.mark.parametrize("special_token_count", [0, 2])
def test_token_count_never_exceeds_limit(framework, special_token_count):
    require_package("llama_index")
    from llama_index.core.utils import get_tokenizer

    encode = get_tokenizer()  # tiktoken, with the vocabulary that llama-index-core bundles

    def count_tokens(text):
        return len(encode(text)) + special_token_count

    rng = random.Random(special_token_count)
    for _ in range(60):
        passages, limit = make_random_passages(rng), rng.randint(8, 150)
        query = " ".join(rng.choices(passages[0].split(), k=3))
        results = framework.compress_texts(passages, query, limit=limit, length=count_tokens)
        texts = [result.text for result in results]
        assert 0 < sum(map(count_tokens, texts)) <= limit
        assert count_tokens("\n\n".join(texts)) <= limit


@pytest.mark.parametrize(("char_count", "expected_count"), [(21, 1), (22, 2)])
def test_budget_includes_blank_lines_between_passages(framework, char_count, expected_count):
    results = framework.compress_texts(["Ships sail.", "Cats nap."], None, chars=char_count)
    assert len(results) == expected_count


@pytest.mark.slow
def test_concurrent_calls_equal_sequential_calls(framework, tmp_path):
    # A copy of the config has its own pipeline, so the threads fill its caches concurrently.
    config_path = tmp_path / "default.cfg"
    config_path.write_bytes(find_config("default").read_bytes())
    rng = random.Random(framework.module_name)
    requests = [make_random_passages(rng) for _ in range(40)]

    def compress(adapter, texts):
        items = framework.compress(adapter, framework.make_items(texts), texts[2][:40])
        return framework.read_items(items)

    shared_adapter = framework.adapter_class(limit=200, length=count_bytes, config=config_path)
    switch_interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(8) as executor:
            actual = list(executor.map(lambda texts: compress(shared_adapter, texts), requests))
    finally:
        sys.setswitchinterval(switch_interval)
    adapter = framework.adapter_class(limit=200, length=count_bytes)
    assert actual == [compress(adapter, texts) for texts in requests]


def test_pickled_adapter_keeps_settings(framework):
    adapter = pickle.loads(pickle.dumps(framework.adapter_class(**BYTE_BUDGET)))
    assert framework.run_pipeline(framework.make_pipeline(adapter), QUESTION) == EXPECTED_RESULTS


def test_pickling_lambda_fails_and_leaves_adapter_usable(framework):
    adapter = framework.adapter_class(limit=35, length=lambda text: len(text))
    with pytest.raises(pickle.PicklingError):
        pickle.dumps(adapter)
    items = framework.compress(adapter, framework.make_items(PASSAGES), QUESTION)
    assert [result.text for result in framework.read_items(items)] == [ANSWER]


@pytest.mark.parametrize(
    ("extra", "package"),
    [("langchain", "langchain_core"), ("llama-index", "llama_index"), ("haystack", "haystack")],
)
def test_import_without_extra_names_install_command(monkeypatch, extra, package):
    module_name = f"spacy_summ.integrations.{extra.replace('-', '_')}"
    monkeypatch.delitem(sys.modules, module_name, raising=False)
    for name in [package, *(name for name in sys.modules if name.startswith(f"{package}."))]:
        monkeypatch.setitem(sys.modules, name, None)
    with pytest.raises(MissingDependencyError, match=re.escape(f'pip install ".[{extra}]"')):
        importlib.import_module(module_name)
