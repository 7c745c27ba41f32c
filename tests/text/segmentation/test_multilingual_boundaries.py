"""Sentence boundaries of the built-in pipelines, by kind of ambiguity and by language."""

from functools import cache

import pytest

import spacy_summ

# "|" marks each boundary.
ABBREVIATIONS = [
    ("en", "See Roe v. Dale, 41 F. Supp. 2d 8 (D. Mass. 2001). |It was upheld."),
    ("en", "She moved under Fed. R. Civ. P. 12 in May. |Judges agreed."),
    ("en", "Acme Mfg. Co. sued under 15 U.S.C. § 45. |It lost."),
    ("en", "The cook fell ill. |Guests blamed me. |Tom left."),
    ("de", "Zum 100. Geburtstag kam Dipl.-Ing. Roth. |Er blieb."),
    ("de", "Nach dem II. Weltkrieg kostete es 3 Mio. Mark. |Das war viel."),
    ("fr", "Il habite au 4, boul. Voltaire. |Mme Roux aussi."),
    ("es", "La Dra. Gil vive en la Avda. Colón. |Ella trabaja allí."),
    ("it", "Il prof. Neri e il geom. Bassi sono qui. |Partono domani."),
    ("pt", "A Sra. Lima mora na Av. Brasil. |Ela chegou."),
    ("nl", "Zie blz. 12 van mr. Smit. |Hij weet het."),
    ("ru", "Доц. Орлов живёт на ул. Мира. |Он врач."),
    ("uk", "Проф. Коваль живе на вул. Франка. |Він лікар."),
    ("bg", "Проф. Колев живее на ул. Раковски. |Той е лекар."),
    ("pl", "Prof. Nowak mieszka przy ul. Długiej. |On leczy."),
    ("cs", "Přišel tzv. Velký pátek. |Bylo to 3. dubna."),
    ("sk", "Prišli napr. Peter a Jana. |Bolo to 5. mája."),
    ("da", "Vi så f.eks. Odense kl. 12. |Det var godt."),
    ("nb", "Han sa ikke et ord. |Naboen gikk hjem."),
    ("fi", "Hän kävi esim. Turussa 6. joulukuuta. |Se oli kaunis."),
    ("el", "Ο κ. Νίκου ήρθε. |Έφυγε νωρίς."),
]
LOWERCASE = [
    ("en", "Write to the corresp. author today. |She replies."),
    ("de", "Die Lieferung erfolgt voraussichtl. am Montag. |Wir warten."),
    ("en", "thanks for the parcel. |it came today."),
    ("en", "Great blender. |works well. |would buy again."),
    ("en", "I love these sandals. |this is my second pair."),
    ("en", "The report is late. |We need that report. |please send it. |Thanks."),
    ("es", "hola a todos. |llego tarde. |nos vemos luego."),
]
LISTS = [
    ("en", "1. Mix the flour |2. Bake the loaf |3. Serve warm"),
    ("en", "1) Mix the flour |2) Bake the loaf"),
    ("en", "1.) Mix the flour |2.) Bake the loaf"),
    ("en", "a. Mix the flour |b. Bake the loaf"),
    ("en", "• Dry socks |• Two ropes |• A map"),
    ("en", "• 4. Dry socks |• 5. Two ropes"),
    ("en", "1. Look at Figure 2. |Then close the lid."),
    ("en", "It needs (a) flour and (b) Irish butter."),
    ("fr", "1. Laver les fruits |2. Couper les pommes"),
]
ELLIPSES = [
    ("en", "Well . . . I suppose so. |Go on."),
    ("en", "We waited . . . . |I left."),
    ("en", "The mayor thanked [...] Ortiz and her crew. |They bowed."),
    ("ru", "Он ждал… и ждал… |Никто не пришёл."),
]
QUOTATIONS = [
    ("en", 'The sign said "Stop. Turn back" in red. |We turned.'),
    ("en", "Her book “Why Bees? A Guide” sold well. |She wrote another."),
    ("en", "The pump (it was old. Very old) failed. |We left."),
    ("en", 'He said, "It is late. |Go home." |We went.'),
    ("en", 'He said, "It is late. |Nobody came. |We went home.'),
    ("en", '"It rained. |' + "The river rose again that night. |" * 8 + 'We left," he said.'),
    ("de", "Sie rief „Halt! Komm zurück!“ und lief los. |Er blieb."),
    ("fr", "Le film « Qui ? Moi ! » sort demain. |Il est drôle."),
    ("ru", "Роман «Кто там? Это я» вышел в мае. |Его хвалят."),
    ("zh", "他写的《走吧！朋友》很有名。|大家都喜欢。"),
]
SCRIPTS = [
    *[
        (lang, marked)
        for script_lang, marked in [
            ("am", "ዝናብ ዘነበ።|ወንዙ ሞላ። |ማን መጣ፧ |እሱ መጣ፡፡ |ሄደ።"),
            ("hy", "Անձրև եկավ։ |Գետը վարարեց: |Մենք գնացինք։"),
            ("el", "Πού είναι το τρένο; |Έφυγε νωρίς."),
            ("hi", "बारिश हुई।|नदी भर गई।"),
        ]
        for lang in (script_lang, "xx", "en")
    ],
    ("xx", "မိုးရွာသည်၊ လေတိုက်သည်။|မြစ်ရေတက်သည်။ |သူပြန်သည်။"),
    ("en", "The term is λόγος; Latin has ratio."),
    (
        "xx",
        "ฝนตกหนักตลอดทั้งคืนจนน้ำท่วมถนนสายหลัก |ชาวบ้านช่วยกันขนของขึ้นไปไว้บนที่สูง"
        " และนำเรือออกมาใช้เดินทาง |โรงเรียนในอำเภอประกาศหยุดเรียน 3 วัน",
    ),
]
ZERO_WIDTH = [
    ("en", "It rained.\u200b |We left. \u200b|Dogs barked.\u200b|Cats hid."),
    ("en", "He said “go.”\u2060 |We went to www.\u200bexample.\u200borg then."),
]
CASES = ABBREVIATIONS + LOWERCASE + LISTS + ELLIPSES + QUOTATIONS + SCRIPTS + ZERO_WIDTH


@cache
def load_pipeline(lang):
    return spacy_summ.load("lead", lang=lang)


@pytest.mark.parametrize(("lang", "marked"), CASES)
def test_boundaries(lang, marked):
    doc = load_pipeline(lang)(marked.replace("|", ""))
    assert "|".join(sent.text_with_ws for sent in doc.sents) == marked


def test_summary_omits_zero_width_characters_between_sentences():
    doc = load_pipeline("en")("Ferries stop.\u200b Boats wait. \u200bTolls rise.\u200bCars queue.")
    assert doc._.summarize(sentences=4).text == "Ferries stop. Boats wait. Tolls rise. Cars queue."


@pytest.mark.parametrize("limit", range(1, 45))
def test_zero_width_characters_count_toward_budgets(limit):
    doc = load_pipeline("en")("Old \u200bferries \u200b stop\u2060 \ufeff \u200b here. Boats wait.")
    assert len(doc._.summarize(chars=limit).text) <= limit
    assert len(doc._.summarize(words=limit).text.split()) <= limit
