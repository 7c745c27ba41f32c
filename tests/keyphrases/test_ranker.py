"""The order of phrases from the unsupervised ranker."""

from itertools import pairwise

import networkx
import pytest

from spacy_summ import extract_keyphrases
from support.keyphrases import extract_phrase_texts
from support.texts import VOCABULARY, join_word_lists, make_word_lists


def test_frequency_outweighs_length_in_long_text():
    sentences = [f"It is the copper{n} garden{n} hammer{n}." for n in range(60)]
    sentences[10::8] = [f"The {word} is on the ferry." for word in VOCABULARY[:7]]
    assert "ferry" in extract_phrase_texts(" ".join(sentences), 3)


@pytest.mark.parametrize(
    ("lang", "text", "best"),
    [
        ("de", "Die neue Brücke ist offen. Viele nutzen die neue Brücke täglich.", "Brücke"),
        ("fr", "L'énergie solaire est ici. On parle de l'énergie solaire.", "énergie solaire"),
        ("ru", "Это солнечная энергия. Все о солнечной энергии.", "солнечная энергия"),
        ("zh", "人工智能很有用。我们研究人工智能的历史。他不懂人工智能。", "人工智能"),
    ],
)
def test_top_phrase_in_other_languages(lang, text, best):
    assert extract_phrase_texts(text, 1, lang=lang) == [best]


def test_phrase_in_several_sources_ranks_first():
    sources = ["A wind farm is near a salt marsh. So is the salt marsh.", "See the wind farm."]
    [best] = extract_keyphrases(sources, 1).to_json()
    assert [sources[m["source"]][m["start"] : m["end"]] for m in best["mentions"]] == [
        "wind farm"
    ] * 2


def test_textrank_matches_networkx():
    sentences = make_word_lists(3, 8)
    graph = networkx.Graph()
    for words in sentences:
        graph.add_edges_from((a, b) for a, b in pairwise(words) if a != b)
    ranks = networkx.pagerank(graph, tol=1e-10)
    top = sorted(ranks, key=ranks.get, reverse=True)[: -(-len(ranks) // 3)]
    keyphrases = extract_keyphrases(join_word_lists(sentences), config="textrank").to_json()
    sums = [sum(ranks[word] for word in phrase["text"].lower().split()) for phrase in keyphrases]
    assert {word for phrase in keyphrases for word in phrase["text"].lower().split()} <= set(top)
    assert [phrase["score"] for phrase in keyphrases] == pytest.approx(
        [total / sums[0] for total in sums], abs=1e-4
    )
