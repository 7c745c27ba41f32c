"""Similarity lowers a sentence's rank. Only a sentence that adds nothing is excluded."""

import random

import pytest

import spacy_summ
from spacy_summ import summarize
from spacy_summ.config import is_neural, list_configs, split_configs
from support import ROOT, get_texts, require_package
from support.texts import HARBOUR, VINEYARD, VOCABULARY

EXAMPLE = (ROOT / "corpus" / "example.txt").read_text("utf-8")
parametrize_configs = pytest.mark.parametrize("config", split_configs("all"))

CONFLICTS = [
    ("en", "The drug is safe for pregnant women.", "The drug is not safe for pregnant women."),
    ("en", "The drug is safe for pregnant women.", "The drug is hardly safe for pregnant women."),
    ("en", "The drug is safe for pregnant women.", "The drug is unsafe for pregnant women."),
    ("en", "The drug is safe for pregnant women.", "Is the drug safe for pregnant women?"),
    ("en", "The drug is safe for children.", "Doctors deny the drug is safe for children."),
    ("en", "The harbour ferry will sail on Monday.", "The harbour ferry won't sail on Monday."),
    ("en", "The harbour ferry may sail on Monday.", "The harbour ferry must sail on Monday."),
    ("en", "The fire closed three city schools.", "The fire closed four city schools."),
    ("en", "The wall costs 11 million pounds.", "The wall costs 11 pounds."),
    ("en", "The tank holds 10⁶ litres of water.", "The tank holds 106 litres of water."),
    ("en", "Ticket prices rose by 5% last year.", "Ticket prices rose by 5 last year."),
    ("en", "Fares rose from 5 to 10 pounds.", "Fares rose from 10 to 5 pounds."),
    ("en", "Take the tablets before your meal.", "Take the tablets after your meal."),
    ("en", "Costs rose and revenue fell in June.", "Revenue rose and costs fell in June."),
    ("en", "Acme acquired Borel in March.", "Borel acquired Acme in March."),
    ("en", "Acme acquired Borel in March.", "Acme was acquired by Borel in March."),
    ("de", "Das Mittel ist für Kinder geeignet.", "Das Mittel ist für Kinder nicht geeignet."),
    ("fr", "Le pont est ouvert aux camions.", "Le pont n'est pas ouvert aux camions."),
    ("es", "El puente está abierto al tráfico.", "El puente no está abierto al tráfico."),
    ("ru", "Лекарство безопасно для детей.", "Лекарство не безопасно для детей."),
    (
        "fi",
        "Lääke on turvallinen pienille lapsille.",
        "Lääke ei ole turvallinen pienille lapsille.",
    ),
    ("tr", "Bakan dünkü toplantıya katıldı.", "Bakan dünkü toplantıya katılmadı."),
    ("hi", "यह दवा बच्चों के लिए सुरक्षित है।", "यह दवा बच्चों के लिए सुरक्षित नहीं है।"),
    ("xx", "Dawa hii ni salama kwa watoto.", "Dawa hii si salama kwa watoto."),
    ("zh", "这种药对孕妇安全。", "这种药对孕妇不安全。"),
    ("zh", "票价上涨了3.5元。", "票价上涨了35元。"),
]


@pytest.mark.parametrize("config", ["default", "lexrank", "klsum"])
@pytest.mark.parametrize(("lang", "first", "second"), CONFLICTS)
def test_both_conflicting_sentences_are_selected(config, lang, first, second):
    options = {"config": config, "lang": lang, "words": 100}
    for pair in ([first, second], [second, first]):
        assert get_texts(summarize(pair, **options)) == pair
        assert get_texts(summarize(" ".join(pair), **options)) == pair
        assert get_texts(summarize(pair[1], seen=pair[0], **options)) == pair[1:]


