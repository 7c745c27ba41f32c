"""Slow reference implementations of the shared computations, built on other libraries."""

import networkx
import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer

from support import get_saliences, make_pipeline
from support.texts import join_word_lists


def compute_saliences(factory, sentences, **config):
    return get_saliences(make_pipeline((factory, config))(join_word_lists(sentences)))


def approx_rescaled(values, tolerance=1e-5):
    values = np.asarray(values, float)
    return pytest.approx(((values - values.min()) / np.ptp(values)).tolist(), abs=tolerance)


def count_terms(sentences):
    return CountVectorizer(analyzer=list).fit_transform(sentences).toarray()


def compute_unit_vectors(sentences):
    return TfidfVectorizer(analyzer=list).fit_transform(sentences).toarray()


def compute_cosines(sentences):
    vectors = compute_unit_vectors(sentences)
    return vectors @ vectors.T * (1 - np.eye(len(sentences)))


def compute_pagerank(weights, damping=0.85):
    graph = networkx.from_numpy_array(weights)
    return list(networkx.pagerank(graph, damping, tol=1e-12, max_iter=5000).values())


def select_greedily(selection_size, sentence_count, compute_gain):
    selected = []
    for _ in range(selection_size):
        remaining = [i for i in range(sentence_count) if i not in selected]
        selected.append(
            max(remaining, key=lambda i: np.round(compute_gain(selected, i), 10).tolist())
        )
    return selected
