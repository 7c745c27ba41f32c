"""Reader for Markdown, which is rendered to HTML so that embedded HTML is read too."""

import re
import tomllib
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import Any

import srsly
from lxml.html import defs
from markdown_it import MarkdownIt
from markdown_it.common.utils import escapeHtml
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.container import container_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from ...errors import SummarizerError
from ...text.blocks import BlockType
from ...text.structured_text import StructuredText
from ...text.tokenizer import check_text_length
from ..encoding import decode
from .html_blocks import extract_blocks
from .inference.document import build_document
from .markup import INVISIBLE_TAGS, STRUCK_TAGS, parse_html

_MAX_NESTING = 100  # a list and its item are one level each
# The front matter plugin handles only YAML.
_TOML_FRONT_MATTER = re.compile(r"\+\+\+\n(.*?\n)\+\+\+", re.DOTALL)
# Jekyll and MkDocs parse the content of an element that has this attribute.
_MARKDOWN_ATTRIBUTE = re.compile(r"\smarkdown[=>]")
_YAML_FIELD = re.compile(r"^([a-z_-]+): *(.*)", re.MULTILINE)
_ANSI_COLOR = re.compile(r"\x1b\[[\d;]*m")
_HTML_TAG = re.compile(r"<(/?)([\w-]+)")
# An unclosed tag of these kinds would hide or raise all the text after it.
_PAIRED_TAGS = {*STRUCK_TAGS, *INVISIBLE_TAGS, "head", "noframes", "sub", "sup"}
_TITLE_CLASSES = {"admonition-title", "markdown-alert-title"}


def parse(data: bytes, encoding: str | None) -> StructuredText:
    """Extract the title and the typed blocks of a Markdown file.

    Args:
        data: The content of the file.
        encoding: The name of a Python codec, or None to detect it.
    """
    text = decode(data, encoding)
    check_text_length(len(text))
    text = re.sub(r"\r\n?", "\n", text)
    # Some keyboard layouts type a no-break space after "#", which would not start a heading.
    text = re.sub(r"\A\s*\n", "", text.replace("\xa0", " "))
    metadata, text = _split_front_matter(_ANSI_COLOR.sub("", text))
    root = parse_html(f"<body>{_render_html(text)}")
    for paragraph in root.iter("p"):
        if paragraph.get("class") in _TITLE_CLASSES:
            paragraph.tag = "h6"
    blocks = extract_blocks(root)
    title = metadata.get("title")
    if not isinstance(title, str):
        # Badges and links often precede the title.
        first = next((block for block in blocks if not block.link_ratio or block.level), None)
        title = (
            first.text if first and (first.type, first.level) == (BlockType.HEADING, 1) else None
        )
    return build_document(blocks, title)


def _split_front_matter(text: str) -> tuple[dict[str, Any], str]:
    """Return the metadata and the body. Text between two rules is metadata only if a mapping."""
    with suppress(ValueError, RecursionError):
        if match := _TOML_FRONT_MATTER.match(text):
            return tomllib.loads(match[1]), text[match.end() :]
        if text.startswith("---"):
            token = MarkdownIt("zero").use(front_matter_plugin).parse(text)[0]
            if token.type == "front_matter" and token.map:
                metadata = _parse_yaml(token.content)
                if isinstance(metadata, dict):
                    return metadata, "".join(text.split("\n", token.map[1])[token.map[1] :])
    return {}, text


def _parse_yaml(text: str) -> Any:
    try:
        return srsly.yaml_loads(text)
    except ValueError:
        # Values are often left unquoted where YAML requires quotes, as in "title: A: B".
        return dict(_YAML_FIELD.findall(text)) if _YAML_FIELD.match(text) else None


@cache
def _get_parser() -> MarkdownIt:
    options = {"maxNesting": _MAX_NESTING, "alerts": True, "tasklists": True}
    parser = MarkdownIt("commonmark", options).enable(["table", "strikethrough"])
    parser.use(admon_plugin).use(deflist_plugin)
    parser.use(footnote_plugin, inline=False, move_to_end=False)
    parser.use(container_plugin, "any", validate=lambda *_: True, render=_render_container)
    parser.add_render_rule("footnote_ref", lambda *_: "")
    parser.add_render_rule("footnote_reference_open", lambda *_: '<div role="doc-footnote">')
    parser.add_render_rule("footnote_reference_close", lambda *_: "</div>")
    return parser


def _render_container(renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
    """Render the title in ":::tip Title" as a heading."""
    title = tokens[index].info.strip().partition(" ")[2]
    return f"<h6>{escapeHtml(title)}</h6>"


def _render_html(text: str) -> str:
    parser = _get_parser()
    tokens = parser.parse(text)
    for index, token in enumerate(tokens):
        # The parser skips the rest of the file at this level.
        if token.nesting == 1 and token.level >= _MAX_NESTING - 1:
            raise SummarizerError(
                f"the Markdown exceeds the nesting limit of {_MAX_NESTING // 2 - 1} list levels"
            )
        if token.type == "html_block" and _MARKDOWN_ATTRIBUTE.search(token.content):
            token.content = parser.renderInline(token.content)
        if token.children:
            _restore_literal_tags(token.children)
            _restore_operators(token.children)
        if token.type == "ordered_list_open" and "start" in token.attrs:
            _restore_leading_number(tokens[index + 1 : index + 7])
    return parser.renderer.render(tokens, parser.options, {})


def _restore_literal_tags(tokens: list[Token]) -> None:
    """Turn placeholders, such as "List<String>" or an unclosed "<s>", back into text."""
    tags = [
        (token, match[1], match[2].lower())
        for token in tokens
        if token.type == "html_inline" and (match := _HTML_TAG.match(token.content))
    ]
    closed_names = {name for _, slash, name in tags if slash}
    for token, _, name in tags:
        is_closed = name in closed_names or token.content.endswith("/>")
        if not is_closed and (name in _PAIRED_TAGS or name not in defs.tags):
            token.type = "text"


def _restore_operators(tokens: list[Token]) -> None:
    """Turn the asterisks of "2*3*4", which parse as emphasis, back into text."""
    is_literal_stack = []
    for index, token in enumerate(tokens):
        if token.type in ("em_open", "strong_open"):
            before = tokens[index - 1].content[-1:] if index else ""
            neighbors = before + tokens[index + 1].content[:1]
            is_literal_stack.append(bool(re.fullmatch(r"\d[\dA-Za-z]|[A-Za-z]\d", neighbors)))
            is_literal = is_literal_stack[-1]
        else:
            is_literal = token.type in ("em_close", "strong_close") and is_literal_stack.pop()
        if is_literal:
            token.type, token.content = "text", token.markup


def _restore_leading_number(tokens: list[Token]) -> None:
    """Keep the number of a one-item list, such as "1986. The year that..." or "3. Mai"."""
    if len(tokens) == 6 and tokens[5].type == "ordered_list_close" and tokens[2].children:
        tokens[2].children.insert(
            0, Token("text", "", 0, content=f"{tokens[0].info}{tokens[0].markup} ")
        )
