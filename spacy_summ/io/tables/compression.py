"""Access to table files that may be compressed, with a limit on their expansion."""

import gzip
import zlib
from io import BufferedIOBase
from pathlib import Path

from ...errors import SummarizerError

# Prose expands about 3 times, and DEFLATE reaches 1,032 on a repeated byte.
_MAX_RATIO, _MIN_LIMITED_BYTES = 500, 20_000_000


def open_decompressed(path: Path) -> BufferedIOBase:
    """Open `path` for binary reads, through gzip if it has that signature."""
    return gzip.open(path) if _is_gzip(path) else path.open("rb")


def measure_decompressed_size(path: Path) -> int:
    """Return the size of the content of `path`, and verify it if it is a gzip file."""
    if not _is_gzip(path):
        return path.stat().st_size
    with path.open("rb") as compressed, gzip.open(compressed) as file:
        try:
            while file.read(1 << 20):
                check_expansion(compressed.tell(), file.tell())
        except EOFError:
            raise SummarizerError("the gzip file is truncated; copy it again") from None
        except (gzip.BadGzipFile, zlib.error) as error:
            raise SummarizerError(f"the gzip file is corrupt ({error})") from None
        return file.tell()


def check_expansion(compressed_size: int, size: int) -> None:
    """Raise SummarizerError if the two sizes in bytes indicate a decompression bomb."""
    if size > max(_MIN_LIMITED_BYTES, _MAX_RATIO * compressed_size):
        raise SummarizerError(
            f"the content exceeds the limit of {_MAX_RATIO} times its compressed size;"
            " provide it as an uncompressed CSV or JSON Lines file"
        )


def _is_gzip(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(2) == b"\x1f\x8b"
