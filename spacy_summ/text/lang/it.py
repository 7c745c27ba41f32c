"""Italian."""

import re

from .base import LanguageData, compile_cues, split_words

DATA = LanguageData(
    non_final_abbreviations=split_words("sig sigg dott avv ing"),
    abbreviations=split_words("pag ecc"),
    negations=split_words("non mai nessun nessuna nessuno niente nulla né senza"),
    phrase_connectors=split_words("di del della"),
    answer_type_patterns=compile_cues(
        person="chi",
        time="quando|(che|quale) (anno|data|giorno|mese|secolo)",
        quantity="quant[aeio]|percentuale",
        location="dove",
    ),
    words_before_verbs=split_words(
        "si io lui lei non ha hanno aveva avevano può possono deve devono viene vengono"
    ),
    words_after_verbs=split_words("il lo la i gli le l' un una uno un'"),
    verbs=split_words(
        "apre aprono chiude include permette offre segue arriva inizia esiste contiene riceve"
        " cresce aumenta prevede resta diventa"
    ),
    suffix_pattern=re.compile(
        r"(?P<verb>(?<=\w{3})(?:ò|erà|irà|ranno|avano|evano|ivano|arono|irono|isce|scono|mente"
        r"|arsi|ersi|irsi|zzare))$"
    ),
)
