"""Readers of the public corpora's native formats. corpus/manifest.json describes the splits."""

import ast
import csv
import gzip
import io
import json
import re
import tarfile
import zipfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import srsly

from ..io.reader import MAX_BYTES

#: Pairs of a split name and the fields of one record.
type Rows = Iterator[tuple[str, dict[str, Any]]]

_SPLIT_BY_FILE_STEM = {"train": "train", "dev": "dev", "val": "dev", "test": "test"}
_EMAIL_THREAD_WITHOUT_SUMMARY = 398
_NON_PROSE_TAGS = {"fig", "table-wrap", "disp-formula", "inline-formula", "supplementary-material"}
_WORD_SEPARATOR = re.compile(r"(?<![A-Za-z]) +| +(?![A-Za-z])")
# The author and title of a source, and then its publisher and date.
_SOURCE_CITATION = re.compile(r'(?<=。)[^。『"]{0,60}(?:『[^』]*』+|"[^"]*")。[^。]{0,60}\d{4}年')


def _assign_split(index: int, test_size: int) -> str:
    """Assign the first `test_size` records to "test", and every fifth of the rest to "dev"."""
    return "test" if index < test_size else "dev" if (index - test_size) % 5 == 4 else "train"


def _make_fields(
    record_id: object, documents: str | list[str], references: Any, **extra_fields: Any
) -> dict:
    return {"id": str(record_id), "documents": documents, "references": references, **extra_fields}


def _add_training_title(split: str, title: str | None, fields: dict) -> tuple[str, dict]:
    """Give a record its title for training. The test splits have none, as no peer takes one."""
    return split, fields | ({"title": title} if split == "train" else {})


