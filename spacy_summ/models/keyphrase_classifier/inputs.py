"""The classifier's inputs and labels, after Turney 2000, Witten et al. 1999 and Hulth 2003."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ...algorithms.arrays import Array, Bools, Floats, Hashes
from ...keyphrases.candidates import Candidates
from ...keyphrases.features import PhraseFeatures
from ...keyphrases.options import DEFAULT_OPTIONS, PhraseOptions
from ...keyphrases.ranker import score_phrases
from ...keyphrases.roles import read_pos_tags
from ...keyphrases.words import Words
from ...metrics.phrases import get_phrase_key
from ...text import lexicon as lx
from ...text.idf import CorpusIdf
from ...text.segmentation.sentences import Sentences, make_sentences
from ...text.tokens import has_flag
from ..weights import FeatureNames, stack_features

# A hash's salt tells its slots apart: five token positions, each with a stem and a word class.
_SLOT_SALTS = np.arange(1, 11, dtype=np.uint64) * np.uint64(0x9E3779B97F4A7C15)
_WORD_CLASS_FLAGS = lx.PLURAL | lx.GERUND | lx.PARTICIPLE | lx.ADJECTIVE | lx.CAPITAL


class PhraseInputs(NamedTuple):
    """A row for each candidate phrase."""

    features: Floats
    #: Hashes of the stems and word classes at its ends and around it.
    symbols: Hashes


def find_candidates(
    docs: Sequence[Doc],
    sentences: Sentences,
    use_tags: bool,
    options: PhraseOptions = DEFAULT_OPTIONS,
) -> Candidates:
    tags = read_pos_tags(docs, sentences.tokens)
    words = Words(sentences, tags if use_tags else np.zeros_like(tags), docs[0].lang_, options)
    return Candidates(words, words.is_phrase_word)


def make_inputs(candidates: Candidates, idf: CorpusIdf, names: FeatureNames) -> PhraseInputs:
    features = stack_features(_compute_features(candidates, idf), names["phrases"])
    return PhraseInputs(features, _compute_symbols(candidates))


def make_labels(doc: Doc, candidates: Candidates, references: Sequence[str]) -> Bools:
    """Return which candidate phrases have a mention that is one of `references`."""
    text, tokens, lang = doc.text, candidates.tokens, doc.lang_
    reference_keys = {get_phrase_key(phrase, lang) for phrase in references}
    starts, ends = tokens.starts[candidates.token_starts], tokens.ends[candidates.token_ends - 1]
    keys = (get_phrase_key(text[start:end], lang) for start, end in zip(starts, ends, strict=True))
    is_reference = np.array([key in reference_keys for key in keys], bool)
    return candidates.mention_segments.count(is_reference) > 0


@cache
def list_feature_names() -> FeatureNames:
    """Return the names of all features, by computing them for a Doc of one word."""
    docs = [Doc(Vocab(), ["word"])]
    candidates = find_candidates(docs, make_sentences(docs), use_tags=False)
    idf = CorpusIdf.fit([candidates.phrase_hashes])
    return {"phrases": list(_compute_features(candidates, idf))}


def _compute_symbols(candidates: Candidates) -> Hashes:
    words, tokens, mentions = candidates.words, candidates.tokens, candidates.mention_segments
    # Each phrase's first maximal mention, or else its first.
    mention = mentions.argmax(candidates.is_maximal.astype(float), np.ones(len(mentions.ids), bool))
    first, last = candidates.token_starts[mention], candidates.token_ends[mention] - 1
    is_boundary = np.append(words.has_boundary_before, True)
    before = np.where(is_boundary[candidates.first_words[mention]], -1, first - 1)
    after = np.where(is_boundary[candidates.last_words[mention] + 1], -1, last + 1)
    slots = first, last, before, after, np.maximum(last - 1, first)
    word_classes = words.tags + (tokens.flags & _WORD_CLASS_FLAGS).astype(np.uint64) * np.uint64(
        512
    )
    tables = [np.append(table, np.uint64(0)) for table in (tokens.get_field("stem"), word_classes)]
    return np.array([table[indices] for table in tables for indices in slots]).T + _SLOT_SALTS


def _compute_features(candidates: Candidates, idf: CorpusIdf) -> dict[str, Array]:
    phrase, words, tokens = PhraseFeatures(candidates), candidates.words, candidates.tokens
    docs, mentions, sentences = (
        candidates.doc_segments,
        candidates.mention_segments,
        words.sentences,
    )
    idf_offset = np.log(idf.document_count + 1)
    word_idf = idf.get_weights(words.word_hashes) - idf_offset
    ranker_scores = score_phrases(phrase)
    is_in_opening = sentences.source_segments.get_positions()[sentences.token_segments.ids] == 0
    first_words = candidates.take_first_mention(candidates.first_words)
    last_words = candidates.take_first_mention(candidates.last_words)
    summed_word_idf = candidates.take_first_mention(candidates.sum_over_words(word_idf))
    previous_flags = tokens.previous_flags[candidates.token_starts]
    next_flags = tokens.next_flags[candidates.token_ends - 1]
    return {
        "mention count": np.log(phrase.mention_count + 0.3),
        "maximal count": np.log(phrase.maximal_count + 0.3),
        "unnested count": np.log(phrase.unnested_count + 0.3),
        "source count": np.log(phrase.source_count),
        **{f"part count is {count}": phrase.part_count == count for count in range(1, 5)},
        "name fraction": phrase.name_fraction,
        "acronym fraction": phrase.acronym_fraction,
        "compound fraction": phrase.compound_fraction,
        "has generic head": phrase.has_generic_head,
        "has connector": phrase.has_connector,
        "word count": phrase.word_count / 3,
        "mean word frequency": phrase.mean_log_frequency,
        "letter count": np.log(phrase.letter_count / 15),
        "first position": np.log(phrase.first_position + 10) - 4,
        "relative first position": phrase.first_position / phrase.doc_word_count,
        "document length": np.log(phrase.doc_word_count / 150),
        "in first sentence": mentions.count(is_in_opening[candidates.token_starts]) > 0,
        "ranker score": np.sqrt(docs.normalize_by_max(ranker_scores)),
        "ranker rank": np.log(docs.rank_descending(ranker_scores) + 3) - 3,
        "phrase idf": (idf.get_weights(candidates.phrase_hashes) - idf_offset) / 2,
        "mean word idf": summed_word_idf / phrase.word_count / 2,
        "first word frequency": np.log(words.frequencies[first_words]),
        "last word frequency": np.log(words.frequencies[last_words]),
        "document phrase count": np.log(docs.count(phrase.maximal_count > 0)[docs.ids] + 1) - 3,
        "before punctuation": mentions.mean(has_flag(next_flags, lx.PUNCT)),
        "before connector": mentions.mean(has_flag(next_flags, lx.PHRASE_CONNECTOR)),
        "after connector": mentions.mean(has_flag(previous_flags, lx.PHRASE_CONNECTOR)),
        "after determiner": mentions.mean(has_flag(previous_flags, lx.AFTER_VERB)),
        "first word idf": word_idf[first_words] / 2,
        "last word idf": word_idf[last_words] / 2,
    }
