"""The settings that restrict keyphrase candidates."""

from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, Field, model_validator

from ..validation import Count, convert_validation_errors

DEFAULT_MAX_WORDS = 6
_WORD_COUNT_LIMIT = 20


def _convert_to_tuple(value: Any) -> Any:
    if isinstance(value, str):
        return (value,)
    return tuple(value) if isinstance(value, list | set | frozenset) else value


_StopWord = Annotated[str, Field(max_length=100)]
StopWords = Annotated[
    tuple[_StopWord, ...], Field(max_length=20_000), BeforeValidator(_convert_to_tuple)
]
WordCount = Annotated[Count, Field(le=_WORD_COUNT_LIMIT)]


class PhraseOptions(BaseModel, frozen=True, strict=True):
    """`stop_words`, `min_words` and `max_words`, validated."""

    stop_words: StopWords = ()
    min_words: WordCount = 1
    #: None means `DEFAULT_MAX_WORDS`, with no limit on the long form of an abbreviation.
    max_words: WordCount | None = None

    @model_validator(mode="after")
    def _validate_range(self) -> Self:
        if self.min_words > (max_words := self.max_words or DEFAULT_MAX_WORDS):
            raise ValueError(
                f"min_words is {self.min_words}, but should be at most max_words ({max_words})"
            )
        return self

    def override(self, **settings: Any) -> Self:
        """Return a validated copy with those of `settings` that are not None."""
        changes = {name: value for name, value in settings.items() if value is not None}
        if not changes:
            return self
        with convert_validation_errors("", type(self)):
            return type(self)(**dict(self) | changes)


DEFAULT_OPTIONS = PhraseOptions()
