"""Typer applications with one-line errors and UTF-8 output."""

import sys
from collections.abc import Callable, Iterable
from typing import Any

import typer
from typer.core import TyperGroup

from ..errors import SummarizerError
from .render.terminal import sanitize_control_characters


class _ErrorReportingGroup(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except SummarizerError as error:
            print(sanitize_control_characters(f"Error: {error}"), file=sys.stderr)
            raise typer.Exit(1) from None
        except MemoryError:
            print("Error: out of memory; split the text", file=sys.stderr)
            raise typer.Exit(1) from None


def make_app(description: str, commands: Iterable[Callable[..., None]] = ()) -> typer.Typer:
    """Return an application with `commands`, each named after its function."""
    app = typer.Typer(
        cls=_ErrorReportingGroup,
        help=description,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    for command in commands:
        app.command()(command)
    return app


def run_app(app: typer.Typer, program_name: str | None = None) -> None:
    """Run `app` with UTF-8 standard output."""
    # A pipe gets the locale's encoding, which on Windows cannot encode most scripts.
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    app(prog_name=program_name)
