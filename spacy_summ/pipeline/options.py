"""The options of one summarization request.

Each field of `SummaryOptions` is also an option of the commands and a field of the HTTP API. One
that is marked `STORED_ON_DOC` is also the attribute `doc._.summary_<name>`.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Set
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    Field,
    WrapValidator,
    model_validator,
)
from spacy.tokens import Doc

from ..errors import SummarizerError
from ..validation import Count, Finite, Fraction, Integer, PositiveFraction, validate_value
from .callable_unit import CallableUnit
from .registry import get_length_function

BUILTIN_UNITS = ("sentences", "words", "chars", "ratio")
STORED_ON_DOC = object()
# Limits are held in arrays of 64-bit integers.
_MAX_AMOUNT = 2**62


class Budget(NamedTuple):
    """The maximum length of a summary."""

    #: One of `BUILTIN_UNITS`, the name of a registered length function, or a `CallableUnit`.
    unit: str
    amount: float

    @classmethod
    def parse(cls, text: str) -> Budget:
        """Parse "100 words", "3sentences", "500 chars" or "20%". A bare number means words."""
        match = re.fullmatch(r"(\d+(?:\.\d+)?)%|(\d+) ?(sentences|words|chars)?", text.strip())
        if not match:
            raise SummarizerError(f"invalid budget {text!r}; use 100words, 3sentences or 20%")
        percent, count, unit = match.groups()
        budget = cls("ratio", float(percent) / 100) if percent else cls(unit or "words", int(count))
        budget.to_options()  # validates the amount
        return budget

    def to_options(self, **values: Any) -> SummaryOptions:
        """Return the options that have this budget and the other `values`."""
        if self.unit in BUILTIN_UNITS:
            return SummaryOptions.create(**{self.unit: self.amount}, **values)
        return SummaryOptions.create(limit=self.amount, length=self.unit, **values)

    def __str__(self) -> str:
        return f"{100 * self.amount:g}%" if self.unit == "ratio" else f"{self.amount} {self.unit}"


DEFAULT_BUDGET = Budget("sentences", 3)


def _to_stripped_text(value: Any) -> Any:
    return value.strip() if isinstance(value, str) else value


def _to_list(value: Any) -> list[Any]:
    is_collection = isinstance(value, Iterable) and not isinstance(value, str | Doc)
    items = value if is_collection else [value]
    return [item.text if isinstance(item, Doc) else item for item in items]


def _to_ordered_list(value: Any) -> Any:
    """Convert an array or an iterator to a list, and leave any other value to be rejected."""
    value = value.tolist() if hasattr(value, "tolist") else value
    is_ordered = isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping | Set)
    return list(value) if is_ordered else value


def _validate_length(value: Any, validate_name: Callable[[Any], str]) -> str:
    if isinstance(value, CallableUnit):
        return value
    return CallableUnit(value) if callable(value) else validate_name(value)


Length = Annotated[str, WrapValidator(_validate_length)]
Scores = Annotated[list[Finite], BeforeValidator(_to_ordered_list)]
Text = Annotated[str, BeforeValidator(_to_stripped_text)]
Texts = Annotated[list[Text], BeforeValidator(_to_list, json_schema_input_type=str | list[str])]
NonEmptyTexts = Annotated[Texts, AfterValidator(lambda texts: list(filter(None, texts)))]
Indices = Annotated[
    list[Integer], BeforeValidator(_to_list), AfterValidator(lambda items: sorted(set(items)))
]


def _describe(description: str, default: Any = None) -> Any:
    return Field(default, description=description)


class SummaryOptions(BaseModel, frozen=True, strict=True, extra="forbid", defer_build=True):
    """What one request asks for. With no budget, that of the pipeline's selector applies."""

    sentences: Count | None = _describe("At most this many sentences.")
    words: Count | None = _describe("At most this many words.")
    chars: Count | None = _describe("At most this many characters.")
    ratio: PositiveFraction | None = _describe("At most this fraction of the sentences.")
    limit: Count | None = _describe("At most this length, as measured by the length function.")
    length: Length | None = _describe("The name of a registered length function, such as bytes.")
    query: Annotated[Text | None, STORED_ON_DOC] = _describe("A question or keywords to focus on.")
    source_scores: Annotated[Scores | None, STORED_ON_DOC] = _describe(
        "The retriever's score of each source, in order; higher is better."
    )
    min_relevance: Annotated[Fraction | None, STORED_ON_DOC] = _describe(
        "Select no sentence whose relevance to the query is below this, from 0 to 1."
    )
    title: Annotated[Text | None, STORED_ON_DOC] = _describe("The title, as evidence of salience.")
    seen: Annotated[NonEmptyTexts | None, STORED_ON_DOC] = _describe("Texts already read.")
    pin: Annotated[Indices | None, STORED_ON_DOC] = _describe("Indices of sentences to select.")
    exclude: Annotated[Indices | None, STORED_ON_DOC] = _describe("Indices of sentences to omit.")
    clauses: bool = _describe("Select clauses instead of sentences.", False)
    per_section: bool = _describe("Summarize each section, within a budget for each.", False)
    order: Literal["source", "relative"] = _describe(
        "Order by source, or by the relative position in each source.", "source"
    )

    @classmethod
    def create(cls, **values: Any) -> Self:
        """Validate `values`. Unlike the constructor, raise SummarizerError for an invalid one."""
        return validate_value("", values, cls)

    def replace(self, **values: Any) -> Self:
        """Return a validated copy in which `values` replace the fields of the same names."""
        return self.create(**dict(self) | values)

    @property
    def budget(self) -> Budget | None:
        """The one budget that is given, if any."""
        if self.length is not None and self.limit is not None:
            return Budget(self.length, min(self.limit, _MAX_AMOUNT))
        for unit in BUILTIN_UNITS:
            if (amount := getattr(self, unit)) is not None:
                return Budget(unit, min(amount, _MAX_AMOUNT))
        return None

    @model_validator(mode="after")
    def _validate_budget(self) -> Self:
        units = [unit for unit in (*BUILTIN_UNITS, "limit") if getattr(self, unit) is not None]
        if len(units) > 1:
            raise SummarizerError(f"give one budget, not {' and '.join(units)}")
        if (self.length is None) != (self.limit is None):
            raise SummarizerError('limit and length go together, as in limit=500, length="bytes"')
        if self.length is not None and self.length not in BUILTIN_UNITS:
            get_length_function(self.length)
        return self


DOC_OPTION_NAMES = tuple(
    name for name, field in SummaryOptions.model_fields.items() if STORED_ON_DOC in field.metadata
)
