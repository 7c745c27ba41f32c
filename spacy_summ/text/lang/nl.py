"""Dutch."""

from .base import LanguageData, compile_cues, split_words

DATA = LanguageData(
    non_final_abbreviations=split_words("dhr mevr drs ir bijv d.w.z o.a ca"),
    abbreviations=split_words("enz"),
    negations=split_words("niet geen nooit niemand niets zonder"),
    is_head_last=True,
    phrase_connectors=split_words("van"),
    answer_type_patterns=compile_cues(
        person="wie|wiens",
        time="wanneer|welke? (jaar|datum|dag|maand|eeuw)",
        quantity="hoe ?(veel|lang|oud|ver|hoog|groot|vaak)",
        location="waar",
    ),
)
