"""Catalan."""

from .base import LanguageData, split_words

DATA = LanguageData(phrase_connectors=split_words("de d' del"))
