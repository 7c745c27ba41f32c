"""Seeded, generated input. Set SPACY_SUMM_FUZZ to a factor, such as 200, for a longer run."""

import csv
import io
import json
import os
import random
import re
from contextlib import suppress

import pytest
import spacy

import spacy_summ
from spacy_summ import SummarizerError
from spacy_summ.config import split_configs
from spacy_summ.evaluation.records import read_records
from spacy_summ.text.normalization import remove_ignorable_chars
from support import invoke_cli
from support.archives import make_epub_members, make_pptx_members, make_shape
from support.documents import (
    HTML,
    MARKDOWN,
    make_archive,
    make_article_docx,
    make_article_pdf,
    write_file,
)
from support.mail import HTML_QUOTES, HTML_REPLY, REPLY, make_mbox, make_message
from support.subtitles import SRT, TEAMS, ZOOM
from support.texts import HARBOUR, VOCABULARY, make_unicode_text

FACTOR = int(os.environ.get("SPACY_SUMM_FUZZ", 1))


def hashable(text):
    return re.sub("[\ud800-\udfff]", "\ufffd", text)


def mutated(data, rng):
    data = bytearray(data)
    for _ in range(rng.choice([1, 1, 3, 10])):
        at, size = rng.randrange(len(data) + 1), rng.choice([0, 1, 1, 20])
        data[at : at + size] = rng.choice(
            [b"", rng.randbytes(1), rng.randbytes(size), bytes([rng.choice(b'"\n\r,;{}[]<>\\0')])]
        )
    return bytes(data)


@pytest.mark.parametrize("config", split_configs("all"))
def test_any_text_keeps_budgets_and_offsets(config):
    for number in range(24 * FACTOR):
        rng = random.Random(seed := f"{config} {number}")
        texts = [make_unicode_text(f"{seed} {n}") for n in range(rng.choice([1, 1, 3]))]
        unit, amount = rng.choice(["sentences", "words", "chars"]), rng.choice([1, 3, 30])
        request_options = (
            {rng.choice(["query", "title", "seen"]): make_unicode_text(seed)}
            if number % 3 == 0
            else {}
        )
        lang, clauses = rng.choice(["en", "de", "zh"]), number % 5 == 0
        summary = spacy_summ.summarize(
            texts, config=config, lang=lang, clauses=clauses, **request_options, **{unit: amount}
        )
        used = {"words": len(summary.text.split()), "chars": len(summary.text)}
        assert used.get(unit, len(summary)) <= amount, seed
        assert request_options or bool(summary.text) == bool("".join(texts).strip()), seed
        for row in summary.to_json()["sentences"]:
            assert hashable(texts[row["source"]])[row["start"] : row["end"]] == row["text"], seed
            assert 0 <= row["salience"] <= 1, seed


@pytest.mark.parametrize("config", ["default", "textrank"])
def test_any_text_gives_keyphrases_that_it_holds(config):
    for seed in range(100 * FACTOR):
        text, lang = make_unicode_text(seed), ["en", "de", "zh", "fr"][seed % 4]
        for phrase in spacy_summ.extract_keyphrases(text, config=config, lang=lang).to_json():
            spelled = [hashable(text)[m["start"] : m["end"]].split() for m in phrase["mentions"]]
            expected = [remove_ignorable_chars("".join(words)) for words in spelled]
            assert remove_ignorable_chars("".join(phrase["text"].split())) in expected, seed
            assert 0 < phrase["score"] <= 1, seed


@pytest.mark.parametrize("lang", ["en", "de", "zh"])
def test_sentences_cover_any_text_alone_as_in_a_batch(lang):
    nlp = spacy.blank(lang)
    nlp.add_pipe("layout_sentencizer")
    texts = [hashable(make_unicode_text(seed)) for seed in range(200 * FACTOR)]
    for seed, (text, doc) in enumerate(zip(texts, nlp.pipe(texts), strict=True)):
        assert "".join(sent.text_with_ws for sent in doc.sents) == text, seed
        assert [sent.start for sent in doc.sents] == [sent.start for sent in nlp(text).sents], seed
        assert text.isspace() or not any(sent.text.isspace() for sent in doc.sents), seed


def test_new_words_without_end_do_not_fill_the_memory():
    def sizes(number):
        words = " ".join(f"w{number}x{n}" for n in range(12_000))
        return len(spacy_summ.summarize(words, config="lead", lang="xx").doc.vocab.strings)

    found = list(map(sizes, range(11)))
    assert found != sorted(found)


def test_a_memory_zone_frees_the_words_of_our_components():
    nlp = spacy_summ.load("default")
    nlp.add_pipe("keyphrase_ranker")
    expected, before = nlp(HARBOUR)._.summary.to_json(), len(nlp.vocab.strings)
    for word in VOCABULARY:
        with nlp.memory_zone():
            assert nlp(f"It is the {word} cart.")._.keyphrases[0].text == f"{word} cart"
    assert (nlp(HARBOUR)._.summary.to_json(), len(nlp.vocab.strings)) == (expected, before)