def _read_csv(path: Path, **options: Any) -> Iterator[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        yield from csv.DictReader(file, **options)


def _read_jsonl(path: Path) -> Iterator[Any]:
    return iter(srsly.read_jsonl(path))


def read_news(files: Sequence[Path]) -> Rows:
    """Read news articles and their highlights."""
    for index, row in enumerate(_read_csv(files[0])):
        split = "test" if index < 300 else "train" if index < 800 else "dev"
        yield split, _make_fields(row["id"], row["article"], row["highlights"])


def read_news_train(files: Sequence[Path]) -> Rows:
    """Read additional news articles, all for training."""
    articles, highlights = (json.loads(path.read_bytes()) for path in files)
    for record_id, article in articles.items():
        yield "train", _make_fields(record_id, article, highlights[record_id])


def read_scitldr(files: Sequence[Path]) -> Rows:
    """Read SciTLDR: papers and their TLDRs."""
    for path in files:
        for row in _read_jsonl(path):
            text = " ".join(sentence.strip() for sentence in row["source"])
            fields = _make_fields(row["paper_id"], text, row["target"])
            yield _add_training_title(_SPLIT_BY_FILE_STEM[path.stem], row.get("title"), fields)


def read_acl(files: Sequence[Path]) -> Rows:
    """Read ACL papers, with their abstracts as references."""

    def get_text(element: ElementTree.Element) -> str:
        return " ".join(sentence.text or "" for sentence in element.iter("S"))

    record_count = 0
    for path in files:
        try:
            paper = ElementTree.parse(path).getroot()
        except ElementTree.ParseError:
            continue
        abstract = " ".join(map(get_text, paper.iter("ABSTRACT")))
        parts = [
            part
            for section in paper.iter("SECTION")
            for part in (section.get("title"), get_text(section))
            if part
        ]
        body = "\n\n".join(parts)
        if len(body.split()) > 1000 and 50 <= len(abstract.split()) <= 300:
            fields = _make_fields(path.stem, body, abstract)
            yield _add_training_title(_assign_split(record_count, 60), paper.findtext("S"), fields)
            record_count += 1


def read_plos(files: Sequence[Path]) -> Rows:
    """Read PLOS research articles, with their abstracts as references."""

    def get_text(element: ElementTree.Element) -> str:
        child_text = "".join(
            ("" if child.tag in _NON_PROSE_TAGS else get_text(child)) + (child.tail or "")
            for child in element
        )
        return (element.text or "") + child_text

    def iter_blocks(element: ElementTree.Element, tags: set[str]) -> Iterator[str]:
        for child in element:
            if child.tag in tags:
                yield " ".join(get_text(child).split())
            elif child.tag not in _NON_PROSE_TAGS:
                yield from iter_blocks(child, tags)

    record_count = 0
    for path in files:
        article = ElementTree.parse(path).getroot()
        body = article.find("body")
        abstracts = [
            element for element in article.iter("abstract") if "abstract-type" not in element.attrib
        ]
        if article.get("article-type") == "research-article" and body is not None and abstracts:
            document = "\n\n".join(filter(None, iter_blocks(body, {"p", "title"})))
            abstract = " ".join(iter_blocks(abstracts[0], {"p"}))
            fields = _make_fields(path.stem, document, abstract)
            title = "".join(map(get_text, article.findall("front//title-group/article-title")))
            yield _add_training_title(_assign_split(record_count, 40), title, fields)
            record_count += 1


def read_amazon(files: Sequence[Path]) -> Rows:
    """Read groups of eight Amazon reviews, each with three references."""
    for path in files:
        for row in _read_csv(path, delimiter="\t"):
            reviews = [row[f"rev{index}"] for index in range(1, 9)]
            references = [row[f"summ{index}"] for index in range(1, 4)]
            yield _SPLIT_BY_FILE_STEM[path.stem], _make_fields(row["group_id"], reviews, references)


def read_opinosis(files: Sequence[Path]) -> Rows:
    """Read Opinosis: review sentences grouped by topic."""
    with zipfile.ZipFile(files[0]) as archive:
        names = sorted(archive.namelist())
        for name in (name for name in names if name.endswith(".data")):
            topic = Path(name).name.partition(".")[0]
            reference_names = [
                member for member in names if f"/{topic}/" in member and member.endswith(".gold")
            ]
            reviews, *references = (
                archive.read(part).decode("cp1252") for part in [name, *reference_names]
            )
            yield (
                "test",
                _make_fields(topic, list(map(str.strip, reviews.splitlines())), references),
            )


def read_squality(files: Sequence[Path]) -> Rows:
    """Read SQuALITY: one record per story and question."""
    for path in files:
        for story in _read_jsonl(path):
            for question in story["questions"]:
                record_id = f"{story['metadata']['passage_id']}-{question['question_number']}"
                references = [response["response_text"] for response in question["responses"]]
                query = question["question_text"]
                yield (
                    _SPLIT_BY_FILE_STEM[path.stem],
                    _make_fields(record_id, story["document"], references, query=query),
                )


def read_qmsum(files: Sequence[Path]) -> Rows:
    """Read QMSum: one record per meeting and query."""
    for index, path in enumerate(files):
        meeting = json.loads(path.read_bytes())
        turns = (f"{turn['speaker']}: {turn['content']}" for turn in meeting["meeting_transcripts"])
        text = "\n\n".join(turns)
        split = "test" if path.parent.name == "val" else _assign_split(index, 0)
        for query_index, query in enumerate(
            meeting["general_query_list"] + meeting["specific_query_list"]
        ):
            yield (
                split,
                _make_fields(
                    f"{path.stem}-{query_index}", text, query["answer"], query=query["query"]
                ),
            )


def read_klexikon(files: Sequence[Path]) -> Rows:
    """Read German Wikipedia articles, with Klexikon articles as references."""
    for index, path in enumerate(path for path in files if path.parent.name == "wiki"):
        reference_lines = (path.parents[1] / "klexikon" / path.name).read_text("utf-8").splitlines()
        reference = "\n".join(line for line in reference_lines if not line.startswith("="))
        lines = path.read_text("utf-8").splitlines()
        text = "\n".join(line.strip("= ") if line.startswith("=") else line for line in lines)
        yield _assign_split(index, 100), _make_fields(path.stem, text, reference)


def read_vcsum(files: Sequence[Path]) -> Rows:
    """Read VCSum: Chinese meeting transcripts."""
    for row in _read_jsonl(files[0]):
        yield (
            "test",
            _make_fields(row["id"], "\n\n".join(map("".join, row["context"])), row["discussion"]),
        )


def read_email_threads(files: Sequence[Path]) -> Rows:
    """Read ConvoSumm's threads of W3C mailing lists, with one document for each message."""
    with zipfile.ZipFile(files[0]) as archive:
        threads, summaries, test_threads = (
            archive.read(f"vanilla/email.{name}.remove_markers_simple_separator.txt")
            .decode()
            .split("\n")
            for name in ("all.newsumms.source", "all.newsumms.target", "test.source")
        )
    del threads[_EMAIL_THREAD_WITHOUT_SUMMARY]
    for index, (thread, summary) in enumerate(zip(threads, summaries, strict=False)):
        if thread and "*REDO" not in summary:
            # Three spaces stand for a line break.
            messages = [text.replace("   ", "\n").strip() for text in thread.split("</s>")]
            split = "test" if thread in test_threads else _assign_split(index, 0)
            yield split, _make_fields(index, list(filter(None, messages)), summary)


def read_news_clusters(files: Sequence[Path]) -> Rows:
    """Read Multi-News: several articles on one event, with an editor's summary."""
    csv.field_size_limit(MAX_BYTES)
    for index, row in enumerate(_read_csv(files[0])):
        documents = [text for text in ast.literal_eval(row["documents"]) if text.strip()]
        yield "test" if index < 100 else "dev", _make_fields(index, documents, row["summary"])


def read_news_no(files: Sequence[Path]) -> Rows:
    """Read NorSumm: Norwegian news articles, each with three references in Bokmål."""
    for path in files:
        split = "test" if path.stem.endswith("test") else "train"
        for row in json.loads(path.read_bytes()):
            references = [text for summary in row["summaries_nb"] for text in summary.values()]
            yield split, _make_fields(row["id"], row["article"], references)


def read_news_ja(files: Sequence[Path]) -> Rows:
    """Read Japanese Wikinews articles, with their headlines as references."""
    with gzip.open(files[0], "rt", encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            article, headline = (_WORD_SEPARATOR.sub("", row[n]) for n in ("article", "headline"))
            citation = _SOURCE_CITATION.search(article)
            if text := article[: citation.start()] if citation else article:
                yield "test", _make_fields(row["id"], text, headline)


def read_news_ko(files: Sequence[Path]) -> Rows:
    """Read Korean science news, with the sentences that a person chose as references."""
    for path in files:
        article = json.loads(path.read_bytes())
        sentences = [f"{sentence}." for sentence in article["sentences"]]
        reference = " ".join(sentences[index] for index in article["summaries"])
        yield "test", _make_fields(path.stem, " ".join(sentences), reference)


def read_news_sea(files: Sequence[Path]) -> Rows:
    """Read one language of SEA-HELM's sample of XL-Sum: BBC articles and one-sentence summaries."""
    for row in _read_jsonl(files[0]):
        yield "test", _make_fields(row["id"], row["prompts"][0]["text"], row["label"])


def read_inspec(files: Sequence[Path]) -> Rows:
    """Read Inspec: abstracts and their uncontrolled keyphrases."""
    with tarfile.open(files[0]) as archive:
        for split, name in {"train": "Training", "dev": "Validation", "test": "Test"}.items():
            zip_file: Any = archive.extractfile(f"Hulth2003/{name}.zip")
            split_archive = zipfile.ZipFile(io.BytesIO(zip_file.read()))
            for stem in sorted(
                member[:-6] for member in split_archive.namelist() if member.endswith(".abstr")
            ):
                # A continuation line begins with a tab.
                text, phrases = (
                    re.sub(r"\s*\n\t", " ", split_archive.read(stem + suffix).decode("latin-1"))
                    for suffix in (".abstr", ".uncontr")
                )
                yield (
                    split,
                    _make_fields(stem, "\n\n".join(text.splitlines()), [], keyphrases=phrases),
                )


#: The reader of each corpus, by its name in the manifest.
READERS: dict[str, Callable[[Sequence[Path]], Rows]] = {
    reader.__name__.removeprefix("read_"): reader
    for reader in (
        read_news,
        read_news_train,
        read_scitldr,
        read_acl,
        read_plos,
        read_amazon,
        read_opinosis,
        read_squality,
        read_qmsum,
        read_klexikon,
        read_vcsum,
        read_email_threads,
        read_news_clusters,
        read_news_no,
        read_news_ja,
        read_news_ko,
        read_inspec,
    )
} | {f"news_sea_{lang}": read_news_sea for lang in ("id", "ta", "th", "vi")}
