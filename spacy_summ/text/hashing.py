"""The only import of `hash_string`, which spaCy does not document.

Unlike `StringStore.add`, it does not store the string. Stored IDF tables and weights depend on
its values, which tests/text/test_hashing.py checks.
"""

from spacy.strings import hash_string  # type: ignore[attr-defined]

__all__ = ["hash_string"]
