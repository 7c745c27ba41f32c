"""From a language tag to spaCy's code for it."""

import re
from contextlib import suppress
from functools import cache, lru_cache

from spacy import util

from ..errors import SummarizerError

#: As a `lang`, it asks for detection.
AUTO = "auto"
_TAG = re.compile(r"([a-z]{2,3})(?:[-_][a-z0-9]{1,8})*")
# Macrolanguages and close standards that spaCy knows under another code.
_SUBSTITUTES = {"no": "nb", "nor": "nb", "cmn": "zh", "ku": "kmr", "bs": "hr", "fil": "tl"}


@lru_cache(maxsize=1024)
def normalize_language(tag: str) -> str:
    """Return spaCy's code for a tag such as "de", "pt-BR", "en_US" or "eng"."""
    if match := _TAG.fullmatch(str(tag).strip().lower()):
        with suppress(ImportError):
            return str(util.get_lang_class(_SUBSTITUTES.get(match[1], match[1])).lang)
    if isinstance(tag, str) and tag in util.registry.languages:
        return tag
    raise SummarizerError(
        f"spaCy has no language {tag!r}; use a code such as en, de or zh, or xx for any other"
    )


@cache
def get_supported_code(code: str) -> str:
    """Return spaCy's code for a detected language, which is "xx" for one that it lacks."""
    try:
        return normalize_language(code)
    except SummarizerError:
        return "xx"
