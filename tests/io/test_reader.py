"""Format detection, errors and the result type of `read`."""

import json
import pickle
import subprocess
import sys

import pytest
import spacy

from spacy_summ import SummarizerError, load, read, rouge, summarize
from support import invoke_cli
from support.documents import (
    EXPECTED,
    HEADING,
    HTML,
    MARKDOWN,
    TITLE,
    make_article_docx,
    make_article_pdf,
    make_pdf,
    make_zip,
    write_file,
)
from support.texts import HARBOUR, VINEYARD


@pytest.mark.parametrize(
    ("name", "make_bytes"),
    [
        ("a.md", MARKDOWN.encode),
        ("a.MD", lambda: MARKDOWN.replace("\n", "\r\n").encode("utf-16")),
        ("a.md", lambda: MARKDOWN.replace(f"# {TITLE}", f'---\ntitle: "{TITLE}"\n---').encode()),
        ("a.md", lambda: MARKDOWN.replace("# ", "#\xa0").encode()),
        ("a.html", HTML.encode),
        ("a.HTM", lambda: HTML.encode("cp1252")),
        ("a.html", lambda: HTML.encode("utf-16")),
        ("a.PDF", make_article_pdf),
        ("no extension", make_article_pdf),
        ("a.docx", make_article_docx),
    ],
)
def test_each_format_returns_body_title_and_headings(files_extra, tmp_path, name, make_bytes):
    path = write_file(tmp_path, name, make_bytes())
    document = read(path)
    assert (document, document.headline) == (EXPECTED, TITLE)
    assert [document[start:end] for start, end in document.headings] == [TITLE, HEADING]
    summary = summarize(path, sentences=12)
    assert (len(summary), summary.doc._.summary_title) == (12, TITLE)
    assert HEADING not in summary.text + summarize([VINEYARD, path], sentences=12).text
    assert (
        json.loads(invoke_cli("summarize", path, "--sentences", 12, "--json").stdout)
        == summary.to_json()
    )


@pytest.mark.parametrize(
    ("name", "make_bytes", "message"),
    [
        ("a.pdf", lambda: make_pdf([[]]), "scanned"),
        ("a.pdf", lambda: make_pdf([[("Secret.", 11)]], encrypt="key"), "encrypted"),
        ("a.pdf", lambda: make_article_pdf()[:600], "damaged"),
        ("a.pdf", bytes, "empty"),
        ("a.txt", lambda: b" \r\n", "empty"),
        ("a.txt", lambda: bytes(range(256)) * 9, "binary"),
        ("a.docx", lambda: make_zip("<a/>"), "not DOCX"),
        # The offset of the first member is beyond the end of the file.
        ("a.docx", lambda: make_zip("<a/>")[:28] + b"\xff\xff" + make_zip("<a/>")[30:], "damaged"),
        ("a.docx", lambda: make_zip(b" " * 101_000_000), "exceeds the limit"),
        ("a.docx", lambda: b"\xd0\xcf\x11\xe0" + bytes(99), "encrypted or legacy"),
        ("a.html", lambda: b"<html><body><script>draw()</script></body></html>", "no main text"),
    ],
)
def test_invalid_file_error_names_path_and_cause(files_extra, tmp_path, name, make_bytes, message):
    result = invoke_cli("keyphrases", path := write_file(tmp_path, name, make_bytes()))
    assert result.exit_code == 1
    assert result.stderr.startswith(f"Error: {path}: ")
    assert message in result.stderr.removeprefix(f"Error: {path}")


def test_oversized_file_is_rejected(tmp_path):
    with open(tmp_path / "a.txt", "wb") as file:
        file.truncate(200_000_001)
    with pytest.raises(SummarizerError, match="limit of 200 MB"):
        read(tmp_path / "a.txt")


def test_missing_extra_error_has_install_command(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pypdfium2", None)
    monkeypatch.delitem(sys.modules, "spacy_summ.io.readers.pdf", raising=False)
    with pytest.raises(SummarizerError, match=r"pip install .*\[files\]"):
        read(write_file(tmp_path, "a.pdf", make_article_pdf()))


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_result_is_accepted_as_str(tmp_path, lang):
    text = read(write_file(tmp_path, "a.txt", HARBOUR.encode()))
    assert load("lexrank", lang=lang)(text)._.summary == summarize(
        text, config="lexrank", lang=lang
    )
    assert rouge(text, [text], lang=lang) == rouge(HARBOUR, [HARBOUR], lang=lang)


@pytest.mark.parametrize("lang", ["en", "zh", "xx"])
def test_result_is_accepted_by_blank_pipeline(tmp_path, lang):
    text, nlp = read(write_file(tmp_path, "a.md", MARKDOWN.encode())), spacy.blank(lang)
    docs = [nlp(text), nlp.make_doc(text), *nlp.pipe([text])]
    assert [doc.text for doc in docs] == [EXPECTED] * 3
    assert text.headline == TITLE


def test_result_is_accepted_by_trained_pipeline(tmp_path, trained_nlp):
    doc = trained_nlp(read(write_file(tmp_path, "a.md", MARKDOWN.encode())))
    assert [token.tag_ for token in doc] == [token.tag_ for token in trained_nlp(EXPECTED)]


def test_unpickled_result_is_accepted_in_another_process(tmp_path):
    data = pickle.dumps(read(write_file(tmp_path, "a.md", MARKDOWN.encode())))
    code = (
        "import pickle, sys, spacy; nlp = spacy.blank('en'); text = pickle.load(sys.stdin.buffer);"
        "print(nlp(text)[:3], text.headline, sep='|')"
    )
    output = subprocess.check_output([sys.executable, "-c", code], input=data)
    assert output.decode().strip() == f"{TITLE}|{TITLE}"
