"""The undocumented spaCy function that stored term hashes depend on."""

import pytest
from spacy.strings import StringStore

from spacy_summ.text.hashing import hash_string


def test_hash_value_is_stable():
    assert hash_string("coffee") == 3197928453018144401


@pytest.mark.parametrize("text", ["harbour", "Brücke", "图书馆"])
def test_hash_matches_string_store(text):
    assert hash_string(text) == StringStore().add(text)
