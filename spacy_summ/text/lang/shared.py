"""Word lists that apply to every language, in lowercase and without a final period."""

from .base import split_words

#: Added to `LanguageData.non_final_abbreviations`.
NON_FINAL_ABBREVIATIONS = split_words("mr mrs dr prof messrs e.g i.e cf vs viz approx")

#: The two-letter ones that are also recognized in uppercase. "MS" and "GM" are acronyms.
UPPERCASE_ABBREVIATIONS = split_words("mr dr vs")

#: Added to `LanguageData.abbreviations`.
ABBREVIATIONS = split_words(
    "al fig figs eq eqs eqn ref refs vol vols pp ch chap sec sect nr nos ed eds inc ltd corp co"
    " jr sr st ph.d ca tel ibid op cit suppl sp spp var subsp"
)

#: Abbreviations only before a number: "No. 5", but "He said no. Nobody minded."
NUMBER_ABBREVIATIONS = split_words("no art tab p")

#: Abbreviations that end a sentence before any capitalized word.
FINAL_ABBREVIATIONS = split_words("etc usw a.m p.m")

#: Japanese particles that continue a sentence after a quotation.
QUOTATIVE_PARTICLES = split_words("と って という といった など を が の に")

#: No Thai sentence starts with one of the first, or ends with one of the second.
THAI_NON_INITIAL_WORDS = tuple(
    split_words("และ หรือ ซึ่ง ที่ เพื่อให้ ว่า ของ กับ แก่ ได้แก่ เช่น คือ จึง ก็ รวมทั้ง รวมถึง กล่าว ๆ")
)
THAI_NON_FINAL_WORDS = tuple(split_words("และ หรือ ซึ่ง ว่า ของ กับ ได้แก่ เช่น คือ โดย ๆ ฯ"))

#: No sentence ends between two of these, as in "9 a.m. Monday".
TIME_WORDS = split_words(
    "a.m p.m monday tuesday wednesday thursday friday saturday sunday eastern central pacific"
)

#: Words that start a caption when a number follows.
CAPTION_LABELS = split_words(
    "figure fig table tab chart photo exhibit listing algorithm abbildung abb tabelle tableau"
    " figura tabla tabella рис рисунок таблица"
)

#: Words that, capitalized and before a number or a letter, refer to another part of the text.
CROSS_REFERENCE_LABELS = CAPTION_LABELS | split_words(
    "figures figs tables section sections appendix annex note notes item equation eq schedule"
    " theorem lemma abschnitt anhang annexe"
)

#: Phrases that announce what the next sentences contain.
FORWARD_REFERENCES = (
    "the following",
    "as follows",
    "folgende",
    "folgenden",
    "wie folgt",
    "suivants",
    "suivantes",
    "siguientes",
)

#: Phrases that refer to another passage by its position.
POSITIONAL_REFERENCES = tuple(
    f"{verb} {position}"
    for verb in ("described", "discussed", "listed", "mentioned", "noted", "shown")
    for position in ("above", "below", "earlier")
)

#: Words in the heading of a section that summarizes, introduces or concludes the text.
SUMMARY_HEADINGS = split_words(
    "abstract summary overview synopsis highlights zusammenfassung kurzfassung überblick résumé"
    " sommaire resumen resumo sammendrag"
)
INTRODUCTION_HEADINGS = split_words(
    "introduction preface foreword purpose einleitung einführung vorwort introducción innledning"
)
CONCLUSION_HEADINGS = split_words(
    "conclusion conclusions concluding discussion fazit schluss conclusiones konklusjon"
)

#: The preferred split points in speech without punctuation.
CONNECTIVES = split_words(
    "so and but then okay ok now next well because after also anyway first finally und aber dann"
    " mais alors donc puis pero entonces luego"
)

#: The headings of sections that are not body text.
BACK_MATTER_HEADINGS = split_words(
    "references bibliography acknowledgments acknowledgements acknowledgment acknowledgement"
    " index footnotes literatur einzelnachweise weblinks literaturverzeichnis danksagung"
    " références bibliographie remerciements referencias bibliografía agradecimientos"
)

#: Edmundson's cue words for a claim or a result.
BONUS_WORDS = split_words(
    "significant important main key conclude conclusion propose present introduce show result"
    " demonstrate find novel major overall summary decide purpose aim"
)

#: Edmundson's cue words for a digression.
STIGMA_WORDS = split_words(
    "example instance perhaps maybe hardly anyway incidentally figure table thank"
)

#: The factor by which a phrase multiplies the word frequencies of its sentence.
CUE_WEIGHTS = {
    **dict.fromkeys(["in conclusion", "in summary", "to sum up", "we conclude"], 2.0),
    **dict.fromkeys(["we propose", "we present", "we show", "this paper", "this study"], 1.6),
    **dict.fromkeys(["therefore", "consequently", "overall", "as a result", "in short"], 1.3),
    **dict.fromkeys(["firstly", "secondly", "finally", "importantly", "thus", "hence"], 1.15),
}

#: Phrases of legal notices and site navigation.
BOILERPLATE = (
    "all rights reserved",
    "©",
    "click here",
    "read more",
    "sign up for",
    "subscribe to our",
    "follow us on",
    "we use cookies",
)
