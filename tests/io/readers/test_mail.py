"""EML and mbox files."""

import pytest

from spacy_summ import SummarizerError
from spacy_summ.io.reader import parse
from spacy_summ.text.blocks import BODY_TYPES, BlockType
from support.mail import HTML_QUOTES, HTML_REPLY, NEW, OLD, REPLY, make_mbox, make_message

EXPECTED_REPLY = [("Ida Holm", BlockType.QUOTATION, OLD), ("Per Dahl", BlockType.PARAGRAPH, NEW)]


def read_body(content):
    text = parse(bytes(content), "-")
    return [
        (block.speaker, block.type, text[block.start : block.end])
        for block in text.blocks
        if block.type in BODY_TYPES
    ]


@pytest.mark.parametrize("transfer_encoding", ["quoted-printable", "base64", "8bit"])
def test_reply_has_the_new_and_the_quoted_message(transfer_encoding):
    message = make_message(REPLY, cte=transfer_encoding)
    message.add_alternative("<p>The HTML part.</p>", subtype="html")
    message.add_attachment("An attached text.", filename="a.txt")
    assert read_body(message) == EXPECTED_REPLY
    text = parse(bytes(message), "a.eml")
    assert text.headline == "Ferry"
    first_blocks = [block for block in text.blocks if block.starts_message]
    assert [block.speaker for block in first_blocks] == ["Ida Holm", "Per Dahl"]


def test_padded_soft_line_break_is_removed():
    content = bytes(make_message(REPLY, cte="quoted-printable"))
    assert b"=\n" in content
    assert read_body(content.replace(b"=\n", b"= \n")) == EXPECTED_REPLY


@pytest.mark.parametrize("quote", HTML_QUOTES)
def test_html_part_is_read_without_a_plain_part(quote):
    assert read_body(make_message(HTML_REPLY.format(quote), subtype="html")) == EXPECTED_REPLY


@pytest.mark.parametrize(
    ("charset", "text"),
    [("iso-8859-1", "Færgen går."), ("koi8-r", "Паром идёт."), ("iso-2022-jp", "船が出ます。")],
)
def test_declared_charset_is_decoded(charset, text):
    message = make_message(f"{text} {text}", f"AW: {text}", "Åse Ørn", charset=charset)
    assert read_body(message) == [("Åse Ørn", BlockType.PARAGRAPH, f"{text} {text}")]
    assert parse(bytes(message), "-").headline == text


@pytest.mark.parametrize(
    ("delsp", "body"), [("no", "We sail to \nOslo."), ("yes", "We sail to Os \nlo.")]
)
def test_flowed_lines_are_joined(delsp, body):
    message = make_message(body, params={"format": "flowed", "delsp": delsp})
    assert [text for *_, text in read_body(message)] == ["We sail to Oslo."]


def test_thread_is_in_date_order_without_repeated_quotes():
    original = make_message(OLD, "Ferry", "Ida Holm", day=2)
    assert read_body(make_mbox(make_message(REPLY), original, original)) == [
        ("Ida Holm", BlockType.PARAGRAPH, OLD),
        ("Per Dahl", BlockType.PARAGRAPH, NEW),
    ]


def test_forward_without_a_comment_has_the_original_sender():
    message = make_message(f"From: Ida Holm <ida@example.org>\nSent: Monday\n\n{OLD}")
    assert [(speaker, text) for speaker, _, text in read_body(message)] == [("Ida Holm", OLD)]


def test_absent_message_is_kept_once():
    second = make_message("Good news.\n\n> " + REPLY.replace("\n", "\n> "), sender="Liv", day=4)
    assert read_body(make_mbox(make_message(REPLY), second)) == [
        *EXPECTED_REPLY,
        ("Liv", BlockType.PARAGRAPH, "Good news."),
    ]


def test_quote_with_another_fact_is_kept():
    original = make_message(OLD.replace("October", "May"), "Ferry", "Ida Holm", day=2)
    assert read_body(make_mbox(original, make_message(REPLY)))[1:] == EXPECTED_REPLY


def test_each_thread_has_a_heading():
    messages = make_message(OLD, "Ferry", day=1), make_message("It is paid.", "Bill", day=2)
    text = parse(make_mbox(*messages, make_message(NEW)), "-")
    assert text.split("\n\n") == ["Ferry", OLD, NEW, "Bill", "It is paid."]
    assert [text[start:end] for start, end in text.headings] == ["Ferry", "Bill"]


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        (b"Holm, Ida <ida@example.org>", "Holm, Ida"),
        (b"ida at example.org (Ida Holm)", "Ida Holm"),
        (b"ida@example.org", "ida@example.org"),
        (b"=?utf-8?q?=C3=85se?=\n <a@example.org>", "Åse"),
        (b"\xc3\x85se <a@example.org>", "Åse"),
        (b"\xc5se <a@example.org>", "Åse"),
    ],
)
def test_sender_is_decoded(header, expected):
    content = b"From: %b\nSubject: Agreed\nContent-Type: text/plain; charset=latin1\n\nAgreed"
    assert read_body(content % header) == [(expected, BlockType.PARAGRAPH, "Agreed")]


@pytest.mark.parametrize("line_end", [b"\r\n", b"\r"])
def test_line_ends_do_not_change_the_result(line_end):
    content = make_mbox(make_message(REPLY), make_message("It is paid.", day=4))
    assert parse(content.replace(b"\n", line_end), "a.mbox") == parse(content, "a.mbox")


@pytest.mark.parametrize("escape", ["", ">"])
def test_body_line_that_starts_with_from_is_kept(escape):
    content = make_mbox(make_message(f"It is ready.\n\n{escape}From Monday we sail at 9:30.\n"))
    assert [text for *_, text in read_body(content)][1] == "From Monday we sail at 9:30."


@pytest.mark.parametrize("text", ["From here we sail.\n", "From: Oslo\nDate: 2 May\n\nWe sail."])
def test_prose_is_not_detected_as_mail(text):
    assert parse(text.encode(), "-") == text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"Note: the ferry is late.\n\nWe wait.", "header is missing"),
        (b"Content-Type: multipart/encrypted; boundary=a\n\n--a\n\nx\n--a--", "encrypted"),
        (b"Content-Type: multipart/mixed; boundary=a\n\nText.", "no MIME boundary"),
        (b"Content-Type: message/rfc822\n\n" * 2000, "nested too deeply"),
        (make_mbox(make_message("é")).replace(b"\xa9", b"!"), "message 1: line 1 is not valid"),
        (bytes(make_message("a")).replace(b"Ferry", b"Caf\xe9 \xe0 midi"), "not valid UTF-8"),
        (b"From a 9:00\nTo: b\n\n" * 20_001, "limit of 20,000 messages"),
    ],
    ids=["header", "encrypted", "boundary", "nesting", "charset", "subject", "count"],
)
def test_invalid_file_is_rejected(content, message):
    with pytest.raises(SummarizerError, match=message):
        parse(content, "a.eml")
