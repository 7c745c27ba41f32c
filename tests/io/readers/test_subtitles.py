"""WebVTT and SRT files."""

import pytest

from spacy_summ import SummarizerError, summarize
from spacy_summ.io.reader import parse
from spacy_summ.text.blocks import BlockType
from support.subtitles import MEETING, SRT, TEAMS, ZOOM, make_vtt


def read_turns(content, name="-"):
    text = parse(content.encode(), name)
    assert {block.type for block in text.blocks} == {BlockType.TURN}
    return [(block.speaker, text[block.start : block.end]) for block in text.blocks]


@pytest.mark.parametrize("content", [ZOOM, TEAMS, SRT], ids=["zoom", "teams", "srt"])
def test_meeting_has_whole_sentences_with_speaker_and_time(content):
    order = [0, 1, 2, 4, 3, *range(5, len(MEETING))]
    assert read_turns(content) == [MEETING[index] for index in order]
    text = parse(content.encode(), "-")
    assert [block.time for block in text.blocks] == [5 * index for index in order]
    assert "for the island, which is behind schedule.\n\nMm-hmm." in text
    assert "in October, three months later" in text
    assert text == parse(ZOOM.encode(), "a.vtt")


@pytest.mark.parametrize("content", [ZOOM, TEAMS], ids=["zoom", "teams"])
def test_meeting_summary_has_the_delay_the_cost_and_the_decision(content):
    summary = summarize(parse(content.encode(), "-"), words=50)
    assert "the new ferry for the island, which is behind schedule." in summary.text
    assert MEETING[8][1] in summary.text
    assert MEETING[9][1] in summary.text


@pytest.mark.parametrize(
    "payloads",
    [
        [" \nthe<00:00:01.000><c> tide is</c>", "the tide is\nvery very", "very very\nvery high"],
        ["the tide is", "the tide is\nvery very", "very very\n ", "very very\nvery high"],
        ["the tide", "the tide is very", "the tide is very very very high"],
    ],
)
def test_rolling_captions_give_each_word_once(payloads):
    assert parse(make_vtt(payloads, 5).encode(), "-") == "the tide is very very very high"


def test_chinese_cues_are_joined_without_space():
    assert (
        parse(make_vtt(["渡轮将在十月", "开始运行。"], 5).encode(), "-") == "渡轮将在十月开始运行。"
    )


def test_spoken_repetition_is_kept():
    payloads = ["Stop the boat.", "Stop the boat.", "Stop the boat.", "Thank you."]
    assert parse(make_vtt(payloads, 5).encode(), "-") == " ".join(payloads)


def test_markup_notes_and_sounds_are_omitted():
    payloads = [
        "[Music]",
        "(door slams) <i>Fish &amp; chips</i> cost &lt; 5 [coughs] euros...",
        "...at the pier (the old one). ♪",
    ]
    content = make_vtt(payloads).replace("\n\n", "\n\nSTYLE\n::cue {}\n\nNOTE a draft\n\n", 1)
    assert parse(content.encode(), "-") == "Fish & chips cost < 5 euros at the pier (the old one)."


def test_srt_formatting_is_omitted():
    content = '1\n00:00:01,000 --> 00:00:02,000\n{\\an8}<font color="red">If a < b</font>, go.\n'
    assert read_turns(content) == [(None, "If a < b, go.")]


@pytest.mark.parametrize(
    ("payloads", "expected"),
    [
        (["<v Ida>Ready?</v> <v Per>Yes.</v>"], [("Ida", "Ready?"), ("Per", "Yes.")]),
        (["<v\xa0Ida\xa0Holm>Ready?"], [("Ida Holm", "Ready?")]),
        (["- Ready?\n- Yes."], [(None, "Ready?"), (None, "Yes.")]),
        (["IDA: Go.", "Now.", ">> Why?"], [("IDA", "Go."), ("IDA", "Now."), (None, "Why?")]),
        (["Remember: go.", "At 10:30."], [(None, "Remember: go."), (None, "At 10:30.")]),
        (["<v Ida>Note: go.", "<v Ida>Note: run."], [("Ida", "Note: go."), ("Ida", "Note: run.")]),
        (["渡し船は月曜日に\n再開します。"], [(None, "渡し船は月曜日に再開します。")]),
    ],
)
def test_speaker_labels(payloads, expected):
    assert read_turns(make_vtt(payloads)) == expected


def test_text_after_a_blank_line_belongs_to_its_cue():
    assert parse(make_vtt(["We sail\n\nat noon."]).encode(), "-") == "We sail at noon."


@pytest.mark.parametrize(("content", "ending"), [(SRT, "12\r\n00:0"), (TEAMS, "5f-a1/12-0")])
def test_truncated_last_timing_is_omitted(content, ending):
    assert read_turns(content + ending) == read_turns(content)


def test_pause_ends_an_unpunctuated_turn():
    assert parse(make_vtt(["we sail", "it rains"], 1).encode(), "-") == "we sail\n\nit rains"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Plain text.", "not valid WebVTT or SRT"),
        (
            make_vtt(["Go.", "Stop."]).replace("05.000 -->", "05.000 ->"),
            "line 6 has an invalid timing",
        ),
        (make_vtt(["[Music]"]), "empty"),
        ("WEBVTT\n" + " " * 20_000_000, "limit of 20 MB"),
    ],
    ids=["plain", "timing", "no speech", "size"],
)
def test_invalid_file_is_rejected(content, message):
    with pytest.raises(SummarizerError, match=message):
        parse(content.encode(), "a.vtt")
