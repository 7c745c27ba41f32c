"""The registered neural similarity and rewriter, with their settings and defaults."""

from functools import partial
from typing import TYPE_CHECKING, Any

from spacy.language import Language

from ...algorithms.similarity import Similarity, VectorCosine
from ...pipeline.factories.decorators import component
from ...pipeline.registry import similarities
from ...validation import Count

if TYPE_CHECKING:
    from ...pipeline.sentence_batch import SentenceBatch


@similarities.register("embeddings")
def make_embedding_similarity(
    batch: SentenceBatch, *, model: str = "sentence-transformers/all-MiniLM-L6-v2"
) -> Similarity:
    from .embeddings import get_sentence_embeddings
    from .pretrained import embed_texts

    embed_queries = partial(embed_texts, model, as_query=True)
    vectors = get_sentence_embeddings(batch, model)
    return VectorCosine(vectors, batch.sentences.doc_segments, embed_queries)


@component("abstractive_rewriter", assigns=["doc._.abstract"], requires=["doc._.summary"])
def make_abstractive_rewriter(
    nlp: Language,
    name: str,
    *,
    model: str = "facebook/bart-large-cnn",
    prefix: str | None = None,
    max_tokens: Count = 180,
    beams: Count = 4,
) -> Any:
    from .rewriter import GenerationSettings, Rewriter

    return Rewriter(nlp, name, GenerationSettings(model, prefix, max_tokens, beams))
