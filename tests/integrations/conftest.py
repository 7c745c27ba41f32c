import socket

import pytest

from spacy_summ.integrations import compression
from support.frameworks import Haystack, LangChain, LlamaIndex


@pytest.fixture(params=[LangChain, LlamaIndex, Haystack])
def framework(request):
    return request.param()


@pytest.fixture(autouse=True)
def forbid_network(monkeypatch):
    """Fail a test that resolves a host name, also if a framework catches the error."""
    hosts = []

    def reject_host(host, *args, **kwargs):
        hosts.append(host)
        raise OSError(f"tests must not resolve {host}")

    monkeypatch.setattr(socket, "getaddrinfo", reject_host)
    yield
    assert hosts == []


@pytest.fixture
def source_scores(monkeypatch):
    """The `source_scores` of each summarization that an adapter runs."""
    summarize, recorded_scores = compression.summarize_with_options, []

    def record_scores(texts, options, **kwargs):
        recorded_scores.append(options.source_scores)
        return summarize(texts, options, **kwargs)

    monkeypatch.setattr(compression, "summarize_with_options", record_scores)
    return recorded_scores
