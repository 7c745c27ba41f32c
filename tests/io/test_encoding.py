"""Detected, declared and explicit encodings."""

import pytest

from spacy_summ import SummarizerError, read
from support import invoke_cli
from support.documents import (
    write_file,
)
from support.texts import HARBOUR, VINEYARD

RUSSIAN = "Паром снова ходит между островами. Жители давно ждали этого дня."
WESTERN = "The café’s owner said that lunch costs £5.\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Belediye meclisi, feribotun adalar arasında yeniden çalışacağını açıkladı.", "cp1254"),
        ("Městská rada oznámila, že přívoz bude opět jezdit mezi ostrovy každý čtvrtek.", "cp1250"),
        (RUSSIAN, "cp1251"),
        (RUSSIAN, "koi8-r"),
        (RUSSIAN, "utf-16-le"),
        (RUSSIAN, "utf-32"),
        ("新しい橋が開きました。皆が毎日そこを渡ります。", "shift_jis"),
        ("新しい橋が開きました。皆が毎日そこを渡ります。", "iso2022_jp"),
        ("我们在村里修了一座新的桥，大家每天都从那里经过。", "gbk"),
        (WESTERN, "cp1252"),
        (WESTERN, "utf-8-sig"),
        pytest.param(f"{HARBOUR}\n" * 500 + RUSSIAN, "cp1251", id="long ASCII prefix"),
    ],
)
def test_encoding_is_detected(tmp_path, text, encoding):
    assert read(write_file(tmp_path, "a.txt", text.encode(encoding))) == text


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
@pytest.mark.parametrize(
    "suffix",
    [b"caf\xc3", b"\xa9 2020\n" + WESTERN.encode(), WESTERN.encode("cp1252") * 50],
    ids=["truncated", "invalid byte", "mixed"],
)
def test_damaged_utf8_error_names_line_and_option(tmp_path, name, suffix):
    with pytest.raises(SummarizerError, match=r"line 4 is not valid UTF-8.*--encoding"):
        read(write_file(tmp_path, name, WESTERN.encode() * 3 + suffix))


@pytest.mark.parametrize(
    ("label", "encoding", "text"),
    [
        ("windows-1251", "cp1251", RUSSIAN),
        ("windows-1257", "cp1257", "The ferry sails from Klaipėda to Rīga."),
        ("gb2312", "gb18030", "朱镕基说桥修好了，𠀀。"),
        ("shift_jis", "cp932", "①新しい橋が開きました。"),
        ("iso-8859-1", "cp1252", "The café’s “rosé” costs €5."),
        ("utf-16", "utf-8", RUSSIAN),
        ("windows-1251", "utf-8-sig", RUSSIAN),
        ("unknown", "utf-8", RUSSIAN),
    ],
)
def test_declared_label_follows_whatwg_mapping(files_extra, tmp_path, label, encoding, text):
    page = f'<html><meta charset="{label}"><body><p>{text}</p></body></html>'
    assert read(write_file(tmp_path, "a.html", page.encode(encoding))) == text


def test_nul_byte_error_names_line(tmp_path):
    with pytest.raises(SummarizerError, match="line 2 has a NUL byte"):
        read(write_file(tmp_path, "a.txt", f"{HARBOUR}\n\0{VINEYARD}".encode()))


def test_encoding_argument_overrides_declared_label(files_extra, tmp_path):
    page = f'<html><meta charset="latin1"><body><p>{RUSSIAN}</p></body></html>'
    assert read(write_file(tmp_path, "a.html", page.encode("cp866")), encoding="cp866") == RUSSIAN


@pytest.mark.parametrize("encoding", ["nope", "base64"])
def test_unknown_encoding_is_rejected(tmp_path, encoding):
    with pytest.raises(SummarizerError, match=f"unknown encoding '{encoding}'"):
        read(write_file(tmp_path, "a.txt", b"Fine."), encoding=encoding)


@pytest.mark.parametrize("command", [["summarize"], ["keyphrases"], ["compare", "--configs=lead"]])
def test_encoding_option(tmp_path, command):
    path = write_file(tmp_path, "a.txt", "The cafÃ© is open.".encode("cp1252"))
    assert "cafÃ" in invoke_cli(*command, path, "--encoding", "cp1252").stdout


def test_encoding_option_applies_to_seen_files(tmp_path):
    seen = write_file(tmp_path, "seen.txt", "The cafÃ© is open.".encode("cp1252"))
    path = write_file(tmp_path, "a.txt", seen.read_bytes() + b" Ferries sail daily.")
    result = invoke_cli("summarize", path, "--seen", seen, "--encoding", "cp1252")
    assert result.stdout.strip() == "Ferries sail daily."
