"""A summary for each text of a list, a generator or a column."""

from itertools import count, islice

import numpy as np
import pytest
import spacy

from spacy_summ import SummarizerError, extract_keyphrases, summarize, summarize_many
from support import require_package
from support.texts import HARBOUR, VINEYARD

GERMAN = "Die Fähre fährt wieder. Die Leute auf der Insel sind froh, dass sie da ist."


def test_results_equal_those_of_summarize_in_order(tmp_path):
    (path := tmp_path / "a.txt").write_text(VINEYARD, "utf-8")
    texts = [HARBOUR, GERMAN, "", [HARBOUR, VINEYARD], path, spacy.blank("en")(VINEYARD), HARBOUR]
    results = [summary.to_json() for summary in summarize_many(iter(texts), words=25)]
    assert results == [summarize(text, words=25).to_json() for text in texts]
    assert [result["lang"] for result in results[:2]] == ["en", "de"]


def test_missing_values_give_none():
    results = list(summarize_many([None, HARBOUR, float("nan"), np.float32("nan"), ""]))
    assert [result is None for result in results] == [True, False, True, True, False]


def test_endless_generator_is_read_lazily():
    numbers = count()
    summaries = summarize_many(f"The ferry has {number} seats." for number in numbers)
    assert [s.text for s in islice(summaries, 2)] == [f"The ferry has {n} seats." for n in (0, 1)]
    assert next(numbers) <= 1000


@pytest.mark.parametrize(("item", "options"), [(7, {}), ("Short.", {"pin": [3]})])
def test_invalid_item_is_named_after_earlier_results(item, options):
    summaries = summarize_many([HARBOUR, None, item], **options)
    assert [bool(summary) for summary in islice(summaries, 2)] == [True, False]
    with pytest.raises(SummarizerError, match=r"^item 2: "):
        next(summaries)


@pytest.mark.parametrize(
    ("texts", "options", "cause"),
    [
        (HARBOUR, {}, "not str"),
        ([], {"words": 0}, "words"),
        ([], {"word": 5}, "word"),
        ([], {"config": "absent"}, "no config"),
        ([], {"lang": "qq"}, "no language"),
    ],
)
def test_invalid_argument_fails_at_call(texts, options, cause):
    with pytest.raises(SummarizerError, match=cause):
        summarize_many(texts, **options)


@pytest.mark.parametrize("dtype", [object, "str", "string"])
def test_dataframe_column(dtype):
    require_package("pandas")
    import pandas as pd

    frame = pd.DataFrame({"text": [HARBOUR, None, GERMAN]}, index=[9, 4, 7], dtype=dtype)
    frame["summary"] = [s if s is None else s.text for s in summarize_many(frame["text"], words=20)]
    assert frame["summary"][9] == summarize(HARBOUR, words=20).text
    assert frame["summary"].isna().tolist() == [False, True, False]
    for function in (summarize, extract_keyphrases):
        with pytest.raises(SummarizerError, match="summarize_many"):
            function(frame["text"])
    with pytest.raises(SummarizerError, match="one column"):
        summarize_many(frame)
