"""A document compressor for LangChain."""

from collections.abc import Sequence
from typing import Any

from ..errors import require_extra
from .compression import CompressionSettings, Passage, compress_passages

with require_extra("langchain", "the LangChain adapter"):
    from langchain_core.callbacks import Callbacks
    from langchain_core.documents import BaseDocumentCompressor, Document


class SummaryCompressor(CompressionSettings, BaseDocumentCompressor):
    """Cuts documents to the sentences that answer the query. See `CompressionSettings`."""

    #: The metadata key of a score where higher is better. The default is that of LangChain's
    #: rerankers; "score" is a distance in some vector stores.
    score_key: str = "relevance_score"

    def compress_documents(
        self, documents: Sequence[Document], query: str | None, callbacks: Callbacks = None
    ) -> list[Document]:
        """Return shortened copies of the `documents` that have a selected sentence."""
        passages = [
            Passage(document, document.page_content, document.metadata.get(self.score_key))
            for document in documents
        ]
        return compress_passages(passages, query, self, _copy_document)


def _copy_document(document: Document, text: str, metadata: dict[str, Any]) -> Document:
    return document.model_copy(
        update={"page_content": text, "metadata": document.metadata | metadata}
    )