def make_sentence_versions(rng):
    """Return a sentence, and the same with one content word, number or negation changed."""
    *nouns, replacement = rng.sample(VOCABULARY, 7)
    template = "The {} {} will{} carry {} {} boxes to the {} {} {}."
    slots = [*nouns[:2], "", rng.randint(2, 500), *nouns[2:]]
    changed, index = list(slots), rng.choice([2, 3, rng.choice([0, 1, 4, 5, 6, 7])])
    changed[index] = {2: rng.choice([" not", " never"]), 3: slots[3] + 1}.get(index, replacement)
    return rng.sample([template.format(*slots), template.format(*changed)], 2)


@pytest.mark.parametrize("config", list_configs())
@pytest.mark.slow
def test_one_changed_word_keeps_both_versions(config):
    for model in ("sm", "md") if config in ("en_core_web_sm", "vectors") else ():
        require_package(f"en_core_web_{model}")
    if is_neural(config):
        require_package("sentence_transformers")
    if config == "hybrid":
        # Its selector alone: the rewriter does not select, and takes seconds for each text.
        config = spacy_summ.load(config)
        config.remove_pipe(config.pipe_names[-1])
    for seed in range(15):
        first, second = make_sentence_versions(random.Random(seed))
        options = {"config": config, "words": 300}
        sources = [f"{HARBOUR} {first}", f"{second} {VINEYARD}"]
        for text in (sources, " ".join(sources)):
            assert {first, second} <= set(get_texts(summarize(text, **options))), seed
        assert second in get_texts(summarize(sources[1], seen=sources[0], **options)), seed


@parametrize_configs
@pytest.mark.parametrize(
    "pair",
    [
        ["The bridge closed on Monday.", "THE BRIDGE CLOSED ON MONDAY!"],
        ["The bridge closed on Monday.", "On Monday the bridge was closed."],
        ["Gales shut the port on Friday.", "On Friday the port was shut by gales."],
    ],
)
def test_restatement_is_selected_once(config, pair):
    assert len(summarize(pair, config=config, words=100)) == 1
    assert len(summarize(" ".join(pair), config=config, words=100)) == 1
    assert not summarize(pair[1], seen=pair[0], config=config)


def test_shortened_seen_sentence_is_excluded():
    seen = "The old iron bridge closed on Monday."
    assert not summarize("The bridge closed on Monday.", seen=seen)
    assert summarize(seen, seen="The iron bridge closed on Monday.").text == seen


@parametrize_configs
def test_near_copy_ranks_after_new_sentences(config):
    near_copies = [
        "The city council approved a new harbour wall for the fishing fleet.",
        "The city council finally approved a costly new harbour wall for the fleet.",
    ]
    others = ["A local choir will tour Norway in June.", "Late frost damaged many vines."]
    sources = list(map(" ".join, zip(near_copies, others, strict=True)))
    assert set(others) < set(get_texts(summarize(sources, sentences=3, config=config)))
    assert len(summarize(sources, sentences=4, config=config)) == 4
    text = " ".join([near_copies[1], *others])
    assert get_texts(summarize(text, seen=near_copies[0], sentences=2, config=config)) == others


@parametrize_configs
def test_update_has_exactly_the_changed_sentences(config):
    changes = {"will heat": "will not heat", "agreed": "refused", "April": "October"}
    text = EXAMPLE
    for old, new in changes.items():
        text = text.replace(old, new)
    selected = get_texts(summarize(text, seen=EXAMPLE, words=300, config=config))
    assert len(selected) == 3
    assert all(new in sentence for new, sentence in zip(changes.values(), selected, strict=True))


def test_changed_unpunctuated_line_is_selected_despite_seen_prose():
    seen = f"Meeting on Tuesday\n\n{VINEYARD}"
    assert summarize(seen.replace("Tues", "Thurs"), seen=seen).text == "Meeting on Thursday"


def test_pinned_restatement_is_selected():
    pair = ["The bridge closed on Monday.", "On Monday the bridge was closed."]
    assert get_texts(summarize(pair, pin=[0, 1])) == pair
