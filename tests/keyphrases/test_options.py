"""`stop_words`, `min_words` and `max_words`."""

import pytest
import spacy

from spacy_summ import SummarizerError
from support import invoke_cli, make_pipeline
from support.keyphrases import extract_phrase_texts

TEXT = "The solar panel factory is near the harbour. Acme is the owner of it. It is in New York."


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"stop_words": "ACME"}, {"solar panel factory", "harbour", "owner", "New York"}),
        ({"stop_words": {"harbours", "new york", "Solar"}}, {"panel factory", "Acme", "owner"}),
        ({"min_words": 3}, {"solar panel factory"}),
        ({"min_words": 2, "max_words": 2}, {"panel factory", "New York"}),
    ],
)
def test_options_restrict_phrases(options, expected):
    assert set(extract_phrase_texts(TEXT, **options)) == expected


@pytest.mark.parametrize(
    "options",
    [{"min_words": 0}, {"max_words": "2"}, {"min_words": 3, "max_words": 2}, {"stop_words": [1]}],
)
def test_invalid_option_is_named(options):
    with pytest.raises(SummarizerError, match=next(iter(options))):
        extract_phrase_texts(TEXT, **options)
    for factory in ("keyphrase_ranker", "keyphrase_classifier"):
        with pytest.raises(SummarizerError, match=next(iter(options))):
            make_pipeline((factory, options))


def test_options_are_saved_with_pipeline(tmp_path):
    make_pipeline(("keyphrase_ranker", {"stop_words": ["york"], "min_words": 2})).to_disk(tmp_path)
    phrases = spacy.load(tmp_path)(TEXT)._.keyphrases
    assert [phrase.text for phrase in phrases] == ["solar panel factory"]


def test_command_takes_options(tmp_path):
    (path := tmp_path / "text.txt").write_text(TEXT)
    result = invoke_cli("keyphrases", path, "--stop-words", "solar, york", "--min-words", 2)
    assert result.stdout == "panel factory\n"
