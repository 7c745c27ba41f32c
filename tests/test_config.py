"""The shipped configs, and `load`."""

import pytest
import spacy
from spacy.cli import app as spacy_command
from typer.testing import CliRunner

import spacy_summ
from spacy_summ.config import find_config, is_neural, list_configs
from support import get_saliences, get_texts, require_package
from support.texts import HARBOUR


@pytest.mark.parametrize("name", [name for name in list_configs() if not is_neural(name)])
@pytest.mark.slow
def test_each_config_assembles_packages_and_loads(name, tmp_path):
    source = find_config(name).read_text()
    for model in ("en_core_web_sm", "en_core_web_md"):
        if model in source:
            require_package(model)
    assembled_path, package_directory = tmp_path / "assembled", tmp_path / "packages"
    package_directory.mkdir()
    for command in (
        ["assemble", find_config(name), assembled_path],
        ["package", assembled_path, package_directory, "--build", "none"],
    ):
        assert CliRunner().invoke(spacy_command, list(map(str, command))).exit_code == 0
    expected = spacy_summ.load(name)(HARBOUR)._.summary
    assert len(expected) == 3
    [saved] = package_directory.glob("*/*/*/config.cfg")
    assert spacy.load(saved.parent)(HARBOUR)._.summary == expected
    assert spacy_summ.summarize(HARBOUR, config=assembled_path) == expected


@pytest.mark.slow
def test_sourced_config_tags_match_source_pipeline(trained_nlp):
    text = "The colour of their neighbour's favourite theatre was grey, cos they realised it."
    doc = spacy_summ.load("en_core_web_sm")(text)
    assert [(t.norm_, t.tag_) for t in doc] == [(t.norm_, t.tag_) for t in trained_nlp(text)]


def test_factory_line_selects_algorithm(tmp_path):
    path = tmp_path / "custom.cfg"
    for name in ("lexrank", "lsa", "tfidf"):
        path.write_text(find_config("lexrank").read_text().replace("lexrank_", f"{name}_"))
        doc = spacy_summ.summarize(HARBOUR, config=path).doc
        assert get_saliences(doc) == get_saliences(spacy_summ.load(name)(HARBOUR))


@pytest.mark.slow
def test_load_applies_language_and_overrides():
    nlp = spacy_summ.load("klsum", lang="fr", overrides={"components.selector.sentences": 1})
    text = "Le pont est fermé. Le pont ancien est fermé aux camions. Il pleut."
    assert nlp.lang == "fr"
    assert len(get_texts(nlp(text)._.summary)) == 1
