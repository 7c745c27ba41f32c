"""Answer retention, alone and in `nlp.evaluate`."""

import pytest
from spacy.training import Example

import spacy_summ
from spacy_summ.metrics.answers import contains_answer


@pytest.mark.parametrize(
    ("text", "answers", "expected"),
    [
        ("It was built by ADA\nBerg.", ["Tom", "Ada Berg"], True),
        ("It lies in St. Ives, Cornwall.", ["St Ives (Cornwall)"], True),
        ("Die Hauptstraße ist gesperrt.", ["HAUPTSTRASSE"], True),
        ("It opened in 19845.", ["1984"], False),
        ("The walls are high.", ["wall"], False),
        ("Ada met Berg.", ["Ada Berg"], False),
        ("港口于1984年在北方建成。", ["1984年"], True),
        ("ท่าเรือสร้างเสร็จแล้ว", ["เรือ"], True),
        ("यह किताब नई है", ["कि"], False),
        ("", ["?"], False),
        ("Any text?", ["?", ""], False),
    ],
)
def test_answer_matches_whole_words_ignoring_case_and_punctuation(text, answers, expected):
    assert contains_answer(text, answers) is expected


def test_nlp_evaluate_reports_retention_over_examples_with_answers():
    nlp = spacy_summ.load("lead", overrides={"components.selector.sentences": 1})
    examples = []
    for answers in (["Ada Berg"], ["granite"], ["1984", "the wall"], None):
        reference = nlp.make_doc("Ada Berg designed the wall. It is made of granite.")
        reference._.summary_answers = answers
        examples.append(Example(nlp.make_doc(reference.text), reference))
    scores = nlp.evaluate(examples)
    assert scores["answer_retention"] == pytest.approx(2 / 3)
    assert scores["rouge2_f"] is None
    assert nlp.evaluate(examples[-1:])["answer_retention"] is None
