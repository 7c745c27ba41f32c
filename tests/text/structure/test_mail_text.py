import random

import pytest

from spacy_summ.text.blocks import BlockType
from spacy_summ.text.structure.mail import get_span_text, split_message

NEW, OLD = "The ferry runs again from Monday.", "Is the ferry still out of service?"


def get_body(text):
    spans = [span for span in split_message(text) if span.type != BlockType.BOILERPLATE]
    return [(span.message_index, span.sender, get_span_text(text, span)) for span in spans]


@pytest.mark.parametrize("prefix", ["> ", ""])
@pytest.mark.parametrize(
    "introduction",
    [
        "On Mon, 2 Mar 2026 at 10:15 AM, Ida Holm <ida@example.org> wrote:",
        "On Mon, 2 Mar 2026 at 10:15, Ida Holm <\nida@example.org> wrote:",
        "On Monday, 2 March 2026 at 10:15, Ida Holm <ida@example.org>\nwrote:",
        "Am 02.03.2026 um 10:15 schrieb Ida Holm:",
        "Ida Holm <ida@example.org> schrieb am Mo., 2. März 2026, 10:15:",
        "Le 2 mars 2026 à 10:15, Ida Holm <ida@example.org> a écrit :",
        "El lun, 2 mar 2026 a las 10:15, Ida Holm (<ida@example.org>) escribió:",
        "пн, 2 мар. 2026 г. в 10:15, Ida Holm <ida@example.org>:",
        "Ida Holm <ida@example.org> 于2026年3月2日周一 10:15写道：",
        "-----Original Message-----\nFrom: Ida Holm [mailto:ida@example.org]\nSent: Monday\n",
        "________________\nFrom: Ida Holm\nSent: Monday\nTo: Per;\nLiv\nSubject: Ferry\n",
        "Von: Ida Holm <ida@example.org>\nGesendet: Montag\nBetreff: Fähre\n",
        "---------- Forwarded message ---------\nFrom: Ida Holm <ida@example.org>\nDate: Monday\n",
        "Begin forwarded message:\n\nFrom: Ida Holm <ida@example.org>\nSubject: Ferry\n",
    ],
)
def test_quoted_message_has_its_sender(introduction, prefix):
    text = f"{NEW}\n\n{introduction}\n{prefix}Hi Per,\n{prefix}\n{prefix}{OLD}\n"
    assert get_body(text) == [(0, None, NEW), (1, "Ida Holm", OLD)]


@pytest.mark.parametrize(
    "ending",
    [
        "Kind regards,\nPer Dahl\nHead of operations, Fjord Lines Ltd.",
        "Thanks, Per",
        "Mit freundlichen Grüßen\n\nPer Dahl",
        "-- \nPer Dahl\nWe carry you across the water.",
        "\nPer Dahl\nHarbour master\nTel. +47 5550 1234 56",
        "\n-Per",
        "Sent from my iPhone",
        "\n[cid:image001.png@01D]",
        "\nThis email is confidential and is intended solely for\nthe addressee.",
        "\n______\nferry-users mailing list\nhttps://example.org/mailman/listinfo/ferry-users",
        "\nYou received this message because you are subscribed to the group.",
    ],
)
def test_greeting_and_ending_are_boilerplate(ending):
    assert get_body(f"Dear Ida and Liv,\n{NEW}\n{ending}\n") == [(0, None, NEW)]


@pytest.mark.parametrize(
    "paragraphs",
    [
        ["The count is done.", "Life Jackets", "40 on board"],
        ["Hi Ida, the ferry is late."],
        ["Thanks for the report, which I sent to the board."],
        ["This email is confidential: we are selling the ferry."],
        ["In 2019 the inspector wrote:", "The hull is sound."],
        ["Your trip is booked.", "From: Oslo", "To: Bergen", "Date: 2 May"],
        ["These people have agreed:", "Ida Holm", "Per Dahl"],
        ["Sent from the yard on Monday, the parts arrive today."],
    ],
)
def test_text_that_resembles_boilerplate_is_body(paragraphs):
    assert [text for *_, text in get_body("\n".join(paragraphs))] == paragraphs


def test_text_after_a_closing_is_body():
    text = f"{NEW}\n\nThanks!\n\nThe fare is unchanged.\n\nBest,\nPer\n\nP.S. Bring your own lunch"
    expected = [NEW, "The fare is unchanged.", "P.S. Bring your own lunch"]
    assert [text for *_, text in get_body(text)] == expected


def test_inline_reply_keeps_its_new_lines():
    text = f"Ida wrote:\n>> Any news?\n> {OLD}\n\n{NEW}\n\n> And the fare?\nIt is unchanged.\n"
    assert [(index, text) for index, _, text in get_body(text)] == [
        (1, "Any news?"),
        (2, OLD),
        (0, NEW),
        (2, "And the fare?"),
        (0, "It is unchanged."),
    ]


def test_leading_header_block_belongs_to_the_new_message():
    assert get_body(f"From: Per <per@example.org>\nSubject: Ferry\n\n{NEW}") == [(0, "Per", NEW)]


def test_hard_wraps_are_undone_and_list_items_stay_apart():
    lines = ["The harbour board has agreed that the ferry will run again from", "Monday, with:"]
    text = "\r\n".join([*lines, "- two crews", "- a new", "  timetable"])
    assert [text for *_, text in get_body(text)] == [
        " ".join(lines),
        "two crews",
        "a new timetable",
    ]


def test_spans_are_ordered_and_cover_every_word():
    fragments = [NEW, "Ida wrote:", "From: a@example.org", "To: b", "-- ", "Hi,", "Thanks", "> "]
    for seed in range(300):
        text = "".join(random.Random(seed).choices([*fragments, *"\n\n\n\r\t -"], k=30))
        spans = split_message(text)
        offsets = [offset for span in spans for offset in span[:2]]
        assert offsets == sorted(offsets), seed
        covered = "".join(text[span.start : span.end] for span in spans)
        assert [*filter(str.isalnum, covered)] == [*filter(str.isalnum, text)], seed
