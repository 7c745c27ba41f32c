"""Portuguese."""

import re

from .base import LanguageData, compile_cues, split_words

DATA = LanguageData(
    non_final_abbreviations=split_words("sr sra dra eng exmo exma aprox"),
    abbreviations=split_words("pág cap av"),
    negations=split_words("não nunca jamais nenhum nenhuma nada ninguém nem sem"),
    phrase_connectors=split_words("de do da dos das"),
    answer_type_patterns=compile_cues(
        person="quem",
        time="quando|que (ano|data|dia|mês|século)",
        quantity="quant[oa]s?|porcentagem",
        location="a?onde",
    ),
    words_before_verbs=split_words(
        "se eu ele ela eles elas não foi foram pode podem deve devem vai vão"
    ),
    words_after_verbs=split_words("o os um uma seu sua seus suas"),
    verbs=split_words(
        "abre fecha inclui permite oferece segue chega começa existe contém recebe cresce"
        " aumenta prevê disse fez teve"
    ),
    weekday_forms=(
        "segundas-feiras",
        "terças-feiras",
        "quartas-feiras",
        "quintas-feiras",
        "sextas-feiras",
        "sábados",
        "domingos",
    ),
    suffix_pattern=re.compile(
        r"(?P<verb>(?<=\w{3})(?:ou|iu|aram|eram|iram|avam|ará|erá|irá|arão|erão|irão|mente|izar)"
        r"|(?<=\w{2})[ae]m(?<!gem)(?<!homem)(?<!ordem)(?<!item)(?<!jovem)(?<!trem)(?<!nuvem))$"
    ),
)
