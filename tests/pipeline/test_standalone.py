"""A summary can be read without its text, whichever selector made it."""

import pytest

import spacy_summ
from spacy_summ import summarize
from spacy_summ.config import split_configs
from support import ROOT, get_texts
from support.mail import NEW, OLD, REPLY, make_message

parametrize_configs = pytest.mark.parametrize("config", split_configs("all"))

BODY = [
    "The island ferry carries four thousand passengers a week.",
    "A second ferry would shorten the wait at the harbour.",
    "Ferry fares have not changed for six years.",
]
REPORT = f"""# Ferry review

## Contents

- [Ferry passengers](#passengers)
- [Ferry fares](#fares)
- [Ferry references](#references)

## Passengers

{BODY[0]} {BODY[1]}

```
ferry = schedule(ferry, passengers, harbour)
```

| Ferry | Passengers |
| --- | --- |
| Island ferry | 4,000 |

## Fares

{BODY[2]}

## References

Harbour Board (2021). The island ferry and its passengers. Ferry Quarterly, 4, 1-9.
"""


def read_text(tmp_path, name, text):
    (tmp_path / name).write_text(text, "utf-8")
    return spacy_summ.read(tmp_path / name)


@parametrize_configs
@pytest.mark.parametrize("budget", [{"sentences": 3}, {"words": 30}])
def test_only_body_sentences_are_selected(tmp_path, config, budget):
    report = read_text(tmp_path, "report.md", REPORT)
    assert get_texts(summarize(report, config=config, **budget)) == BODY


@parametrize_configs
@pytest.mark.parametrize(
    "fragment",
    [
        "and the island ferry passengers at the harbour wait for the ferry.",
        "The island ferry passengers at the harbour wait for the",
        "The island ferry needs three things at the harbour:",
        "Island Ferry Passenger Agreement. The harbour office signs it.",
        "Yeah, um, okay, sure.",
        "* * *",
    ],
)
def test_fragment_is_not_selected_while_prose_remains(config, fragment):
    text = "\n\n".join([BODY[0], fragment, *BODY[1:]])
    assert get_texts(summarize(text, sentences=3, config=config)) == BODY


@parametrize_configs
@pytest.mark.parametrize(
    "start", ["It", "However, the ferry", "For example, the ferry", "This ferry", "If it sails, it"]
)
@pytest.mark.parametrize("sentence_count", [1, 2, 3])
def test_dependent_sentence_comes_with_previous_one(config, start, sentence_count):
    previous = "Snow fell on the mainland on Tuesday."
    dependent = f"{start} carries island passengers to the harbour for low ferry fares."
    text = " ".join([previous, dependent, *BODY])
    selected = get_texts(summarize(text, sentences=sentence_count, config=config))
    assert len(selected) == sentence_count
    assert dependent not in selected or previous in selected


@parametrize_configs
@pytest.mark.parametrize("start", ["See Note 10 for", "Table 2 shows", "Here are"])
def test_pointer_is_not_selected_while_other_sentences_remain(config, start):
    text = " ".join([f"{start} the island ferry fares for passengers at the harbour.", *BODY])
    assert get_texts(summarize(text, sentences=3, config=config)) == BODY


@pytest.mark.parametrize("start", ["This report says", "Here we show", "This week we learned"])
def test_self_reference_needs_no_previous_sentence(start):
    sentence = f"{start} that the island ferry needs higher fares."
    text = f"Snow fell on the mainland on Tuesday. {sentence} {BODY[0]} {BODY[2]}"
    assert summarize(text, sentences=1, config="lexrank").text == sentence


@pytest.mark.parametrize("words", [25, 40, 60, 100])
def test_article_keeps_its_lead(words):
    summary = summarize(ROOT / "corpus" / "example.txt", words=words)
    assert summary.text.startswith("A flooded slate quarry will heat 900 homes")


def test_document_opens_with_its_topic_and_not_with_its_definitions(tmp_path):
    topic = "We are a ferry company that links the island with the mainland."
    definitions = 'The words "Fjord Lines", "we" and "our" mean Fjord Lines, a company in Norway.'
    text = "\n\n".join(["# Fjord Lines", definitions, topic, *BODY])
    assert get_texts(summarize(read_text(tmp_path, "report.md", text), sentences=2))[0] == topic


def test_default_passes_over_reference_to_another_passage(tmp_path):
    sentence = "The ferry fares {} pay for a second island ferry at the harbour."
    for modifier, expected in (("of passengers", True), ("described above", False)):
        text = "\n\n".join(["# Ferry review", BODY[0], sentence.format(modifier), *BODY[1:]])
        summary = summarize(read_text(tmp_path, "report.md", text), sentences=2)
        assert (modifier in summary.text) == expected


def test_reply_gives_new_message_before_quoted_one(tmp_path):
    reply = read_text(tmp_path, "reply.eml", str(make_message(REPLY)))
    assert OLD in reply
    assert summarize(reply, words=25).text == NEW
