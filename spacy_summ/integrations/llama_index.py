"""A node postprocessor for LlamaIndex."""

from typing import Any

from pydantic import BaseModel

from ..errors import SummarizerError, require_extra
from .compression import CompressionSettings, Passage, compress_passages

with require_extra("llama-index", "the LlamaIndex adapter"):
    from llama_index.core.postprocessor.types import BaseNodePostprocessor
    from llama_index.core.schema import (
        BaseNode,
        ImageNode,
        MetadataMode,
        NodeWithScore,
        QueryBundle,
    )

_MEDIA_FIELDS = ("image_resource", "audio_resource", "video_resource")


class SummaryPostprocessor(CompressionSettings, BaseNodePostprocessor):
    """Cuts nodes to the sentences that answer the query. See `CompressionSettings`."""

    @classmethod
    def class_name(cls) -> str:
        return "SummaryPostprocessor"

    def _postprocess_nodes(
        self, nodes: list[NodeWithScore], query_bundle: QueryBundle | None = None
    ) -> list[NodeWithScore]:
        passages = [Passage(item, _get_text(item.node), item.score) for item in nodes]
        query = query_bundle.query_str if query_bundle else None
        return compress_passages(passages, query, self, _copy_node)

    def to_json(self, **kwargs: Any) -> str:
        """Return the settings as JSON. Raise SummarizerError for one that has no JSON form."""
        self._check_config_is_serializable()
        # An import path is not written instead, because loading it would let JSON run any code.
        if callable(self.length):
            raise SummarizerError(
                "length is a callable, which JSON cannot store; register it with"
                ' @spacy_summ.lengths.register("name") and pass length="name"'
            )
        return super().to_json(**kwargs)

    def __getstate__(self) -> dict[str, Any]:
        # LlamaIndex's method deletes an unpicklable `length`, also from this instance.
        fields = {name: value for name, value in self if name != "callback_manager"}
        return BaseModel.__getstate__(self) | {"__dict__": fields}


def _get_text(node: BaseNode) -> str | None:
    text = node.get_content(MetadataMode.NONE)
    has_media = isinstance(node, ImageNode) or any(getattr(node, f, None) for f in _MEDIA_FIELDS)
    return None if has_media and not text.strip() else text


def _copy_node(item: NodeWithScore, text: str, metadata: dict[str, Any]) -> NodeWithScore:
    update: dict[str, Any] = {"metadata": item.node.metadata | metadata}
    for name in ("excluded_llm_metadata_keys", "excluded_embed_metadata_keys"):
        update[name] = list(dict.fromkeys([*getattr(item.node, name), *metadata]))
    node = item.node.model_copy(update=update)
    node.set_content(text)
    return NodeWithScore(node=node, score=item.score)
