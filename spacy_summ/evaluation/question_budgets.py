"""The budgets at which answer retention is measured."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ..pipeline.callable_unit import CallableUnit
from ..pipeline.options import Budget

_MIN_CHARS = 250
_MIN_CHARS_BY_LANG = {"zh": 80, "ja": 80}


class ShareBudget(NamedTuple):
    """A share of a record's characters, with a minimum that leaves room for a sentence or two."""

    share: float

    def compute_budget(self, documents: Iterable[str], lang: str) -> Budget:
        """Return the budget in characters for one record."""
        char_count = int(self.share * sum(map(len, documents)))
        return Budget("chars", max(char_count, _MIN_CHARS_BY_LANG.get(lang, _MIN_CHARS)))


type QuestionBudget = Budget | ShareBudget


def count_tokens(text: str) -> int:
    """Count words and punctuation marks, in place of a tokenizer that needs a download."""
    return len(re.findall(r"\w+|[^\w\s]", text))


DEFAULT_SHARE_BUDGET = ShareBudget(0.1)
SHARE_BUDGETS = tuple(map(ShareBudget, (0.05, 0.1, 0.2, 0.3, 0.5)))
TOKEN_BUDGETS = tuple(Budget(CallableUnit(count_tokens), amount) for amount in (100, 200))


def get_share_budgets(lang: str) -> tuple[ShareBudget, ...]:
    """Return the budgets of a public corpus. Only the English ones are in the chart."""
    return SHARE_BUDGETS if lang == "en" else (DEFAULT_SHARE_BUDGET,)


def format_budget(budget: QuestionBudget) -> str:
    """Return the name of `budget` in reports."""
    if isinstance(budget, ShareBudget):
        return f"{budget.share:.0%} of the characters"
    return f"{budget.amount} tokens" if budget in TOKEN_BUDGETS else str(budget)
