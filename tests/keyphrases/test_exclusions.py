"""Verbs, weekdays, citation marks and fragments are omitted from keyphrases."""

import pytest

from support.keyphrases import extract_phrase_texts


@pytest.mark.parametrize(
    ("lang", "text", "expected", "excluded"),
    [
        ("en", "A clinic for heart disease opens in March.", "heart disease", "opens"),
        ("en", "The transit budget covers bus lanes. It is a budget.", "transit budget", "covers"),
        ("en", "The council vote Tuesday was close.", "council vote", "Tuesday"),
        ("en", "Ducks are waterfowl.[citation needed] Ponds are shallow.", "Ponds", "needed"),
        ("en", "Peat bogs are old (Okafor et al. 2019) [note 3].", "Peat bogs", "Okafor"),
        ("de", "Am Montag ist die Bibliothek geschlossen.", "Bibliothek", "Montag"),
        ("fr", "Le conseil municipal adopte le budget mardi.", "conseil municipal", "mardi"),
        ("es", "El teatro municipal cerró el lunes.", "teatro municipal", "cerró"),
        ("pt", "A biblioteca municipal fechou na segunda-feira.", "biblioteca municipal", "feira"),
        ("it", "La biblioteca comunale aprirà lunedì.", "biblioteca comunale", "aprirà"),
        ("ru", "Городская библиотека открывается в среду.", "Городская библиотека", "среду"),
        ("tr", "Dün şehir kütüphanesi açıldı.", "şehir kütüphanesi", "açıldı"),
        ("hi", "शहर में सौर संयंत्र लगाया गया है।", "सौर संयंत्र", "लगाया"),
        ("ko", "책을 읽는 시민이 월요일에 도서관을 찾았다.", "도서관", "읽는"),
        ("ja", "月曜日に太陽光発電を始める。", "太陽光発電", "月曜"),
        ("ar", "أعلنت وزارة الصحة عن خطة يوم الثلاثاء.", "وزارة الصحة", "الثلاثاء"),
    ],
)
def test_phrases_omit_non_nouns(lang, text, expected, excluded):
    phrases = extract_phrase_texts(text, lang=lang)
    assert any(phrase.endswith(expected) for phrase in phrases)
    assert excluded not in " ".join(phrases)


@pytest.mark.parametrize("noun", ["plan", "report", "offer", "present", "call"])
def test_repeated_noun_is_not_taken_for_verb(noun):
    text = f"The {noun} was late. Nobody liked the {noun}. The {noun} surprised the mayor."
    assert extract_phrase_texts(text)[0] == noun


def test_fragments_of_better_phrase_are_omitted():
    text = (
        "Le Plan directeur de transport actif est prêt. Voici le Plan directeur de transport actif."
        " Le Plan directeur de transport actif est long. Le Plan directeur est ici. Le Plan aussi."
    )
    phrases = [phrase for phrase in extract_phrase_texts(text, lang="fr") if "Plan" in phrase]
    assert phrases == ["Plan directeur de transport actif"]