@pytest.mark.parametrize("suffix", ["jsonl", "csv"])
def test_any_text_comes_through_a_table(tmp_path, suffix):
    texts = [
        f"A {hashable(make_unicode_text(seed))}".replace("\0", "") for seed in range(30 * FACTOR)
    ]
    rows = [{"text": text, "summary": "A."} for text in texts]
    with open(path := tmp_path / f"a.{suffix}", "w", encoding="utf-8-sig", newline="") as file:
        if suffix == "csv":
            csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
        else:
            file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    assert [record.documents[0] for record in read_records(path)] == texts


@pytest.mark.parametrize("suffix", ["jsonl", "csv"])
def test_a_damaged_table_is_read_or_refused(tmp_path, suffix):
    row = {"id": 1, "text": 'A "b",\nc é.', "summary": "A.", "keyphrases": ["b"], "extracts": [[0]]}
    csv.writer(table := io.StringIO()).writerows([row, *[row.values()] * 3])
    clean = table.getvalue() if suffix == "csv" else (json.dumps(row) + "\n") * 3
    for seed in range(40 * FACTOR):
        rng, path = random.Random(seed), tmp_path / f"a.{suffix}"
        path.write_bytes(mutated(clean.encode(rng.choice(["utf-8", "utf-16", "cp1252"])), rng))
        with suppress(SummarizerError):
            assert all(record.documents for record in read_records(path)), seed
        result = invoke_cli("batch", path, tmp_path / "out.csv", "--overwrite", "--config", "lead")
        assert ("Error: " in result.stderr) == bool(result.exit_code), seed


@pytest.mark.parametrize(
    ("suffix", "make"),
    [
        ("md", MARKDOWN.encode),
        ("html", HTML.encode),
        ("pdf", make_article_pdf),
        ("docx", make_article_docx),
    ],
)
def test_mutated_file_is_read_or_rejected(files_extra, tmp_path, suffix, make):
    clean, path = make(), tmp_path / f"a.{suffix}"
    for seed in range(30 * FACTOR):
        path.write_bytes(mutated(clean, random.Random(seed)))
        with suppress(SummarizerError):
            assert spacy_summ.read(path).strip(), seed


@pytest.mark.parametrize("suffix", ["md", "html"])
def test_random_markup_is_read_or_rejected(files_extra, tmp_path, suffix):
    fragments = [
        *"<p> </p> <div> <sup> </sup> <del> </del> <math> <pre> <style> </style> <table>".split(),
        *"&#1; &#0; * ** ~~ ` [^1] [^1]: ::: !!! --- +++ > | : - 2. # { } .a 10 word.".split(),
        *["\n", "\n\n", "\n    ", " ", "<b hidden>", "<a href=#>", "<i style='top:(' class=a>"],
    ]
    path = tmp_path / f"a.{suffix}"
    for seed in range(60 * FACTOR):
        path.write_text("".join(random.Random(seed).choices(fragments, k=30)))
        with suppress(SummarizerError):
            assert spacy_summ.read(path).strip(), seed


@pytest.mark.parametrize(
    "members",
    [
        make_epub_members({"a.xhtml": HTML, "b.xhtml": HARBOUR}, [("b.xhtml", "Walls")]),
        make_pptx_members(
            [make_shape("Walls", placeholder='type="title"'), make_shape("A.", top=1)]
        ),
    ],
    ids=["epub", "pptx"],
)
def test_damaged_archive_is_read_or_rejected(tmp_path, members):
    for seed in range(90 * FACTOR):
        rng = random.Random(seed)
        name = rng.choice(list(members))
        member = {name: mutated(members[name].encode(), rng)}
        data = make_archive(members | member)
        data = [data, mutated(data, rng), data[: rng.randrange(len(data))]][seed % 3]
        with suppress(SummarizerError):
            assert spacy_summ.read(write_file(tmp_path, "a", data)).strip(), seed


def make_multipart_reply():
    message = make_message(HTML_REPLY.format(HTML_QUOTES[0]), "Færge", "Åse", subtype="html")
    message.add_attachment("An attached text.", filename="a.txt")
    message.set_boundary("part")
    return bytes(message)


@pytest.mark.parametrize(
    ("suffix", "make"),
    [
        ("vtt", ZOOM.encode),
        ("vtt", TEAMS.encode),
        ("srt", SRT.encode),
        ("eml", make_multipart_reply),
        ("mbox", lambda: make_mbox(make_message(REPLY), make_multipart_reply())),
    ],
)
def test_damaged_subtitles_and_mail_are_read_or_rejected(tmp_path, suffix, make):
    clean, path = make(), tmp_path / f"a.{suffix}"
    for seed in range(60 * FACTOR):
        rng = random.Random(seed)
        path.write_bytes(mutated(clean, rng) if seed % 3 else clean[: rng.randrange(len(clean))])
        with suppress(SummarizerError):
            assert spacy_summ.read(path).strip(), seed
