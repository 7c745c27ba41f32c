"""Readers of the question corpora. corpus/manifest.json describes the splits."""

import gzip
import json
import random
import zlib
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import srsly

from ..metrics.answers import contains_answer
from .bm25_index import BM25Index

#: The fields of one record.
type Fields = dict[str, Any]

_MAX_TEST_QUESTIONS = 300
_XQUAD_TRAINING_ARTICLES = 24
_DISTRACTOR_COUNT = 9
_RANKED_PASSAGE_COUNT = 5


def read_xquad(files: Sequence[Path], split: str) -> Iterator[Fields]:
    """Read one language of XQuAD: each question with the paragraphs of its article."""
    questions = []
    for index, article in enumerate(json.loads(files[0].read_bytes())["data"]):
        if split == ("test" if index >= _XQUAD_TRAINING_ARTICLES else _get_training_split(index)):
            passages = [part["context"].removeprefix("\ufeff") for part in article["paragraphs"]]
            questions += [
                _make_fields(
                    row["id"], passages, row["question"], [item["text"] for item in row["answers"]]
                )
                for paragraph in article["paragraphs"]
                for row in paragraph["qas"]
            ]
    yield from _sample_questions(questions, split)


def read_natural_questions(files: Sequence[Path], split: str) -> Iterator[Fields]:
    """Read Natural Questions: each gold passage among distractors that BM25 retrieves."""
    for fields, _ in _retrieve_passages(files[0], split):
        random.Random(fields["id"]).shuffle(fields["documents"])
        yield fields


def read_natural_questions_ranked(files: Sequence[Path], split: str) -> Iterator[Fields]:
    """Read Natural Questions with only the best of those passages, in the retriever's order."""
    for fields, ranking in _retrieve_passages(files[0], split):
        documents = sorted(fields["documents"], key=ranking.index)
        yield fields | {"documents": documents[:_RANKED_PASSAGE_COUNT]}


def _retrieve_passages(path: Path, split: str) -> Iterator[tuple[Fields, list[str]]]:
    """Yield each question with its gold passage and distractors, and all passages by rank."""
    questions = []
    for index, line in enumerate(gzip.decompress(path.read_bytes()).splitlines()):
        row = json.loads(line)
        title, text = row["ctxs"][0]["title"], row["ctxs"][0]["text"]
        title_hash, is_test = divmod(zlib.crc32(title.encode()), 2)
        if split == ("test" if is_test else _get_training_split(title_hash)):
            passage = _format_passage(title, text)
            questions.append(_make_fields(index, [passage], row["question"], row["answers"]))
    passages = list(dict.fromkeys(fields["documents"][0] for fields in questions))
    retriever = BM25Index(passages, "en")
    for fields in _sample_questions(questions, split):
        ranking = [passages[index] for index in retriever.rank_texts(fields["query"])]
        distractors = (
            passage
            for passage in ranking
            if passage not in fields["documents"]
            and not contains_answer(passage, fields["answers"])
        )
        documents = [*fields["documents"], *islice(distractors, _DISTRACTOR_COUNT)]
        yield fields | {"documents": documents}, ranking


def read_hotpotqa(files: Sequence[Path], split: str) -> Iterator[Fields]:
    """Read HotpotQA: two-step questions, each with its retrieved passages."""
    questions = [
        _make_fields(
            row["_id"],
            [_format_passage(title, "".join(sentences)) for title, sentences in row["context"]],
            row["question"],
            [row["answer"]],
        )
        for row in json.loads(files[0].read_bytes())
        if split == "test" and not _is_yes_or_no(row["answer"])
    ]
    yield from _sample_questions(questions, split)


def read_qasper(files: Sequence[Path], split: str) -> Iterator[Fields]:
    """Read Qasper: the questions on a paper whose answer occurs in it."""
    papers: Any = srsly.read_jsonl(files[0])
    questions = [
        _make_fields(f"{paper_index}-{index}", [paper["input"]], query, [answer])
        for paper_index, paper in enumerate(papers)
        for index, (query, answer) in enumerate(
            zip(paper["instructions"], paper["outputs"], strict=True)
        )
        if split == "test"
        and not _is_yes_or_no(answer)
        and contains_answer(paper["input"], [answer])
    ]
    yield from _sample_questions(questions, split)


def _make_fields(record_id: object, documents: list[str], query: str, answers: list[str]) -> Fields:
    return {"id": str(record_id), "documents": documents, "query": query, "answers": answers}


def _format_passage(title: str, text: str) -> str:
    return f"{title}\n\n{text}"


def _is_yes_or_no(answer: str) -> bool:
    return answer.strip().lower() in ("yes", "no")


def _get_training_split(key: int) -> str:
    return "dev" if key % 5 == 4 else "train"


def _sample_questions(questions: list[Fields], split: str) -> list[Fields]:
    """Return `questions` in a seeded random order, so that any prefix is a sample."""
    shuffled = random.Random(0).sample(questions, len(questions))
    return shuffled[:_MAX_TEST_QUESTIONS] if split == "test" else shuffled


#: The reader of each corpus, by its name in the manifest.
QUESTION_READERS: dict[str, Callable[[Sequence[Path], str], Iterator[Fields]]] = {
    "natural_questions": read_natural_questions,
    "natural_questions_ranked": read_natural_questions_ranked,
    "hotpotqa": read_hotpotqa,
    "qasper": read_qasper,
    **{f"xquad_{lang}": read_xquad for lang in ("en", "de", "es", "hi", "zh", "vi", "th")},
}
