"""The expected cost of a request, estimated without validating it."""

import json
from functools import cache
from typing import Any

from ...config import KEYPHRASE_PREFIX, list_all_configs, needs_download
from .schemas import CompareRequest

#: In bytes of text for one default summary. This size takes tens of milliseconds.
MAX_SHORT_COST = 100_000
# PDF, ZIP, gzip, bzip2, xz and Zstandard, whose content can be much larger than the file.
_COMPRESSED_SIGNATURES = (b"%PDF", b"PK", b"\x1f\x8b", b"BZh", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd")
# The value of each option that is assumed to add the cost of one default summary.
_OPTION_SCALES = {
    "sentences": 50,
    "words": 1000,
    "chars": 5000,
    "limit": 1000,
    "ratio": 0.2,
    "per_section": 1,
    "clauses": 0.5,
}
_MAX_OPTION_FACTOR = 5


def is_long_request(path: str, body: bytes) -> bool:
    """Return whether a POST of `body` to `path` is expected to exceed `MAX_SHORT_COST`."""
    if len(body) > MAX_SHORT_COST or body.startswith(_COMPRESSED_SIGNATURES):
        return True
    try:
        fields = json.loads(body)
        configs = [fields.get("config")]
        if path.endswith("/compare"):
            configs = fields.get("configs", CompareRequest.model_fields["configs"].default)
        cost = len(body) * len(configs) * _estimate_option_factor(fields)
        return cost > MAX_SHORT_COST or not _list_model_configs().isdisjoint(configs)
    except ValueError, TypeError, AttributeError, OverflowError, RecursionError:
        return False  # a plain file, CSV rows, or a body that validation rejects


def _estimate_option_factor(fields: dict[str, Any]) -> float:
    factors = (float(fields.get(name) or 0) / scale for name, scale in _OPTION_SCALES.items())
    return 1 + bool(fields.get("seen")) + sum(min(f, _MAX_OPTION_FACTOR) for f in factors)


@cache
def _list_model_configs() -> set[str]:
    names = filter(needs_download, list_all_configs())
    return {name.removeprefix(KEYPHRASE_PREFIX) for name in names}
