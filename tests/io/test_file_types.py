"""Errors that name an unsupported file type."""

import gzip

import pytest

from spacy_summ import SummarizerError, read
from support.documents import make_archive, write_file

PADDING = bytes(range(32)) * 20


@pytest.mark.parametrize("name", ["a", "a.docx", "a.txt"])
@pytest.mark.parametrize(
    ("expected", "data"),
    [
        ("XLSX", make_archive({"xl/workbook.xml": "<a/>"})),
        ("ODT", make_archive({"mimetype": "application/vnd.oasis.opendocument.text"})),
        ("ODP", make_archive({"mimetype": "application/vnd.oasis.opendocument.presentation"})),
        ("a ZIP archive", make_archive({"a.txt": "It is text."})),
        ("an archive", gzip.compress(b"It is text.", mtime=0)),
        ("an image", b"\x89PNG\r\n\x1a\n" + PADDING),
        ("SVG", b'<?xml version="1.0"?>\n<svg><text>It is text.</text></svg>'),
        ("audio", b"RIFF\0\0\0\0WAVEfmt " + PADDING),
        ("a video", b"\0\0\0\x18ftypmp42" + PADDING),
        ("an executable", b"\x7fELF" + PADDING),
        ("RTF", rb"{\rtf1 It is text.}"),
        ("MSG", b"\xd0\xcf\x11\xe0" + "__substg1.0_".encode("utf-16-le")),
        ("sqlite", b"SQLite format 3\0" + PADDING),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unsupported_type_is_named(tmp_path, name, expected, data):
    with pytest.raises(SummarizerError, match=f": the file is .*{expected}"):
        read(write_file(tmp_path, name, data))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("start", ["BM", "MZ", "ID3"])
def test_text_that_starts_with_a_signature_is_read(tmp_path, start, encoding):
    text = f"{start} is the name of the ferry that sails to the island."
    assert read(write_file(tmp_path, "a.txt", text.encode(encoding))) == text


def test_directory_is_named(tmp_path):
    with pytest.raises(SummarizerError, match="the path is a directory"):
        read(tmp_path)
