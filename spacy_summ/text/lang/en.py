"""English."""

import re

from .base import LanguageData, compile_cues, split_words


def _add_s_forms(text: str) -> frozenset[str]:
    """Return each word of `text` and its -s form. `suffix_pattern` matches the participles."""
    words = split_words(text)
    stems = (re.sub(r"(s|sh|ch|x|o)$", r"\1e", word) for word in words)
    return words | {re.sub(r"(?<=[^aeiou])y$", "ie", stem) + "s" for stem in stems}


DATA = LanguageData(
    non_final_abbreviations=split_words(
        "ms mt rev gen gov lt col sgt capt cmdr adm maj hon pres supt v incl excl esp"
    ),
    abbreviations=split_words(
        "jan feb mar apr jun jul aug sep sept oct nov dec dept univ govt assn bros ave blvd rd"
        " est avg misc resp sen rep para ft lb lbs oz hr hrs yr yrs sq supp cir"
        " civ crim proc evid cong sess admin"
    ),
    anaphoric_words=split_words(
        "he she they it that his her their its however but and so also thus hence therefore"
        " moreover furthermore nevertheless nonetheless consequently instead then yet or nor"
        " meanwhile likewise similarly besides conversely otherwise again accordingly secondly"
        " thirdly lastly another additionally alternatively"
    ),
    demonstratives=split_words("this these those such"),
    self_reference_nouns=split_words(
        "paper article study work report document book chapter volume guide manual thesis essay"
        " survey review note memo letter message email post page agreement contract policy terms"
        " notice rule proposal plan presentation talk meeting tutorial course research project"
        " proposed year month week weekend morning afternoon evening season quarter"
    ),
    transition_words=split_words(
        "result addition contrast comparison example instance hand words case particular turn"
        " first second third fourth next finally still indeed specifically similarly"
    ),
    object_pronouns=split_words("it them this so"),
    additive_words=split_words("also another additional too however therefore latter former"),
    pointer_words=split_words("see refer cf click visit here"),
    fillers=split_words(
        "um umm uh uhm er erm hm hmm mm mhm huh ah oh yeah yep yes nope ok okay alright right sure"
        " like know mean think guess kind sort actually basically good great cool fine nice sounds"
        " thanks thank sorry hello hi hey bye goodbye morning guys folks hear mute muted wait let"
        " gon na got"
    ),
    author_pronouns=split_words("we our"),
    copulas=split_words("is are"),
    neutral_words=split_words(
        "the a an is are was were be been has have had and also on in at as after"
    ),
    negations=split_words(
        "not n't no never none nobody nothing nowhere neither nor without cannot non hardly"
        " barely scarcely rarely seldom unlikely untrue false falsely wrongly deny denies denied"
        " refute refutes refuted doubt doubts doubted"
    ),
    agent_marker="by",
    is_head_last=True,
    has_plural_like_verbs=True,
    weekday_forms=tuple(f"{day}days" for day in split_words("mon tues wednes thurs fri satur sun")),
    phrase_connectors=split_words("of 's"),
    verbs=_add_s_forms(
        "accept accommodate accompany accomplish achieve acknowledge acquire adapt add adjust"
        " admit adopt advise affect agree allow alter analyse analyze announce appear apply"
        " appreciate approve argue arise arrive ask assess assign assist assume attain attend"
        " attract avoid begin behave believe belong bring build buy calculate carry cause"
        " characterize choose clarify classify collect combine come compare compete comprise"
        " compute conclude confirm connect consider consist constitute construct contain continue"
        " contribute converge convert create decide declare define deliver demonstrate deny depend"
        " derive describe deserve destroy detect determine develop die differ discover discuss"
        " distinguish eat eliminate emerge emphasize employ enable encourage enhance enjoy ensure"
        " enter establish evaluate evolve examine exceed exhibit exist expand expect explain"
        " exploit explore extend facilitate fail feel find follow forget formulate gather"
        " generalize generate give grow happen hear help hold identify ignore illustrate implement"
        " imply impose improve include incorporate indicate inform insist integrate intend"
        " interact interpret introduce investigate invite involve join keep kill know learn leave"
        " let lose maintain make manage maximize mean meet minimize modify observe obtain occur"
        " offer operate optimize outline outperform overcome participate perform permit possess"
        " predict prefer prepare present preserve prevent proceed produce promote propose protect"
        " prove provide publish pursue raise reach realize receive recognize recommend reduce"
        " refer reflect refuse relate rely remain remember remove replace represent require"
        " resolve respond retain retrieve reveal satisfy save say seek select sell send serve show"
        " simplify simulate sit solve speak specify spend succeed suffer suggest summarize suppose"
        " survive take teach tell tend think treat try understand use utilize validate vary verify"
        " want warn wear write yield"
    )
    | split_words(
        "said told took taken gave given came went gone going goes got gets getting found shown"
        " known knew saw seen sees began begun brought bought thought held kept left led lost met"
        " paid ran sent sold spent spoke stood won wrote written built chose chosen drew drawn"
        " fell felt grew grown heard meant rose threw used based proposed presented described"
        " called named according including following concerning involving having making taking"
        " saying trying looking providing allowing showing giving coming containing consisting"
        " requiring like unlike near despite inside outside away ago later earlier soon far"
        " instead today yesterday tomorrow tonight alongside toward towards able unable due likely"
        " worth ahead apart aside"
        " am is are was were has have had do does did can could may might must should will would"
        " call move name became become becomes seem seems made puts"
        " opens reopens closes starts wins rises grows slows warms cools widens deepens worsens"
        " weakens strengthens threatens urges vows admits resigns retires quits sues unveils"
        " launches expires collapses shrinks soars emits absorbs lowers boosts hires owns pays"
        " earns spreads lasts happens recovers resumes succeeds"
    ),
    generic_modifiers=split_words(
        "new novel different various certain particular specific important significant main major"
        " good better best great possible available recent previous current existing simple"
        " typical additional numerous similar corresponding resulting appropriate suitable useful"
        " interesting relevant necessary usual entire overall actual considerable little lot lots"
        " second following respective underlying associated related given mr mrs ms dr dozen"
        " hundred thousand million billion trillion et al etc e.g i.e vs yes oh ok okay um uh hmm"
        " mm yeah maybe gon na gonna wanna"
    ),
    generic_nouns=_add_s_forms(
        "paper article author study result approach method problem way thing time year month week"
        " day hour minute number kind type case example fact term order use work people man men"
        " woman women person end point lot set figure fig table section chapter percent"
    ),
    adjectives=split_words(
        "large larger largest small smaller smallest high higher highest low lower lowest long"
        " longer short shorter big bigger biggest old older young early late easy hard fast faster"
        " slow strong weak wide broad deep free true false real clear common difficult efficient"
        " accurate robust complex linear nonlinear finite global local general special original"
        " final total single multiple bad poor rich greater latest sure ready aware present"
        " natural social normal central distinct independent huge nice excellent"
    ),
    words_before_verbs=split_words(
        "i we you he she it they who can could may might must shall should will would"
    ),
    words_after_verbs=split_words("the a an its their his our my your them him us whether how"),
    suffix_pattern=re.compile(
        r"(?:(?P<adverb>(?<!fami)(?<!supp)(?<!semb)(?<!anoma)(?<!opo)(?<!\bita)(?<!\bral)"
        r"(?<!\brep)(?<!\bju)(?<!\bal)(?<!\bear)(?<!f)ly)"
        r"|(?P<participle>(?<=\w\w[^e])ed)"
        r"|(?P<gerund>(?<=\w{3})ing)"
        r"|(?P<adjective>(?<=\w{3})(?:ous|ful|less|(?<!vari)able|ible|ical|ional|ular))"
        r"|(?P<plural>(?<=\w[^siu'c])s))$"
    ),
    answer_type_patterns=compile_cues(
        person="who|whom|whose",
        time="when|(what|which) (year|date|day|month|century|decade|time)",
        quantity="how (many|much|long|old|far|tall|high|big|large|often|fast|deep)"
        "|number of|percent(age)?",
        location="where|(what|which) (city|country|state|town|place)",
        overview=(
            "summar(y|i[sz]e)|overview|describe|plot|discuss(ed|ing|ions?)?|decided?|decisions?"
            "|(dis)?agreed?|think|thought|opinions?|talk(ed|ing)? about|say about"
        ),
    ),
)
