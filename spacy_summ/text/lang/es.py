"""Spanish."""

import re

from .base import LanguageData, compile_cues, split_words

DATA = LanguageData(
    non_final_abbreviations=split_words("sr sra srta dra lic ing p.ej aprox"),
    anaphoric_words=split_words("él ella ellos ellas esto eso pero además y así entonces también"),
    demonstratives=split_words("este esta estos estas ese esa esos esas"),
    self_reference_nouns=split_words(
        "artículo documento estudio guía informe libro trabajo contrato año semana"
    ),
    transition_words=split_words("ejemplo embargo tanto obstante cambio"),
    pointer_words=split_words("véase"),
    copulas=split_words("es son"),
    neutral_words=split_words("el la los las un una es son fue fueron ha han sido y también en"),
    negations=split_words(
        "no nunca jamás ningún ninguna ninguno nada nadie ni sin tampoco apenas falso"
    ),
    agent_marker="por",
    phrase_connectors=split_words("de del"),
    answer_type_patterns=compile_cues(
        person="quién(es)?",
        time="cuándo|qué (año|fecha|día|mes|siglo)",
        quantity="cuánt[oa]s?|porcentaje",
        location="a?dónde|qué (ciudad|país|lugar)",
        overview="resum(e|a|en|ir)|describ(e|a|ir)|discuti(ó|eron)|decidi(ó|eron)",
    ),
    words_before_verbs=split_words(
        "se yo él ella ellos ellas ha han había habían le les me nos fue fueron puede pueden"
        " debe deben"
    ),
    words_after_verbs=split_words("el la los las un una unos unas su sus"),
    verbs=split_words(
        "abre abren cierra incluye incluyen permite permiten ofrece ofrecen sigue siguen"
        " llega llegan empieza comienza existe contiene requiere produce viene crece aumenta"
        " recibe prevé hizo tuvo puso"
    ),
    suffix_pattern=re.compile(
        r"(?P<verb>(?<=\w{3})(?:ó|aron|eron|aban|aba|ará|erá|irá|arán|erán|irán|mente|iendo|arse"
        r"|erse|irse|izar))$"
    ),
)
