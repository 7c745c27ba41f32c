"""German."""

from .base import LanguageData, compile_cues, split_words

DATA = LanguageData(
    non_final_abbreviations=split_words(
        "z.b d.h bzw ca vgl ggf evtl inkl sog hr fr st bspw zzgl gem geb insb lat engl"
    ),
    abbreviations=split_words("abb abs bd kap tab jh aufl hrsg anm"),
    has_dotted_ordinals=True,
    anaphoric_words=split_words(
        "er sie ihr ihre sein seine dies dabei dazu daher deshalb aber doch jedoch und außerdem"
        " zudem dann somit also allerdings trotzdem dadurch dafür deswegen danach daraus ebenso"
        " so"
    ),
    demonstratives=split_words("diese dieser dieses diesem diesen solche"),
    self_reference_nouns=split_words(
        "arbeit artikel beitrag bericht buch dokument skript studie vertrag jahr woche"
    ),
    transition_words=split_words("erstens zweitens drittens"),
    additive_words=split_words("auch ebenfalls weitere weiterer jedoch"),
    pointer_words=split_words("siehe vgl hier"),
    fillers=split_words("äh ähm hm okay ja genau halt danke hallo"),
    author_pronouns=split_words("wir"),
    copulas=split_words("ist sind"),
    neutral_words=split_words(
        "der die das den dem des ein eine einen einem einer ist sind war waren wurde wurden hat"
        " haben und auch am an im in"
    ),
    negations=split_words(
        "nicht kein keine keinen keinem keiner keines keineswegs nie niemals niemand nichts weder"
        " ohne kaum selten falsch"
    ),
    agent_marker="von",
    is_head_last=True,
    capitalizes_nouns=True,
    answer_type_patterns=compile_cues(
        person="wer|wen|wem|wessen",
        time="wann|welche[mns]? (jahr|datum|tag|monat|jahrhundert)",
        quantity="wie ?(viele?n?|lange?|alt|weit|hoch|groß|oft)|anzahl|prozent",
        location="wo|woher|wohin|welche[mrs]? (stadt|land|ort)",
        overview="zusammen(fassung|fassen)?|überblick|beschreiben?|besprochen|diskutiert|entschieden",
    ),
    words_before_verbs=split_words("ich wir er man"),
)
