"""Summaries by section, and the section, page, time and speaker of a sentence."""

import json
import pickle

import pytest
import spacy
from spacy.tokens import Doc

from spacy_summ import SummarizerError, Summary, explain, render, summarize
from spacy_summ.text.blocks import Block, BlockType
from spacy_summ.text.structured_text import StructuredText
from support import invoke_cli, require_package
from support.table_files import run_lead_batch, write_jsonl

LEAD = "The harbour board reports each spring on the state of the port."
BODIES = {
    "Tides": [
        "Spring tides flooded the lower quay four times during the year.",
        "Engineers raised the quay wall by half a metre against the tides.",
        "A new gauge now records the water level every minute.",
    ],
    "Ships & <boats>": [
        "Three hundred ships called at the port, most of them with timber.",
        "The largest ships had to wait for high water outside the bar.",
        "Two pilots retired in autumn after thirty years of service.",
    ],
}
TIDES, SHIPS = BODIES.values()
REPORT = "\n\n".join(
    ["# Annual report", LEAD]
    + [
        f"## {name}\n\n{first}\n\n### Details\n\n{' '.join(rest)}"
        for name, (first, *rest) in BODIES.items()
    ]
    + ["## References\n\nLee, A. (2020). Silt in northern ports. Harbour Press."]
)
LEAD_OUTLINE = [(None, 0, LEAD), ("Tides", 2, TIDES[0]), ("Ships & <boats>", 2, SHIPS[0])]
CONFIGS = ["default", "lead", "lexrank", "klsum", "submodular", "edmundson", "fksvm"]


def get_outline(summary):
    return [
        (section.heading, section.level, section.text) for section in summary.group_by_section()
    ]


def summarize_leads(text, **options):
    return summarize(text, sentences=1, per_section=True, config="lead", **options)


def find_sentence_index(sentence):
    return [sent.text.strip() for sent in summarize(REPORT).doc.sents].index(sentence)


def test_sections_are_those_of_highest_dividing_level():
    assert get_outline(summarize_leads(REPORT)) == LEAD_OUTLINE


@pytest.mark.parametrize("config", CONFIGS)
def test_budget_applies_to_each_section_and_to_reselection(config):
    summary = summarize(REPORT, sentences=1, per_section=True, config=config)
    assert [len(section.sentences) for section in summary.group_by_section()] == [1, 1, 1]
    restored = Doc(summary.doc.vocab).from_bytes(summary.doc.to_bytes())
    assert Summary(restored) == summary == Summary(restored, sentences=1)
    longer = summarize(REPORT, sentences=2, per_section=True, config=config)
    assert Summary(restored, sentences=2).text == longer.text
    assert len(Summary(restored, sentences=2, per_section=False)) == 2
    assert all(0 <= sent._.salience <= 1 for sent in summary.doc.sents)


def test_spare_budget_selects_no_heading_or_reference():
    summary = summarize(REPORT, sentences=9, per_section=True)
    assert summary.sentence_texts == [LEAD, *TIDES, *SHIPS]


def test_pins_and_exclusions_index_the_whole_doc():
    pin, exclude = find_sentence_index(TIDES[2]), find_sentence_index(SHIPS[0])
    summary = summarize_leads(REPORT, pin=[pin], exclude=[exclude])
    assert summary.sentence_texts == [LEAD, TIDES[2], SHIPS[1]]
    summary.doc._.summary_pin = None
    assert summary.doc._.summary.sentence_texts == [LEAD, TIDES[0], SHIPS[1]]
    with pytest.raises(SummarizerError, match="both pinned and excluded"):
        summarize_leads(REPORT, pin=[pin], exclude=[pin])


def test_pin_in_section_without_body_text_is_selected():
    summary = summarize_leads(REPORT, pin=[find_sentence_index("Harbour Press.")])
    assert get_outline(summary)[-1] == ("References", 2, "Harbour Press.")


def test_keywords_leave_out_sections_without_a_match():
    summary = summarize(REPORT, per_section=True, config="keywords", query="pilots")
    assert get_outline(summary) == [("Ships & <boats>", 2, SHIPS[2])]
    assert Summary(summary.doc, sentences=2).text == SHIPS[2]


def test_each_source_is_divided_separately():
    plain = f"Tides\n\n{' '.join(TIDES)}\n\nShips\n\n{' '.join(SHIPS)}"
    summary = summarize_leads([REPORT, "", plain])
    assert get_outline(summary) == [*LEAD_OUTLINE, ("Tides", 1, TIDES[0]), ("Ships", 1, SHIPS[0])]
    assert [section.source for section in summary.group_by_section()] == [0, 0, 0, 2, 2]
    last = summary.to_json()["sentences"][-1]
    assert (last["section"], plain[last["start"] : last["end"]]) == ("Ships", SHIPS[0])


