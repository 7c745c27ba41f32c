"""Adapters for other libraries. The `rank_with_*` functions return sentences in rank order."""

import os
from functools import cache
from importlib import import_module

from spacy.lang.nb.stop_words import STOP_WORDS as NORWEGIAN_STOP_WORDS

from spacy_summ.text.lang import shared

SUMY_SUMMARIZERS = {
    "lexrank": "lex_rank.LexRankSummarizer",
    "lsa": "lsa.LsaSummarizer",
    "klsum": "kl.KLSummarizer",
    "textrank": "text_rank.TextRankSummarizer",
    "edmundson": "edmundson.EdmundsonSummarizer",
    "luhn": "luhn.LuhnSummarizer",
    "sumbasic": "sum_basic.SumBasicSummarizer",
}
# Korean is left out: sumy needs Java and a GPL package for it.
SUMY_LANGUAGES = {
    "en": "english",
    "de": "german",
    "nb": "norwegian",
    "zh": "chinese",
    "ja": "japanese",
}


@cache
def _load_sumy(method: str, lang: str) -> tuple:
    from sumy.nlp.stemmers import Stemmer
    from sumy.nlp.tokenizers import Tokenizer
    from sumy.utils import get_stop_words

    module, name = SUMY_SUMMARIZERS[method].split(".")
    language = SUMY_LANGUAGES[lang]
    summarizer = getattr(import_module(f"sumy.summarizers.{module}"), name)(Stemmer(language))
    # Sumy has no Norwegian stop words.
    summarizer.stop_words = NORWEGIAN_STOP_WORDS if lang == "nb" else get_stop_words(language)
    if method == "edmundson":  # it has no default word lists
        summarizer.null_words = summarizer.stop_words
        summarizer.bonus_words, summarizer.stigma_words = shared.BONUS_WORDS, shared.STIGMA_WORDS
    return summarizer, Tokenizer(language)


def rank_with_sumy(method: str, text: str, lang: str = "en") -> list[str]:
    from sumy.parsers.plaintext import PlaintextParser

    summarizer, tokenizer = _load_sumy(method, lang)
    ranking = []
    # Sumy passes its sentences, in rank order, to a callable given in place of a count.
    summarizer(
        PlaintextParser.from_string(text, tokenizer).document,
        lambda scored: ranking.extend(str(item.sentence) for item in scored) or [],
    )
    return ranking


def rank_with_summa(text: str, lang: str = "en") -> list[str]:
    from summa.summarizer import summarize

    scored = summarize(text, ratio=1.0, language=SUMY_LANGUAGES[lang], scores=True)
    return [sentence for sentence, _ in sorted(scored, key=lambda pair: -pair[1])]


@cache
def load_pytextrank_pipeline(factory: str = "textrank"):
    import pytextrank  # noqa: F401 (registers the factories)
    import spacy

    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe(factory)
    return nlp


def rank_with_pytextrank(doc) -> list[str]:
    scored = doc._.textrank.calc_sent_dist(limit_phrases=15)
    return [
        doc[sentence.start : sentence.end].text
        for sentence in sorted(scored, key=lambda sentence: sentence.distance)
    ]


def summarize_with_lede(text: str, chars: int, query: str | None = None) -> str:
    import lede

    return str(lede.summarize(text, chars, hints=query.split() if query else None))


@cache
def _load_yake(lang: str):
    import yake

    return yake.KeywordExtractor(lan=lang, top=10)


def extract_yake_phrases(text: str, lang: str = "en") -> list[str]:
    return [phrase for phrase, _ in _load_yake(lang).extract_keywords(text)]


@cache
def _load_headroom():
    os.environ["HEADROOM_TELEMETRY"] = "off"
    from headroom._core import TextCrusher

    return TextCrusher()


def compress_with_headroom(text: str, query: str, ratio: float) -> str:
    return _load_headroom().compress(text, query, ratio).compressed


@cache
def _load_cross_encoder():
    from sentence_transformers import CrossEncoder

    return CrossEncoder("cross-encoder/ms-marco-MiniLM-L6-v2", device="cpu")


def rank_with_cross_encoder(sentences: list[str], query: str) -> list[str]:
    # Small batches need less padding, which is faster on a CPU.
    ranking = _load_cross_encoder().rank(query, sentences, batch_size=8)
    return [sentences[item["corpus_id"]] for item in ranking]
