"""Size-limited access to the ZIP containers of DOCX, PPTX and EPUB files."""

import io
import lzma
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple
from urllib.parse import unquote

from lxml import etree

from ...errors import SummarizerError

_MAX_UNPACKED_BYTES, _MAX_XML_BYTES = 500_000_000, 100_000_000
_MEDIA_PATH = re.compile(r"/media/|\.(jpe?g|png|gif|webp|mp[34]|m4a|[ot]tf|woff2?)$", re.IGNORECASE)
CORRUPT_FILE_ERRORS = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError),
    *(KeyError, ValueError, SyntaxError, RuntimeError),
)


class Relationship(NamedTuple):
    #: The last segment of the type's URI, which is the same in strict and transitional OOXML.
    type: str
    path: str


class Archive:
    """An open ZIP file. All reads together may not exceed the limit on XML."""

    def __init__(self, file: zipfile.ZipFile) -> None:
        self._file, self._read_size = file, 0
        self.paths = frozenset(file.namelist())

    def read_bytes(self, path: str) -> bytes:
        self._read_size += self._file.getinfo(path).file_size
        _check_sizes(self._read_size, self._read_size)
        return self._file.read(path)

    def load_xml(self, path: str) -> Any:
        """Parse the member `path`, without resolving entities."""
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        root = etree.fromstring(self.read_bytes(path), parser)
        etree.strip_tags(root, etree.Entity)
        # In OOXML each branch has the same content, for another version of Office.
        for alternatives in list(root.iter("{*}AlternateContent")):
            branches = [branch for branch in alternatives if branch.find(".//{*}t") is not None]
            alternatives[:] = branches[:1]
        return root

    def load_relationships(self, path: str) -> dict[str, Relationship]:
        """Return the relationships of the OOXML part `path`, or of the package for "", by ID."""
        directory, filename = posixpath.split(path)
        relationships_path = posixpath.join(directory, "_rels", f"{filename}.rels")
        if relationships_path not in self.paths:
            return {}
        return {
            element.get("Id", str(index)): Relationship(
                posixpath.basename(element.get("Type", "")),
                self.resolve_path(path, element.get("Target", "")),
            )
            for index, element in enumerate(self.load_xml(relationships_path))
        }

    def load_related_paths(self, path: str) -> dict[str, str]:
        """Return the paths of the parts that the OOXML part `path` refers to, by type."""
        return dict(self.load_relationships(path).values())

    def resolve_path(self, base_path: str, url: str) -> str:
        """Return the member that `url` refers to from the member `base_path`."""
        path = posixpath.join(posixpath.dirname(base_path), url.partition("#")[0])
        path = posixpath.normpath(path).lstrip("/")
        return path if path in self.paths else unquote(path)


@contextmanager
def open_archive(data: bytes, format_name: str) -> Iterator[Archive]:
    """Open `data`, and raise a missing or malformed member as SummarizerError.

    Args:
        data: The content of the file.
        format_name: The expected format, for the error message.
    """
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as file:
            members = file.infolist()
            _check_sizes(
                sum(m.file_size for m in members if not _MEDIA_PATH.search(m.filename)),
                sum(member.file_size for member in members),
            )
            # testzip reads in chunks, and fails a member that is larger than its declared size.
            if file.testzip():
                raise zipfile.BadZipFile
            yield Archive(file)
    except SummarizerError:
        raise
    except CORRUPT_FILE_ERRORS:
        raise SummarizerError(
            f"the file is damaged, or an archive that is not {format_name}"
        ) from None


def _check_sizes(xml_size: int, total_size: int) -> None:
    if xml_size > _MAX_XML_BYTES or total_size > _MAX_UNPACKED_BYTES:
        raise SummarizerError(
            f"the unpacked file exceeds the limit of {_MAX_XML_BYTES // 10**6} MB of XML,"
            f" or {_MAX_UNPACKED_BYTES // 10**6} MB with images"
        )
