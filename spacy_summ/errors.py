"""The package's exceptions, and context managers that raise them."""

from collections.abc import Iterator
from contextlib import contextmanager


class SummarizerError(ValueError):
    """An invalid setting or input. The message is one line that names the cause and the fix."""


class MissingDependencyError(SummarizerError):
    """A required package or model is not available, whatever the input is."""


def check_version(description: str, version: int, max_version: int) -> None:
    """Raise SummarizerError if the stored format `version` is newer than `max_version`."""
    if version > max_version:
        raise SummarizerError(
            f"{description} has format version {version}, but this spacy_summ reads up to"
            f" {max_version}; upgrade it"
        )


@contextmanager
def prefix_errors(location: object) -> Iterator[None]:
    """Raise input and OS errors as SummarizerError, with `location` before the message."""
    try:
        yield
    except OSError as error:
        raise SummarizerError(f"{location}: {error.strerror or error}") from None
    except MissingDependencyError:
        raise
    except (SummarizerError, UnicodeError) as error:
        raise SummarizerError(f"{location}: {error}") from None


@contextmanager
def require_extra(extra: str, feature: str) -> Iterator[None]:
    """Raise a failed import as MissingDependencyError with the install command for `extra`."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingDependencyError(
            f'{feature} needs {error.name}; in the spacy_summ clone, run: pip install ".[{extra}]"'
        ) from None
