"""Sentence boundary detection."""

import pytest

import spacy_summ
from spacy_summ import SummarizerError
from support import make_pipeline
from support.texts import HARBOUR, make_noisy_text

# "|" marks each boundary.
ENGLISH = [
    "The river flooded the lower\nfields after rain. |Farmers moved their\ncattle to the ridge.",
    "After a long night on the quay the crew went to see\nMaria Okafor at the office. |She paid.",
    "Flood report\n|The river rose.\n\n|Next steps\n\n|We will dredge it.",
    "Quarterly Results And Outlook For The Northern Region\n|Sales rose in every shop we run.",
    "# Setup\n|install the tool first. |Then run it.",
    "We need:\n|- two ropes\n|- a bucket\n|* dry socks\n|• maps",
    "Steps:\n|1. Open the valve.\n|2. Wait for the light\n|3) close it\n|(a) slowly",
    "Do this: 1. Open the valve. |2. Wait for the light.",
    "The clinic stocks supplies (e.g. gauze) for approx. forty patients. |It opens at 9 a.m. on"
    " weekdays. |Supplies, i.e. the items in Fig. 2, arrive monthly.",
    "Dr. Lee met Mr. J. R. Smith of Acme Inc. in St. Louis. |They talked.",
    "She moved to the U.S. |The U.S. Senate took no notice.",
    "It opens at 9 a.m. Monday. |It shuts at 5 p.m. |Visitors must leave.",
    "We sell nails, glue, etc. |Customers like that.",
    "See No. 5 on p. 12 and Lee et al. (2019). |He said no. |Nobody minded.",
    "Prices rose 3.5% in 2019. |2020 was worse.",
    'He said, "It is late." |"Go home," she said. |(They went.) |Night fell.',
    '"Stop!" he cried. |"Why?" Tom asked. |Nobody knew.',
    "\"He said 'go home.' \" |Nobody went.",
    "He said “go.” |“Now?” she asked.",
    "The pump failed.|Engineers came at once.",
    "Visit www.example.org or use Node.js today. |It is free.",
    "Really?! |Yes... |It works. . . and it is fast.",
    "The lamp broke . . . |We fixed it. !!! |It shines.",
    "... and so it began. |It ended.",
    "THE PUMP FAILED. |ENGINEERS CAME AT ONCE. |WATER RETURNED.",
    "the soup was good. |the bread was dry. |we will be back.",
    "Great day! 😀 |We swam.",
    "Bees make honey.[1] |Wasps do not.",
    "Figure 2. Rainfall by month.\n|The rest is in the appendix.",
    "Ann: shall we start with the budget for next year and the plan\n|Ben: yes let us do that",
    "First part ends.\n\n|* * *\n\n|Second part begins.",
    "The committee met on Monday and agreed that the old\n\nbridge should stay. |It did.",
    "\n\n  Leading space is kept. |So is trailing space.  \n",
    "One line ends.\r\n|Another is\r\nwrapped.\r\n\r\n|Title\r\n\r\n|Done.",
]
OTHERS = [
    (
        "de",
        "Am 3. Oktober kam z.B. Dr. Weber. |Er sagte: „Es reicht.“ |Das war 1990. |Alle gingen.",
    ),
    ("de", "»Komm her.« |Sie kam."),
    ("fr", "Il a dit : « Je pars. » |Mme Roux est restée. |Pourquoi ? |Nul ne sait."),
    ("es", "Llegó el Sr. Gil. |¿Quién es? |¡Nadie lo sabe!"),
    ("ru", "Поезд пришёл в 5 часов. |А. С. Петров его встретил."),
    ("zh", "城市建了图书馆。|他说：“很好！”|票价是3.5元吗？|不是。"),
    ("hi", "बारिश हुई। |नदी भर गई।"),
    ("ar", "هل وصل القطار؟ |نعم وصل."),
]


def mark_boundaries(nlp, marked):
    return "|".join(sent.text_with_ws for sent in nlp(marked.replace("|", "")).sents)


@pytest.fixture(scope="module")
def nlp():
    return make_pipeline("layout_sentencizer")


@pytest.mark.parametrize("marked", ENGLISH)
def test_english_boundaries(nlp, marked):
    assert mark_boundaries(nlp, marked) == marked


@pytest.mark.parametrize(("lang", "marked"), OTHERS)
def test_boundaries_in_other_languages(lang, marked):
    assert mark_boundaries(make_pipeline("layout_sentencizer", lang=lang), marked) == marked


@pytest.mark.parametrize(
    "marked", ["It broke in 2019.|Nobody came!|Then it rained.", "图书馆开了。|学生来了。"]
)
def test_builtin_pipeline_splits_at_infix_terminators(marked):
    assert mark_boundaries(spacy_summ.load("lexrank"), marked) == marked


def test_unpunctuated_speech_is_split_at_connectives(nlp):
    speech = (
        "so we sand the boards until they feel smooth under a bare hand and then we brush off "
        "every bit of dust with a dry cloth before the first coat okay next we thin the varnish "
        "with a little spirit to help it sink into the grain after that we leave the boards "
        "overnight in a warm room with the door shut"
    )
    sentences = list(nlp(speech).sents)
    assert len(sentences) >= 3
    assert {sentence[0].text for sentence in sentences} <= {"so", "and", "okay", "after"}


def test_long_punctuated_sentence_is_not_split(nlp):
    assert len(list(nlp("We packed " + "ropes and maps, " * 40 + "and left.").sents)) == 1


def test_boundaries_do_not_depend_on_the_batch(nlp):
    texts = [make_noisy_text(seed) for seed in range(300)]
    batched_starts = [[sent.start for sent in doc.sents] for doc in nlp.pipe(texts)]
    assert batched_starts == [[sent.start for sent in nlp(text).sents] for text in texts]


def test_earlier_boundaries_are_kept_unless_overwritten():
    for overwrite, expected in [(False, 3), (True, 2)]:
        nlp = make_pipeline(("layout_sentencizer", {"overwrite": overwrite}))
        doc = nlp.make_doc("One two three. Four five.")
        doc[1].is_sent_start = True
        assert len(list(nlp(doc).sents)) == expected


def test_parser_preserves_preset_boundaries(trained_nlp):
    trained_nlp.add_pipe("layout_sentencizer", before="parser")
    assert mark_boundaries(trained_nlp, ENGLISH[2]) == ENGLISH[2]


def test_sentencizer_after_parser_raises_error(trained_nlp):
    trained_nlp.add_pipe("layout_sentencizer")
    with pytest.raises(SummarizerError, match='before="parser"'):
        trained_nlp(HARBOUR)