def test_parts_give_way_to_their_items():
    blocks = [
        Block(text, BlockType.HEADING, level) if level else Block(text)
        for text, level in [
            ("PART I", 1), ("Item 1. Tides", 2), (TIDES[0], 0), ("Item 2. Walls", 2), (TIDES[1], 0),
            ("PART II", 1), ("Item 3. Ships", 2), (SHIPS[0], 0),
        ]
    ]  # fmt: skip
    sections = summarize_leads(StructuredText.from_blocks(blocks)).group_by_section()
    assert [x.heading for x in sections] == ["Item 1. Tides", "Item 2. Walls", "Item 3. Ships"]


@pytest.mark.parametrize("text", ["", " \n", "# Only a heading\n\n## And another", LEAD])
def test_text_without_sections_is_summarized_whole(text):
    assert summarize_leads(text).text == summarize(text, sentences=1, config="lead").text


def test_any_summary_groups_by_section():
    summary = summarize(REPORT, sentences=3, config="lead")
    assert get_outline(summary) == [(None, 0, LEAD), ("Tides", 2, " ".join(TIDES[:2]))]


def test_doc_of_user_pipeline_selects_per_section():
    nlp = spacy.blank("en")
    nlp.add_pipe("lexrank_scorer")
    summary = nlp(REPORT)._.summarize(sentences=1, per_section=True)
    assert [section.heading for section in summary.group_by_section()] == [None, *BODIES]
    assert pickle.loads(pickle.dumps(summary)).is_per_section


def test_explain_covers_each_section():
    summary = summarize(REPORT, sentences=1, per_section=True)
    assert [explanation["text"] for explanation in explain(summary)] == summary.sentence_texts


def test_command_and_html_show_an_outline():
    arguments = ["summarize", "-", "--per-section", "--sentences", 1, "--config", "lead"]
    expected = f"{LEAD}\n\nTides\n{TIDES[0]}\n\nShips & <boats>\n{SHIPS[0]}\n"
    assert invoke_cli(*arguments, stdin=REPORT).stdout == expected
    html = render(summarize_leads(REPORT))
    assert f'Ships &amp; &lt;boats&gt;</h3><blockquote dir="auto">{SHIPS[0]}</blockquote>' in html


def get_locations(sentences):
    names = ("section", "page", "time", "speaker")
    return [{name: sentence[name] for name in names if name in sentence} for sentence in sentences]


RECORDING = StructuredText.from_blocks(
    [
        Block(LEAD),
        Block("Tides", BlockType.HEADING, 1, page=2),
        Block(TIDES[0], page=2),
        Block(TIDES[1], BlockType.TURN, time=0, speaker="Ann"),
    ]
)
LOCATIONS = [{}, {"section": "Tides", "page": 2}, {"section": "Tides", "time": 0, "speaker": "Ann"}]


def test_json_has_only_the_locations_that_the_source_gives():
    assert get_locations(summarize(RECORDING, config="lead").to_json()["sentences"]) == LOCATIONS


def test_http_has_only_the_locations_that_the_source_gives():
    require_package("fastapi")
    from fastapi.testclient import TestClient

    from spacy_summ.apps.web.app import make_app

    file = {"text": RECORDING, "blocks": json.loads(json.dumps(RECORDING.blocks))}
    with TestClient(make_app(), base_url="http://localhost") as client:
        body = {"text": [file], "config": "lead", "per_section": True}
        assert (
            get_locations(client.post("/api/summarize", json=body).json()["sentences"]) == LOCATIONS
        )


@pytest.mark.slow
def test_parquet_chunks_with_different_locations_share_a_schema(tmp_path, monkeypatch):
    require_package("pyarrow")
    from pyarrow.parquet import read_table

    monkeypatch.setattr("spacy_summ.apps.batch.source._MAX_CHUNK_ROWS", 1)
    mail = f"From: Ann <ann@example.org>\nSubject: Port\n\n{LEAD}"
    source = write_jsonl(tmp_path / "in.jsonl", [{"text": x} for x in (LEAD, mail, REPORT)])
    output = run_lead_batch(source, "out.parquet", "--per-section", "--sentences", 1)
    rows = read_table(output)["sentences"].to_pylist()
    assert [(row[-1]["section"], row[-1]["speaker"]) for row in rows] == [
        (None, None),
        (None, "Ann"),
        ("Ships & <boats>", None),
    ]
