"""Scorers and selectors in a pipeline."""

import numpy as np
import pytest
import spacy
from spacy.language import Language
from spacy.tokens import Doc

from spacy_summ import SummarizerError
from support import get_saliences, get_texts, make_pipeline
from support.texts import HARBOUR


def test_scorer_alone_selects_three_most_salient_sentences():
    doc = make_pipeline("lexrank_scorer")(HARBOUR)
    best = sorted(doc.sents, key=lambda sent: -sent._.salience)[:3]
    assert list(doc._.summary) == sorted(best)
    assert str(doc._.summary) == " ".join(get_texts(sorted(best)))
    assert (min(get_saliences(doc)), max(get_saliences(doc))) == (0, 1)


def test_scorer_in_trained_pipeline(trained_nlp):
    trained_nlp.add_pipe("lexrank_scorer")
    trained_nlp.add_pipe("merge_entities")
    doc = trained_nlp(HARBOUR)
    assert len(doc._.summary) == 3
    assert set(doc._.summary) <= set(doc.sents)
    assert "choir" not in doc._.summary.text


def test_lexrank_ranks_hub_first_and_isolated_sentences_last():
    doc = make_pipeline("lexrank_scorer")(
        "Moths circle lamps. Tailors mend coats. Wind farms lower village power prices. "
        "Wind farms need hills. Power prices alarm shops. Village fairs draw crowds."
    )
    scores = get_saliences(doc)
    assert scores[2] == 1
    assert min(scores[2:]) > max(scores[:2])


def test_scorers_blend_by_weight():
    doc = make_pipeline(("tfidf_scorer", {"weight": 3}), "lexrank_scorer")(HARBOUR)
    tfidf = get_saliences(make_pipeline("tfidf_scorer")(HARBOUR))
    lexrank = get_saliences(make_pipeline("lexrank_scorer")(HARBOUR))
    assert get_saliences(doc) == pytest.approx((3 * np.array(tfidf) + lexrank) / 4)
    assert next(doc.sents)._.saliences == {"tfidf_scorer": tfidf[0], "lexrank_scorer": lexrank[0]}


def test_user_salience_affects_selection():
    doc = make_pipeline("lexrank_scorer")(HARBOUR)
    choir = list(doc.sents)[3]
    assert choir not in doc._.summary
    choir._.salience = 1.0
    assert choir in doc._.summary


def test_user_sentence_boundaries_are_preserved():
    nlp = make_pipeline("lexrank_scorer")
    doc = Doc(nlp.vocab, list("ab.cde"), sent_starts=[True, False, False, False, True, False])
    assert [len(sent) for sent in nlp(doc).sents] == [4, 2]
    hooked = nlp.make_doc("red fox blue fox")
    hooked.user_hooks["sents"] = lambda doc: iter([doc[:2], doc[2:]])
    assert get_texts(nlp(hooked)._.summary) == ["red fox", "blue fox"]


@pytest.mark.parametrize(
    ("component", "message"),
    [
        (("mmr_dedup", {"words": "3"}), "words is '3'"),
        (("mmr_dedup", {"words": 0}), "words is 0"),
        (("mmr_dedup", {"ratio": 20}), "ratio is 20"),
        (("mmr_dedup", {"words": 5, "chars": 9}), "one budget"),
        (("mmr_dedup", {"trade_off": 2}), "trade_off is 2"),
        (("lexrank_scorer", {"damping": 1.5}), "damping is 1.5"),
        (("lexrank_scorer", {"weight": -1}), "weight is -1"),
        (("lsa_scorer", {"topics": True}), "topics is True"),
        (("lsa_scorer", {"terms": {"pos": ["NN"]}}), "NOUN"),
        (
            ("lsa_scorer", {"terms": {"stop_words": "the"}}),
            "terms.stop_words is .the., but should be a valid list",
        ),
        (("klsum_selector", {"terms": {"tags": []}}), "use pos"),
        ("mmr_dedup", 'add_pipe."lexrank_scorer'),
    ],
)
def test_invalid_setting_raises_one_line_error(component, message):
    with pytest.raises(SummarizerError, match=message) as error:
        make_pipeline(component)(HARBOUR)
    assert "\n" not in str(error.value)


@Language.component("test_overwrite_lemmas")
def _overwrite_lemmas(doc):
    for token in doc[-12:]:
        token.lemma_ = "wall"
    return doc


@Language.component("test_merge_tokens")
def _merge_tokens(doc):
    with doc.retokenize() as retokenizer:
        for token in doc:
            if token.text == "wall":
                retokenizer.merge(doc[token.i - 1 : token.i + 1])
    return doc


@pytest.mark.parametrize("change", ["test_overwrite_lemmas", "test_merge_tokens"])
def test_token_change_between_components_invalidates_cache(change):
    doc = make_pipeline("tfidf_scorer", change, "lexrank_scorer")(HARBOUR)
    saliences = [sent._.saliences["lexrank_scorer"] for sent in doc.sents]
    assert saliences == get_saliences(
        make_pipeline("layout_sentencizer", change, "lexrank_scorer")(HARBOUR)
    )
    assert saliences != get_saliences(make_pipeline("lexrank_scorer")(HARBOUR))


def test_user_tokenizer_is_not_replaced():
    assert type(make_pipeline("lexrank_scorer").tokenizer) is spacy.tokenizer.Tokenizer
