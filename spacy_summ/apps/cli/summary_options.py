"""Generation of command-line options from the fields of `SummaryOptions`."""

import inspect
from collections.abc import Callable, Collection
from functools import wraps
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import typer

from ...pipeline.options import SummaryOptions

type Command = Callable[..., None]


def add_summary_options(
    *, include: Collection[str] | None = None, exclude: Collection[str] = ()
) -> Callable[[Command], Command]:
    """Return a decorator that replaces a command's parameter `options` with one option per field.

    The command receives their values as a validated `SummaryOptions`. A field is skipped if the
    command declares a parameter of the same name.

    Args:
        include: The fields to generate options for. By default all.
        exclude: The fields to skip.
    """

    def decorate_command(command: Command) -> Command:
        declared = inspect.signature(command).parameters
        field_names = [
            name
            for name in (SummaryOptions.model_fields if include is None else include)
            if name not in exclude and name not in declared
        ]
        parameters: list[inspect.Parameter] = []
        for name, parameter in declared.items():
            parameters += map(_make_parameter, field_names) if name == "options" else [parameter]

        @wraps(command)
        def run_command(**arguments: Any) -> None:
            values = {name: arguments.pop(name) for name in field_names}
            command(options=SummaryOptions.create(**values), **arguments)

        run_command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        return run_command

    return decorate_command


def _make_parameter(name: str) -> inspect.Parameter:
    field = SummaryOptions.model_fields[name]
    value_type, description = _get_base_type(field.annotation), field.description
    flag, metavar = f"--{name.replace('_', '-')}", None
    if get_origin(value_type) is Literal:
        # `SummaryOptions` validates the choice, so that the error is one line.
        value_type, metavar = str, f"[{'|'.join(get_args(value_type))}]"
    elif get_origin(value_type) is list:
        description = f"{description} May be repeated."
    elif field.default is True:
        flag += f"/--no-{flag.removeprefix('--')}"
    return inspect.Parameter(
        name,
        inspect.Parameter.POSITIONAL_OR_KEYWORD,
        default=field.default,
        annotation=Annotated[value_type, typer.Option(flag, help=description, metavar=metavar)],
    )


def _get_base_type(annotation: Any) -> Any:
    """Strip validators from `annotation`, and reduce each union to its first member."""
    origin = get_origin(annotation)
    if origin not in (Annotated, Union, list):
        return annotation
    base_type = _get_base_type(get_args(annotation)[0])
    return list[base_type] if origin is list else base_type  # type: ignore[valid-type]
