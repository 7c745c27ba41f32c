import pytest

import spacy_summ
from spacy_summ import SummarizerError
from spacy_summ.config import find_config
from support.frameworks import ANSWER, EXPECTED_RESULTS, PASSAGES, QUESTION, Haystack, count_bytes


@pytest.fixture
def framework():
    return Haystack()


def test_telemetry_is_off(framework):
    from haystack.telemetry._telemetry import telemetry

    assert telemetry is None


def test_score_is_kept_and_document_without_content_passes_unchanged(framework):
    items = framework.make_items([None, PASSAGES[0]], [0.9, 0.5])
    image, shortened = framework.compress(framework.adapter_class(words=7), items, QUESTION)
    assert image == items[0]
    assert (shortened.content, shortened.score) == (ANSWER, 0.5)


@pytest.mark.parametrize("length", ["bytes", count_bytes])
def test_yaml_round_trip_keeps_settings(framework, length):
    original = framework.adapter_class(
        limit=35, length=length, lang="en", config=find_config("default"), use_scores=False
    )
    pipeline = framework.make_pipeline(original)
    allowed_modules = [framework.module_name, count_bytes.__module__]
    restored = pipeline.loads(pipeline.dumps(), allowed_modules=allowed_modules)
    assert restored.get_component("compressor").settings == original.settings
    assert framework.run_pipeline(restored, QUESTION) == EXPECTED_RESULTS


def test_loading_callable_needs_allowed_module(framework):
    from haystack.core.errors import DeserializationError

    data = framework.adapter_class(limit=35, length=count_bytes).to_dict()
    with pytest.raises(DeserializationError, match="allowlist"):
        framework.adapter_class.from_dict(data)


def test_to_dict_rejects_lambda_and_pipeline_object(framework):
    from haystack.core.errors import SerializationError

    with pytest.raises(SerializationError, match="lambda"):
        framework.adapter_class(limit=35, length=lambda text: len(text)).to_dict()
    with pytest.raises(SummarizerError, match="config is a pipeline object"):
        framework.adapter_class(config=spacy_summ.load("lexrank")).to_dict()
