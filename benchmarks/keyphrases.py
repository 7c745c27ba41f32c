"""Time keyphrase_ranker beside YAKE and pytextrank: one run, one core, CPU time.

python -m benchmarks.keyphrases NEWS.csv
"""

from pathlib import Path

import typer

import spacy_summ

from . import peers
from .inputs import read_articles
from .speed import Timer, load_uncached

ARTICLE_COUNT = 100


def main(news_path: Path, rounds: int = 3) -> None:
    articles = read_articles(news_path)
    warmup_texts, timed_texts = articles[:-ARTICLE_COUNT], articles[-ARTICLE_COUNT:]
    peer_nlp = peers.load_pytextrank_pipeline()
    parsed_docs = list(peer_nlp.pipe(timed_texts, disable=["textrank"]))
    peer_ranker = peer_nlp.get_pipe("textrank")
    text_timer, doc_timer = Timer(), Timer()
    for _ in range(rounds):
        text_timer.measure_each("YAKE", peers.extract_yake_phrases, timed_texts)
        nlp = load_uncached("keyphrases/default")
        list(nlp.pipe(warmup_texts))
        text_timer.measure_each(
            "spacy_summ",
            lambda text, nlp=nlp: spacy_summ.extract_keyphrases(text, config=nlp),
            timed_texts,
        )
        ranker = nlp.get_pipe("keyphrases")
        doc_timer.measure_each("pytextrank", lambda doc: peer_ranker(doc)._.phrases, parsed_docs)
        doc_timer.measure_each(
            "spacy_summ, one at a time",
            lambda doc, ranker=ranker: ranker(doc)._.keyphrases,
            parsed_docs,
        )
        doc_timer.measure(
            "spacy_summ, pipe",
            lambda ranker=ranker: [doc._.keyphrases for doc in ranker.pipe(parsed_docs)],
            ARTICLE_COUNT,
        )
    text_timer.print_report("From raw text", ["YAKE"])
    doc_timer.print_report("On parsed Docs", ["pytextrank"])


if __name__ == "__main__":
    typer.run(main)
