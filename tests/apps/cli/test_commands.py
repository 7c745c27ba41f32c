import json
import os
import subprocess
import sys

import pytest

import spacy_summ
from support import invoke_cli
from support.texts import HARBOUR, VINEYARD

FRENCH = "Le café a rouvert près du marché. Le café sert des crêpes à 5 €. “Très bon”, dit Zoé."


@pytest.fixture
def file(tmp_path):
    (tmp_path / "harbour.txt").write_text(HARBOUR)
    return tmp_path / "harbour.txt"


def test_output_matches_the_python_api(file):
    summary = spacy_summ.summarize(HARBOUR, words=30, config="lsa")
    args = ["--words", 30, "--config", "lsa"]
    assert invoke_cli("summarize", file, *args).stdout == summary.text + "\n"
    assert invoke_cli("summarize", "-", *args, stdin=HARBOUR).stdout == summary.text + "\n"
    assert json.loads(invoke_cli("summarize", file, *args, "--json").stdout) == summary.to_json()


@pytest.mark.parametrize(
    ("text", "lang", "lines"),
    [
        (
            "Boats sail at dawn. Bring these things:\n\nA warm coat for the deck\n\n"
            "The trip takes\ntwo hours. Dogs ride free 🐕",
            "en",
            [
                "Boats sail at dawn. Bring these things:",
                "A warm coat for the deck",
                "The trip takes two hours. Dogs ride free 🐕",
            ],
        ),
        (
            "船在黎明出发。请带外套\n\n航程两小时。",
            "zh",
            ["船在黎明出发。请带外套", "航程两小时。"],
        ),
    ],
)
def test_unterminated_sentence_is_followed_by_a_newline(text, lang, lines):
    result = invoke_cli("summarize", "-", "--lang", lang, "--ratio", 1, stdin=text)
    assert result.stdout.splitlines() == lines


def test_overrides_are_accepted_at_any_position(file):
    expected = spacy_summ.summarize(HARBOUR, sentences=1, config="tfidf").text + "\n"
    scorer = ["--components.scorer.factory", "tfidf_scorer"]
    budget = "--components.selector.sentences=1"
    assert invoke_cli("summarize", *scorer, file, "--config", "lsa", budget).stdout == expected


@pytest.mark.slow
def test_model_option_preprocesses_the_text(file, trained_nlp):
    expected = spacy_summ.summarize(HARBOUR, nlp=trained_nlp).text
    assert invoke_cli("summarize", file, "--model", "en_core_web_sm").stdout.strip() == expected


def test_summary_components_of_the_model_are_used(file, tmp_path):
    nlp = spacy_summ.load("klsum", overrides={"components.selector.sentences": 1})
    nlp.to_disk(tmp_path / "model")
    output = invoke_cli("summarize", file, "--model", tmp_path / "model").stdout
    assert output.strip() == nlp(HARBOUR)._.summary.text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encoding_is_detected(tmp_path, encoding):
    (tmp_path / "text").write_bytes(FRENCH.replace(". ", ".\r\n").encode(encoding))
    assert invoke_cli("summarize", tmp_path / "text", "--lang", "fr").stdout == FRENCH + "\n"


@pytest.mark.parametrize(
    ("content", "args", "message"),
    [
        (None, [], "No such file"),
        (b" \n", [], "is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01\x81\x8d", [], "an image"),
        ("The café’s rosé.".encode() + b"\xff", [], "--encoding"),
        (b"Fine.", ["--wrods", "5"], "no option --wrods"),
        (b"Fine.", ["--words", "0"], "words is 0"),
        (b"Fine.", ["--order", "random"], "order is 'random'"),
        (b"Fine.", ["--lang", "zz"], "no language 'zz'"),
        (b"Fine.", ["--config", "nope"], "no config 'nope'"),
        (b"Fine.", ["--model", "nope"], "spacy download nope"),
    ],
)
def test_invalid_input_prints_a_one_line_error(tmp_path, content, args, message):
    if content:
        (tmp_path / "text").write_bytes(content)
    result = invoke_cli("summarize", tmp_path / "text", *args)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr
    assert result.stderr.count("\n") == 1


@pytest.mark.slow
def test_output_is_utf8_in_any_locale():
    text = "Поезд пришёл вовремя."
    output = subprocess.check_output(
        [sys.executable, "-m", "spacy_summ", "summarize", "-", "--lang", "ru"],
        input=text.encode(),
        env={**os.environ, "PYTHONIOENCODING": "cp1252"},
    )
    assert output.decode().strip() == text


def test_multiple_files_with_query_seen_and_pin(file, tmp_path):
    other, seen = tmp_path / "vineyard.txt", tmp_path / "seen.txt"
    other.write_text(VINEYARD)
    seen.write_text(VINEYARD[:43])
    output = invoke_cli(
        "summarize", file, other, "--query", "frost", "--seen", seen, "--pin", 3, "--json"
    )
    expected = spacy_summ.summarize([HARBOUR, VINEYARD], query="frost", seen=VINEYARD[:43], pin=[3])
    assert json.loads(output.stdout) == expected.to_json() | {"sources": [str(file), str(other)]}
    assert "candles" in expected.text


def test_short_accented_cp1252_text_is_decoded():
    text = "Olá, não há pão."
    assert (
        invoke_cli("summarize", "-", "--lang", "pt", stdin=text.encode("cp1252")).stdout
        == text + "\n"
    )


@pytest.mark.slow
def test_a_plain_summary_starts_without_importing_scipy(file):
    command = [sys.executable, "-X", "importtime", "-m", "spacy_summ", "summarize", file]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "spacy_summ.models.summarizer.inference" in imported
    assert "scipy.sparse" not in imported
