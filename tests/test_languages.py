"""Language detection and tags in each interface. All texts are model-written."""

import csv
import json
import subprocess
import sys
import tempfile

import pytest
import spacy

import spacy_summ
from spacy_summ import SummarizerError, extract_keyphrases, summarize
from spacy_summ.text import language_detection
from support import invoke_cli
from support.texts import HARBOUR

TEXTS = {
    "de": "Die Fähre fährt wieder, und die Leute auf der Insel sind froh, dass sie da ist.",
    "es": "El teatro de la ciudad abre sus puertas. La entrada de la primera función es gratuita.",
    "fr": "Le conseil municipal a adopté un nouveau plan de transport pour les cinq ans à venir.",
    "pt": "A prefeitura anunciou ontem que a nova ponte ficará pronta no próximo verão.",
    "nl": "De gemeente is van plan om de oude brug te vervangen, of hem te laten herstellen.",
    "pl": "To jest nowy most, który miasto zbudowało, by skrócić drogę do szkoły.",
    "nb": "Kommunen vil bygge en ny bro over elva, og arbeidet skal være ferdig til sommeren.",
    "ru": "Городской совет решил построить новый мост через реку к следующему лету.",
    "hi": "नगर परिषद ने नदी पर एक नया पुल बनाने का फैसला किया है।",
    "ja": "市議会、新防波堤建設計画を承認",
    "ko": "시의회는 새 방파제 건설을 승인했다.",
    "th": "สภาเมืองอนุมัติให้สร้างสะพานใหม่",
    "zh": "我们在村里修了一座新的桥。",
    "xx": "Halmashauri ya mji imeamua kujenga daraja jipya juu ya mto mwaka ujao.",
}


@pytest.mark.parametrize("lang", TEXTS)
@pytest.mark.parametrize("setting", [None, "auto"])
def test_detected_language_gives_result_of_explicit_one(lang, setting):
    result = summarize(TEXTS[lang], lang=setting).to_json()
    assert result == summarize(TEXTS[lang], lang=lang).to_json()
    assert result["lang"] == lang


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Hi",
        "Die Hard",
        "12:30 14:45 16:00 17:15 18:30",
        "Quarterly revenue: 4.2m. Margin: 12%.",
    ],
)
def test_english_stays_where_text_is_too_short(text):
    assert summarize(text).to_json()["lang"] == "en"


def test_english_front_matter_does_not_decide():
    assert summarize(HARBOUR[:400] + "\n\n" + f"{TEXTS['de']} " * 40).to_json()["lang"] == "de"


def test_keyphrases_use_detected_stop_words():
    phrases = [phrase.text.lower() for phrase in extract_keyphrases(TEXTS["es"])]
    assert phrases
    assert not any(phrase.startswith(("el ", "la ", "de ")) for phrase in phrases)


def test_explicit_language_decides(tmp_path):
    german, config_path = TEXTS["de"], tmp_path / "own.cfg"
    config_path.write_text(
        spacy_summ.config.find_config("lead").read_text().replace('"en"', '"fr"')
    )
    summaries = [
        summarize(german, lang="fr"),
        summarize(spacy.blank("fr")(german)),
        summarize(german, nlp=spacy.blank("fr")),
        summarize(german, config=spacy_summ.load(lang="fr")),
        summarize(german, config=config_path),
    ]
    assert {summary.to_json()["lang"] for summary in summaries} == {"fr"}
    assert summarize(german, config=config_path, lang="auto").to_json()["lang"] == "de"


@pytest.mark.parametrize(
    ("tag", "expected"),
    [
        ("pt-BR", "pt"),
        ("en_US", "en"),
        ("eng", "en"),
        ("DE", "de"),
        ("zh-Hant", "zh"),
        ("no", "nb"),
    ],
)
def test_language_tags_are_normalized(tag, expected):
    assert summarize("Text.", lang=tag).to_json()["lang"] == expected
    assert spacy_summ.load("lead", lang=tag).lang == expected


@pytest.mark.parametrize("tag", ["english", "qq", "en.stop_words", "../en", 7])
def test_unknown_language_is_named(tag):
    with pytest.raises(SummarizerError, match="spaCy has no language"):
        summarize("Text.", lang=tag)


def test_command_reports_detected_language_without_warning():
    result = invoke_cli("summarize", "-", "--json", stdin=TEXTS["de"])
    assert (json.loads(result.stdout)["lang"], result.stderr) == ("de", "")


def test_batch_detects_each_row_unless_column_names_language(tmp_path):
    rows = [(TEXTS["de"], ""), (TEXTS["es"], "pt-BR"), (TEXTS["fr"], ""), (HARBOUR, "klingon")]
    with (source := tmp_path / "in.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("text", "locale"), *rows])

    def run_batch(*arguments):
        output = tmp_path / "out.jsonl"
        invoke_cli("batch", source, output, "--keyphrases", 2, "--overwrite", *arguments)
        return [json.loads(line) for line in output.read_text("utf-8").splitlines()]

    assert [record["lang"] for record in run_batch()] == ["de", "es", "fr", "en"]
    records = run_batch("--lang-column", "locale")
    assert [record["lang"] for record in records] == ["de", "pt", "fr", None]
    assert "klingon" in records[-1]["error"]


def test_detector_that_cannot_load_stops_batch_without_losing_rows(tmp_path, monkeypatch):
    (source := tmp_path / "in.jsonl").write_text(json.dumps({"text": TEXTS["de"]}))
    output = tmp_path / "out.jsonl"
    language_detection._load_identifier.cache_clear()
    with monkeypatch.context() as patch:
        patch.setattr(tempfile, "tempdir", str(tmp_path / "absent"))
        assert "language detector" in invoke_cli("batch", source, output).stderr
    assert invoke_cli("batch", source, output).exit_code == 0
    assert json.loads(output.read_text("utf-8"))["summary"] == TEXTS["de"]


@pytest.mark.slow
def test_english_does_not_load_detector():
    code = f"import sys, spacy_summ; spacy_summ.summarize({HARBOUR!r}); print(*sys.modules)"
    result = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert "py3langid" not in result.stdout.split()
