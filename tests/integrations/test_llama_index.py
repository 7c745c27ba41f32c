import pytest

import spacy_summ
from spacy_summ import SummarizerError
from spacy_summ.config import find_config
from support.frameworks import ANSWER, EXPECTED_RESULTS, PASSAGES, QUESTION, LlamaIndex, count_bytes


@pytest.fixture
def framework():
    return LlamaIndex()


def test_offsets_are_hidden_from_model_and_embedder(framework):
    response = framework.make_pipeline(framework.adapter_class(words=7)).query(QUESTION)
    assert f"page: 0\n\n{ANSWER}" in response.response
    assert "summary_offsets" not in response.response
    assert response.source_nodes[0].get_content("embed") == f"page: 0\n\n{ANSWER}"


def test_score_and_node_type_are_kept_and_media_passes_unchanged(framework):
    from llama_index.core.schema import Document, ImageNode, MediaResource, Node, NodeWithScore

    document = Document(text=PASSAGES[0])
    nodes = [
        ImageNode(image="AAAA"),
        document,
        Node(audio_resource=MediaResource(data=b"0")),
        Node(),
    ]
    items = [NodeWithScore(node=node, score=0.5) for node in nodes]
    image, shortened, audio = framework.compress(framework.adapter_class(words=7), items, QUESTION)
    assert [image, audio] == [items[0], items[2]]
    assert (type(shortened.node), shortened.node.text, shortened.score) == (Document, ANSWER, 0.5)
    assert document.text == PASSAGES[0]


def test_dict_round_trip_keeps_callable(framework):
    data = framework.adapter_class(limit=35, length=count_bytes).to_dict()
    pipeline = framework.make_pipeline(framework.adapter_class.from_dict(data))
    assert framework.run_pipeline(pipeline, QUESTION) == EXPECTED_RESULTS


def test_json_round_trip_keeps_settings(framework):
    original = framework.adapter_class(
        limit=35, length="bytes", lang="en", config=find_config("default"), use_scores=False
    )
    restored = framework.adapter_class.from_json(original.to_json())
    assert restored.to_dict() == original.to_dict()
    assert framework.run_pipeline(framework.make_pipeline(restored), QUESTION) == EXPECTED_RESULTS


def test_json_rejects_callable_and_pipeline_object(framework):
    with pytest.raises(SummarizerError, match="length is a callable"):
        framework.adapter_class(limit=35, length=count_bytes).to_json()
    with pytest.raises(SummarizerError, match="config is a pipeline object"):
        framework.adapter_class(config=spacy_summ.load("lexrank")).to_json()
