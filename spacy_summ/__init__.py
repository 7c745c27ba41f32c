"""Extractive summaries and keyphrases as spaCy components."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .api import extract_keyphrases, summarize, summarize_many
    from .config import load
    from .errors import SummarizerError
    from .io.reader import read
    from .metrics.rouge import rouge
    from .models.summarizer.explain import explain
    from .pipeline.factories.decorators import scorer, selector
    from .pipeline.keyphrases import Keyphrases
    from .pipeline.registry import lengths, similarities
    from .pipeline.summary import Summary, render
    from .text.combine import combine

__all__ = [
    "Keyphrases",
    "SummarizerError",
    "Summary",
    "combine",
    "explain",
    "extract_keyphrases",
    "lengths",
    "load",
    "read",
    "render",
    "rouge",
    "scorer",
    "selector",
    "similarities",
    "summarize",
    "summarize_many",
]

# spaCy imports this package for its entry points, also in programs that never summarize.
_MODULES = {
    "Keyphrases": ".pipeline.keyphrases",
    "SummarizerError": ".errors",
    "Summary": ".pipeline.summary",
    "combine": ".text.combine",
    "explain": ".models.summarizer.explain",
    "extract_keyphrases": ".api",
    "lengths": ".pipeline.registry",
    "load": ".config",
    "read": ".io.reader",
    "render": ".pipeline.summary",
    "rouge": ".metrics.rouge",
    "scorer": ".pipeline.factories.decorators",
    "selector": ".pipeline.factories.decorators",
    "similarities": ".pipeline.registry",
    "summarize": ".api",
    "summarize_many": ".api",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = value = getattr(import_module(_MODULES[name], __name__), name)
    return value


def __dir__() -> list[str]:
    return __all__
