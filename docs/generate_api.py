"""Generate docs/api.md from the docstrings. Run `python docs/generate_api.py` in the clone."""

import ast
import inspect
import re
from collections.abc import Iterator
from pathlib import Path
from textwrap import dedent
from typing import Any

import spacy_summ
from spacy_summ.algorithms.selection_state import SelectionState
from spacy_summ.algorithms.similarity import Similarity
from spacy_summ.pipeline import registry
from spacy_summ.pipeline.abstractive_summary import AbstractiveSummary
from spacy_summ.pipeline.components.scorer import SentenceScorer
from spacy_summ.pipeline.sentence_batch import SentenceBatch
from spacy_summ.pipeline.summary import Section

PAGE_PATH = Path(__file__).with_name("api.md")
HEADER = """# API reference

`python docs/generate_api.py` generates this page from the docstrings. `Floats`, `Ints` and `Bools`
are NumPy arrays. An `Input` is a text as a `str`, a `Doc`, or the `Path` of a file."""
#: Classes whose instances users receive but do not construct, with the members to list (or all).
INDIRECT_CLASSES = {
    AbstractiveSummary: {"text", "unsupported", "to_json"},
    Section: set(),
    SentenceScorer: {"fit"},
    SentenceBatch: {
        *("spans", "bags", "similarity", "get_option", "get_relevance", "find_phrases"),
        *("query_matches", "title_matches", "compute_bm25"),
    },
    SelectionState: {"ranks", "latest", "cosines", "max_similarities", "term_counts"},
    Similarity: None,
}
MAX_LINE_LENGTH = 100


def format_docstring(docstring: str) -> str:
    """Convert a Google-style docstring to Markdown, with a list for each section of entries."""

    def format_section(match: re.Match[str]) -> str:
        title, body = match[1], re.sub(r"\n {4}", " ", dedent(match[2]))
        if title != "Returns":
            body = re.sub(r"^(\w+): ", r"- `\1`: ", body, flags=re.MULTILINE)
        return f"**{title}**\n\n{body}"

    section_pattern = r"^(Args|Attributes|Returns|Raises):\n((?: {4}.*\n?)+)"
    return re.sub(section_pattern, format_section, docstring, flags=re.MULTILINE)


def format_signature(name: str, function: ast.FunctionDef) -> str:
    """Return a code block with the signature, wrapped between parameters."""
    arguments = re.sub(r"^(self|cls)\b(, )?", "", ast.unparse(function.args))
    arguments = re.sub(r"(?<=\S)=(?=\S)", " = ", arguments)
    returns = f" -> {ast.unparse(function.returns)}" if function.name != "__init__" else ""
    if len(f"{name}({arguments}){returns}") > MAX_LINE_LENGTH:
        parameters = re.split(r", (?=\*|\w+: )", arguments)
        arguments = "\n" + "".join(f"    {parameter},\n" for parameter in parameters)
    # The language tag is not "python", because tests/test_docs.py executes those blocks.
    return f"```py\n{name}({arguments}){returns}\n```"


def get_attribute_comments(source: str) -> dict[str, str]:
    """Map each name that is assigned below a `#:` comment to that comment."""
    matches = re.findall(r"((?:^ *#: .*\n)+) *(?:self\.)?(\w+)", source, re.MULTILINE)
    return {name: " ".join(comment.replace("#:", "").split()) for comment, name in matches}


def describe_class(cls: type, members: set[str] | None, *, is_exported: bool) -> Iterator[str]:
    source = inspect.getsource(cls)
    methods = {n.name: n for n in ast.parse(source).body[0].body if isinstance(n, ast.FunctionDef)}
    if is_exported and "__init__" in methods:
        yield format_signature(cls.__name__, methods["__init__"])
    yield format_docstring(inspect.getdoc(cls))
    comments = get_attribute_comments(source)
    for name in [*comments, *methods]:
        if name.startswith("_") or (members is not None and name not in members):
            continue
        yield f"### `{cls.__name__}.{name}`"
        if name in comments:
            yield comments[name]
            continue
        if inspect.isroutine(member := getattr(cls, name)) and callable(member):
            yield format_signature(name, methods[name])
        yield format_docstring(ast.get_docstring(methods[name]))


def describe_export(name: str, value: Any) -> Iterator[str]:
    if inspect.isclass(value):
        yield from describe_class(value, None, is_exported=True)
    elif inspect.isfunction(value):
        yield format_signature(name, ast.parse(inspect.getsource(value)).body[0])
        yield format_docstring(inspect.getdoc(value))
    else:
        yield get_attribute_comments(inspect.getsource(registry))[name]


def generate_page() -> str:
    """Return the content of docs/api.md."""
    blocks = [HEADER]
    for name in sorted(spacy_summ.__all__, key=lambda name: (name[0].isupper(), name)):
        blocks += [f"## `spacy_summ.{name}`", *describe_export(name, getattr(spacy_summ, name))]
    for cls, members in INDIRECT_CLASSES.items():
        blocks += [f"## `{cls.__name__}`", *describe_class(cls, members, is_exported=False)]
    return "\n\n".join(block.strip() for block in blocks) + "\n"


if __name__ == "__main__":
    PAGE_PATH.write_text(generate_page(), "utf-8")
