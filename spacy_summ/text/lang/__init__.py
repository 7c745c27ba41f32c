"""Word lists and special cases, in one module for each language.

To add a language, create a module named after its spaCy language code that assigns a
`LanguageData` to `DATA`. Word lists that apply to every language are in `shared`.
"""

import pkgutil
from functools import cache
from importlib import import_module

from .base import LanguageData

_MAX_CODE_LENGTH = 3  # ISO 639


def list_language_codes() -> list[str]:
    """Return the codes of the languages that have a module."""
    names = (module.name for module in pkgutil.iter_modules(__path__))
    return [name for name in names if len(name) <= _MAX_CODE_LENGTH]


@cache
def get_language_data(lang: str) -> LanguageData:
    """Return the data for the language code `lang`, or the defaults if it has no module."""
    if lang not in list_language_codes():
        return LanguageData()
    return import_module(f"{__name__}.{lang}").DATA
