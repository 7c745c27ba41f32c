"""The process-wide cache of pipelines that the package builds for itself."""

import gc
import threading
from collections.abc import Callable, Hashable

from spacy.language import Language

# A vocabulary only grows, so a pipeline is rebuilt after it has added this many strings.
_MAX_NEW_STRINGS = 100_000
_MAX_PIPELINES = 32

# Each pipeline with its string limit, from the least to the most recently used.
_entries: dict[Hashable, tuple[Language, int]] = {}
# Reentrant, because building one pipeline may need another.
_lock = threading.RLock()


def get_or_build_pipeline(key: Hashable, build: Callable[[], Language]) -> Language:
    """Return the pipeline cached under `key`. Call `build` if there is none or it is too large."""
    with _lock:
        nlp, max_strings = _entries.pop(key, (None, 0))
        if nlp and len(nlp.vocab.strings) > max_strings:
            # Components refer to their pipeline, so only the cycle collector frees it.
            nlp = None
            gc.collect()
        if nlp is None:
            nlp = build()
            max_strings = len(nlp.vocab.strings) + _MAX_NEW_STRINGS
        _entries[key] = nlp, max_strings
        if len(_entries) > _MAX_PIPELINES:
            del _entries[next(iter(_entries))]
    return nlp
