"""The registries of methods, similarities and length functions, and lookups in them."""

from collections.abc import Callable
from functools import partial
from typing import Any

import catalogue
from spacy.language import Language

from ..errors import SummarizerError
from ..validation import get_parameters, validate_settings
from .callable_unit import CALLABLE_UNIT_PREFIX, CallableUnit, LengthFunction

#: A registered name, or a dict with that under "name" and the similarity's settings.
SimilaritySetting = str | dict[str, Any]

#: Selection methods by factory name, which is how a Doc refers to the one that ran on it.
selectors = catalogue.create("spacy_summ", "selectors")

#: Scoring methods by factory name, by which a Doc is scored again for another query.
scorers = catalogue.create("spacy_summ", "scorers")

#: Functions from a `SentenceBatch` to a `Similarity`, for the `similarity` setting.
#: Add one with the decorator `@spacy_summ.similarities.register(name)`.
similarities = catalogue.create("spacy_summ", "similarities")

#: Functions from a text to its length in a custom unit, for the options `limit` and `length`.
#: Add one with the decorator `@spacy_summ.lengths.register(name)`.
lengths = catalogue.create("spacy_summ", "lengths", entry_points=True)
lengths.register("bytes", func=lambda text: len(text.encode()))


def get_selector_function(name: str) -> Callable[..., Any]:
    """Return the selection method of the factory `name`."""
    if not _is_registered(selectors, name):
        raise SummarizerError(f"this Doc's selector is {name!r}; import the code that defines it")
    return selectors.get(name)


def find_scorer_function(name: str) -> Callable[..., Any] | None:
    """Return the scoring method of the factory `name`, if it has one."""
    # The lookup of a name that always exists loads the entry points at most once.
    _is_registered(scorers, "lead_scorer")
    return scorers.get(name) if name in scorers else None


def get_similarity_function(setting: SimilaritySetting | None) -> Callable[..., Any]:
    """Return the function that `setting` names, with its settings validated and bound."""
    settings = dict(setting) if isinstance(setting, dict) else {"name": setting or "cosine"}
    name = str(settings.pop("name", None))
    if not _is_registered(similarities, name):
        names = ", ".join(similarities.get_all())
        raise SummarizerError(f"similarity is {setting!r}, but should name one of {names}")
    function = similarities.get(name)
    if settings:
        if unknown := settings.keys() - get_parameters(function):
            raise SummarizerError(f"the similarity {name} has no setting {min(unknown)!r}")
        validate_settings(name, settings, function)
    return partial(function, **settings)


def get_length_function(name: str) -> LengthFunction:
    """Return the length function that is registered as `name`, or that of a `CallableUnit`."""
    if isinstance(name, CallableUnit):
        return name.measure_text
    if name not in lengths:
        if name.startswith(CALLABLE_UNIT_PREFIX):
            raise SummarizerError(
                f"the budget is in {name}, and a callable length is not serialized with a Doc;"
                " pass a budget, as in doc._.summarize(limit=200, length=count_tokens)"
            )
        raise SummarizerError(
            f"no length function {name!r}; register one with"
            f' @spacy_summ.lengths.register("name"), or use {", ".join(lengths.get_all())}'
        )
    return lengths.get(name)


def _is_registered(registry: catalogue.Registry, name: str) -> bool:
    if name not in registry:
        # spaCy imports the entry points for its first pipeline. A stored Doc may be read before.
        Language()
    return name in registry
