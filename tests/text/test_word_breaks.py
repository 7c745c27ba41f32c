"""Words in the languages whose spaCy tokenizers need other packages."""

import pickle

import pytest
import spacy

import spacy_summ
from support.texts import make_noisy_text

SAMPLES = [
    (
        "ja",
        "😀東京の図書館でPython 3.14が使用されている。",
        "😀|東京|の|図書館|で|Python|3.14|が|使用|されている|。",
    ),
    (
        "zh",
        "我们研究历史，见https://example.com/a。",
        "我们|研究|历史|，|见|https://example.com/a|。",
    ),
    ("th", "รัฐบาลประกาศ พ.ศ. 2560", "รัฐบาล|ประกาศ|พ.ศ.|2560"),
    ("vi", "Chính phủ tăng 3,5%.", "Chính|phủ|tăng|3,5|%|."),
    ("ko", "정부가 정부는 정부의 AI를 발표했다.", "정부|가|정부|는|정부|의|AI|를|발표|했다|."),
    ("ko", "전문가 마을 회의 고양이 고양이가 차이는", "전문가|마을|회의|고양이|고양이|가|차이|는"),
    ("xx", "ភាសាខ្មែរ ພາສາລາວ", "ភាសាខ្មែរ|ພາສາ|ລາວ"),
]


@pytest.mark.parametrize(("lang", "text", "expected"), SAMPLES)
def test_words_survive_serialization(lang, text, expected, tmp_path):
    nlp = spacy_summ.load("lead", lang=lang)
    nlp.to_disk(tmp_path)
    for pipeline in (nlp, spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        assert "|".join(token.text for token in pipeline(text)) == expected


@pytest.mark.parametrize("lang", ["en", "ja", "ko", "th"])
def test_doc_text_equals_input(lang):
    nlp = spacy_summ.load("lead", lang=lang)
    for seed in range(60):
        separator = ["𠮷野家 ", " \u200b", "정부가\n", "e\u0301", "a-\nb", "\u00ad "][seed % 6]
        text = separator.join(make_noisy_text(seed).split(" ", 9))
        assert nlp.make_doc(text).text == text


def test_configured_tokenizer_is_kept(tmp_path):
    path = tmp_path / "characters.cfg"
    path.write_text('[nlp]\nlang="zh"\n[nlp.tokenizer]\n@tokenizers="spacy.zh.ChineseTokenizer"')
    assert len(spacy_summ.load(path)("我们研究历史")) == 6
