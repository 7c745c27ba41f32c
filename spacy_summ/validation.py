"""Strict validation of settings and options, with errors that name the parameter and the value."""

import inspect
import reprlib
from annotationlib import Format
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from numbers import Integral, Real
from typing import Annotated, Any, get_type_hints

from pydantic import BaseModel, BeforeValidator, Field, TypeAdapter, ValidationError

from .errors import SummarizerError


def _to_builtin_number(value: Any) -> Any:
    """Convert NumPy's scalars, which strict validation would reject."""
    if isinstance(value, bool) or not isinstance(value, Real):
        return value
    return int(value) if isinstance(value, Integral) else float(value)


_NUMBER = BeforeValidator(_to_builtin_number)

Integer = Annotated[int, _NUMBER]
Count = Annotated[int, Field(ge=1), _NUMBER]
Fraction = Annotated[float, Field(ge=0, le=1), _NUMBER]
PositiveFraction = Annotated[float, Field(gt=0, le=1), _NUMBER]
Finite = Annotated[float, Field(allow_inf_nan=False), _NUMBER]
Positive = Annotated[float, Field(gt=0, allow_inf_nan=False), _NUMBER]
Weight = Annotated[float, Field(ge=0, allow_inf_nan=False), _NUMBER]


def validate_value(name: str, value: Any, annotation: Any) -> Any:
    """Return `value` as validated by `annotation`, or raise SummarizerError naming `name`."""
    with convert_validation_errors(name, annotation):
        return _get_adapter(annotation).validate_python(value, strict=True)


@contextmanager
def convert_validation_errors(name: str, annotation: Any) -> Iterator[None]:
    """Raise pydantic's error for the parameter `name` of type `annotation` as SummarizerError."""
    try:
        yield
    except ValidationError as error:
        raise SummarizerError(_format_error(error, name, annotation)) from None


def validate_settings(
    owner: str, settings: Mapping[str, Any], *functions: Callable[..., Any]
) -> None:
    """Validate each of `settings` by the annotation of that parameter in one of `functions`."""
    annotations: dict[str, Any] = {}
    for function in functions:
        annotations |= get_type_hints(function, include_extras=True, format=Format.FORWARDREF)
    for name, value in settings.items():
        validate_value(f"{owner}: {name}", value, annotations.get(name, Any))


def get_parameters(function: Callable[..., Any]) -> Mapping[str, inspect.Parameter]:
    """Return the parameters of `function`, without resolving types that it imports for typing."""
    return inspect.signature(function, annotation_format=Format.FORWARDREF).parameters


@cache
def _get_adapter(annotation: Any) -> TypeAdapter:
    return TypeAdapter(annotation)


def _format_error(error: ValidationError, name: str, annotation: Any) -> str:
    details = error.errors()[0]
    if details["type"] == "value_error":
        return str(details["ctx"]["error"])
    if details["type"] == "extra_forbidden" and issubclass(annotation, BaseModel):
        expected = ", ".join(annotation.model_fields)
        return f"{name or 'options'} has no setting {details['loc'][0]!r}; use {expected}"
    for part in details["loc"]:
        name += f"[{part}]" if isinstance(part, int) else f".{part}"
    requirement = details["msg"].removeprefix("Input ").replace("valid tuple", "valid list")
    return f"{name.lstrip('.')} is {reprlib.repr(details['input'])}, but {requirement}"
