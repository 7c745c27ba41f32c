"""The public form of the rewriter's output."""

from collections.abc import Sequence
from typing import Any, Self

from .doc_state import StoredAbstract


class AbstractiveSummary(str):
    """The text that `abstractive_rewriter` generated: `doc._.abstract`, a subclass of `str`."""

    _unsupported_ranges: Sequence[Sequence[int]] = ()

    @classmethod
    def from_stored(cls, stored: StoredAbstract) -> Self:
        abstract = cls(stored.text)
        abstract._unsupported_ranges = stored.unsupported
        return abstract

    @property
    def text(self) -> str:
        """The text as a plain `str`."""
        return str(self)

    @property
    def unsupported(self) -> list[str]:
        """The names, numbers and links that the source does not contain."""
        return [self[start:end] for start, end in self._unsupported_ranges]

    def to_json(self) -> dict[str, Any]:
        """Return the text, and the unsupported spans with their offsets in it."""
        spans = [
            {"text": self[start:end], "start": start, "end": end}
            for start, end in self._unsupported_ranges
        ]
        return {"text": self.text, "unsupported": spans}
