"""French."""

import re

from .base import LanguageData, compile_cues, split_words

DATA = LanguageData(
    non_final_abbreviations=split_words("mme mlle mm st ste env p.ex c.-à-d"),
    abbreviations=split_words("bd janv févr oct nov déc"),
    anaphoric_words=split_words(
        "ils elle elles cela ceci celui celle ceux mais cependant toutefois donc ainsi et pourtant"
        " ensuite néanmoins"
    ),
    demonstratives=split_words("ce cet cette ces"),
    self_reference_nouns=split_words(
        "article document étude guide livre plan rapport travail contrat année semaine"
    ),
    transition_words=split_words("exemple plus outre ailleurs effet revanche conséquent enfin"),
    additive_words=split_words("aussi également"),
    pointer_words=split_words("voir voyez voici"),
    fillers=split_words("euh ben bah oui ouais voilà merci bonjour"),
    author_pronouns=split_words("nous"),
    copulas=split_words("est sont"),
    neutral_words=split_words("le la les l' un une est sont a ont été était et aussi en dans"),
    negations=split_words("ne n' pas non jamais aucun aucune rien ni sans guère rarement faux"),
    agent_marker="par",
    phrase_connectors=split_words("de d' du des"),
    answer_type_patterns=compile_cues(
        person="^qui|(par|à|de|avec) qui",
        time="quand|quel(le)? (année|date|jour|mois|siècle)",
        quantity="combien|quel âge|pourcentage",
        location="où|quel(le)? (ville|pays|lieu)",
        overview="résum(é|er?|ez)|décri(s|re|vez)|discuté|décidé",
    ),
    words_before_verbs=split_words(
        "je il elle on ils elles qui ne n' se s' ont a avait avaient été"
    ),
    words_after_verbs=split_words("le la les l' un une ses son sa leur leurs cette ces pas"),
    verbs=split_words(
        "ouvre ouvrent ferme prévoit permet propose comprend reste devient vient prend met"
        " doit faut veut vise indique explique affirme estime ajoute concerne existe contient"
        " commence ouvrir faire mettre prendre devenir obtenir"
    ),
    suffix_pattern=re.compile(
        r"(?P<verb>aient|èrent|(?<=\w{3})(?:eront|iront|erait|irait|iser|ifier)|(?<=\w{4})era"
        r"|ssent|(?<=[ae])mment|(?<=iv|al|ll)ement|(?<=iqu)ement)$"
    ),
)
