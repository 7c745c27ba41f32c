"""Decorators that register a function as a spaCy factory with strictly validated settings."""

import inspect
from collections.abc import Callable, Sequence
from functools import wraps
from typing import TYPE_CHECKING, Any

from spacy.language import Language

from ...validation import Weight, get_parameters, validate_settings
from ..registry import scorers, selectors

if TYPE_CHECKING:
    from ..doc_state import SelectorConfig

type Function = Callable[..., Any]

ROUGE_WEIGHTS: dict[str, float | None] = {"rouge1_f": None, "rouge2_f": 0.0, "rougeLsum_f": None}
_SUMMARY_ATTRIBUTES = ["doc._.summary", "doc.sents", "token.is_sent_start"]
SCORER_ATTRIBUTES = ["span._.salience", "span._.saliences", *_SUMMARY_ATTRIBUTES]
SELECTOR_ATTRIBUTES = ["span._.summary_rank", *_SUMMARY_ATTRIBUTES]


def scorer[F: Function](factory: str, *, handles_query: bool = False) -> Callable[[F], F]:
    """Register a function `(batch, *, settings...) -> scores` as a scorer component.

    The function takes a `SentenceBatch` and returns one number for each of its sentences; -inf
    rules a sentence out. Its keyword-only parameters, with their annotations and defaults, become
    the component's settings, beside `weight` and `terms`.

    Args:
        factory: The name for `nlp.add_pipe` and for configs.
        handles_query: The function uses the query and the title itself. Otherwise its scores
            are biased toward them.
    """

    def register(method: F) -> F:
        # The settings of other code may be private or unserializable, so no Doc stores them.
        is_builtin = getattr(method, "__module__", "").startswith("spacy_summ.")
        if is_builtin:
            scorers.register(factory, func=method)

        def build(
            nlp: Language,
            name: str,
            *,
            weight: Weight = 1.0,
            terms: dict[str, Any] | None = None,
            **settings: Any,
        ) -> Any:
            from ..components.scorer import SentenceScorer

            return SentenceScorer(
                nlp,
                name,
                method,
                settings,
                weight=weight,
                terms=terms,
                handles_query=handles_query,
                stored_factory=factory if is_builtin else None,
            )

        Language.factory(factory, assigns=SCORER_ATTRIBUTES, default_score_weights=ROUGE_WEIGHTS)(
            _make_validated_factory(factory, build, [build, method])
        )
        return method

    return register


def selector[F: Function](factory: str, *, needs_scorer: bool) -> Callable[[F], F]:
    """Register a function `(batch, salience, *, settings...) -> gain function` as a selector.

    The function takes a `SentenceBatch` and an array with the salience of each sentence. It returns
    a function that is called before each selection with the `SelectionState`, and returns each
    sentence's gain. Its keyword-only parameters become the component's settings, beside the
    budget, `terms` and `spans_key`. Budgets, pins and redundancy are applied for it.

    Args:
        factory: The name for `nlp.add_pipe` and for configs.
        needs_scorer: Raise an error if no scorer has run. Otherwise salience is then uniform.
    """

    def register(method: F) -> F:
        def build(
            nlp: Language, name: str, *, spans_key: str | None = None, **settings: Any
        ) -> Any:
            from ..components.selector import SentenceSelector

            config = make_selector_config(name, factory, **settings)
            return SentenceSelector(nlp, name, config, spans_key=spans_key)

        selectors.register(factory, func=method)
        Language.factory(
            factory,
            assigns=SELECTOR_ATTRIBUTES,
            requires=["span._.salience"] if needs_scorer else [],
            default_score_weights=ROUGE_WEIGHTS,
        )(_make_validated_factory(factory, build, [make_selector_config, build, method]))
        return method

    return register


def component[F: Function](
    factory: str, *, settings_from: Sequence[Function] = (), **meta: Any
) -> Callable[[F], F]:
    """Register a factory as `Language.factory(factory, **meta)` does, with validated settings.

    The keyword-only parameters of the functions `settings_from` are settings too.
    """

    def register(build: F) -> F:
        validated = _make_validated_factory(factory, build, [*settings_from, build])
        Language.factory(factory, **meta)(validated)
        return build

    return register


def make_selector_config(
    name: str,
    factory: str,
    *,
    sentences: int | None = None,
    words: int | None = None,
    chars: int | None = None,
    ratio: float | None = None,
    limit: int | None = None,
    length: str | None = None,
    terms: dict[str, Any] | None = None,
    **settings: Any,
) -> SelectorConfig:
    """Return a selector's config. The keyword-only parameters are every selector's settings."""
    from ..doc_state import SelectorConfig
    from ..options import SummaryOptions

    options = SummaryOptions.create(
        sentences=sentences, words=words, chars=chars, ratio=ratio, limit=limit, length=length
    )
    return SelectorConfig(name, factory, settings, terms, options.budget)


def _make_validated_factory(factory: str, build: Function, sources: Sequence[Function]) -> Any:
    """Wrap `build`, giving it the keyword-only parameters of `sources` and the last one's name."""
    parameters = [get_parameters(build)["nlp"], get_parameters(build)["name"]]
    for source in sources:
        parameters += (p for p in get_parameters(source).values() if p.kind is p.KEYWORD_ONLY)
    signature = inspect.Signature(parameters)

    @wraps(sources[-1])
    def validate_and_build(*args: Any, **kwargs: Any) -> Any:
        arguments = signature.bind(*args, **kwargs)
        arguments.apply_defaults()
        validate_settings(factory, arguments.kwargs, *sources)
        return build(*arguments.args, **arguments.kwargs)

    validate_and_build.__signature__ = signature  # type: ignore[attr-defined]
    # spaCy's validation accepts "3" for 3, and its errors have several lines.
    validate_and_build.__annotations__ = dict.fromkeys(signature.parameters, Any)
    return validate_and_build
