"""A length function that a request passes directly, in place of a registered name."""

import reprlib
from collections.abc import Callable
from numbers import Integral
from typing import Any, Self

from ..errors import SummarizerError

type LengthFunction = Callable[[str], int]

#: The start of the name of every `CallableUnit`.
CALLABLE_UNIT_PREFIX = "units of "


class CallableUnit(str):
    """The name of a budget's unit, with the function that measures it.

    A Doc holds it in `user_data`, so the function lives as long as the Doc. Every serializer
    writes only the name.
    """

    function: LengthFunction

    def __new__(cls, function: LengthFunction) -> Self:
        name = getattr(function, "__name__", type(function).__name__)
        unit = super().__new__(cls, f"{CALLABLE_UNIT_PREFIX}{name}")
        unit.function = function
        return unit

    def measure_text(self, text: str) -> int:
        """Return `function(text)`. Raise SummarizerError unless it is a non-negative integer."""
        count: Any = self.function(text)
        if isinstance(count, bool) or not isinstance(count, Integral) or int(count) < 0:
            raise SummarizerError(
                f"length returned {' '.join(reprlib.repr(count).split())}, but should return a"
                " non-negative integer, as in length=lambda text: len(tokenizer.encode(text))"
            )
        return int(count)

    # Functions can share a name, and a batch groups its Docs by equal budgets.
    def __eq__(self, other: object) -> bool:
        return isinstance(other, CallableUnit) and self.function is other.function

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__

    def __reduce_ex__(self, protocol: object) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)

    def __deepcopy__(self, memo: object) -> Self:
        return self
