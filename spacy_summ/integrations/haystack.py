"""A pipeline component for Haystack."""

import asyncio
from dataclasses import replace
from typing import Any, Self

from ..errors import require_extra
from .compression import CompressionSettings, Passage, compress_passages

with require_extra("haystack", "the Haystack adapter"):
    from haystack import Document, component, default_from_dict, default_to_dict
    from haystack.utils import deserialize_callable, serialize_callable


@component
class SummaryCompressor:
    """Cuts documents to the sentences that answer the query. See `CompressionSettings`."""

    def __init__(self, **settings: Any) -> None:
        self.settings = CompressionSettings(**settings)

    @component.output_types(documents=list[Document])
    def run(self, query: str | None, documents: list[Document]) -> dict[str, list[Document]]:
        """Return shortened copies of the `documents` that have a selected sentence."""
        passages = [Passage(document, document.content, document.score) for document in documents]
        return {"documents": compress_passages(passages, query, self.settings, _copy_document)}

    @component.output_types(documents=list[Document])
    async def run_async(
        self, query: str | None, documents: list[Document]
    ) -> dict[str, list[Document]]:
        """As `run`, in a worker thread."""
        return await asyncio.to_thread(self.run, query, documents)

    def to_dict(self) -> dict[str, Any]:
        """Return the settings as plain data, with a callable `length` as its import path."""
        self.settings._check_config_is_serializable()
        settings = dict(self.settings)
        if callable(settings["length"]):
            # In a dict, because a registered name can also contain periods.
            settings["length"] = {"callable": serialize_callable(settings["length"])}
        return default_to_dict(self, **settings)

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        """Return the component that `to_dict` serialized as `data`."""
        settings = dict(data.get("init_parameters", {}))
        match settings.get("length"):
            case {"callable": str(import_path)}:
                settings["length"] = deserialize_callable(import_path)
        return default_from_dict(cls, data | {"init_parameters": settings})


def _copy_document(document: Document, text: str, metadata: dict[str, Any]) -> Document:
    return replace(document, content=text, meta=document.meta | metadata)
