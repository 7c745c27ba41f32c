"""The Chinese character tokenizer."""

import spacy

import spacy_summ
from support.texts import make_noisy_text


def test_character_tokenizer_matches_spacy():
    overrides = {"nlp.tokenizer": {"@tokenizers": "spacy.zh.ChineseTokenizer"}}
    tuned_nlp, blank_nlp = (
        spacy_summ.load("lead", lang="zh", overrides=overrides),
        spacy.blank("zh"),
    )
    for text in map(make_noisy_text, range(200)):
        assert [(t.text, t.idx) for t in tuned_nlp.make_doc(text)] == [
            (t.text, t.idx) for t in blank_nlp(text)
        ]
    assert tuned_nlp("桥\ud800。")._.summary.text == "桥\ufffd。"
