"""The request and response schemas of the HTTP API."""

from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, Field, TypeAdapter, ValidationInfo, field_validator

from ...config import KEYPHRASE_PREFIX, list_configs, resolve_keyphrase_config
from ...pipeline.options import SummaryOptions
from ...text.blocks import BlockSpan, BlockType
from ...text.structured_text import StructuredText


def _make_config_type(prefix: str) -> Any:
    """Return a `str` type that accepts only the names of the shipped configs under `prefix`."""
    names = [name.removeprefix(prefix) for name in list_configs(prefix)]

    def validate_name(name: str) -> str:
        if name not in names:
            raise ValueError(f"should be a shipped config: {', '.join(names)}")
        return str(resolve_keyphrase_config(name)) if prefix else name

    return Annotated[
        str, AfterValidator(validate_name), Field(json_schema_extra={"enum": [*names]})
    ]


SummaryConfig = _make_config_type("")
KeyphraseConfig = _make_config_type(KEYPHRASE_PREFIX)
_MAX_OFFSET = 10**9
Offset = Annotated[int, Field(ge=0, le=_MAX_OFFSET)]

# The API coerces JSON such as "pin": ["1"] or "clauses": 1, which `SummaryOptions` would reject.
_JSON_ADAPTERS: dict[str, TypeAdapter] = {
    **dict.fromkeys(["pin", "exclude"], TypeAdapter(list[int] | None)),
    "seen": TypeAdapter(str | list[str] | None),
    **dict.fromkeys(["clauses", "per_section"], TypeAdapter(bool)),
}


def _make_field(description: str, default: Any = None, **constraints: Any) -> Any:
    return Field(default, description=description, **constraints)


def _make_optional_field(description: str) -> Any:
    """Return a response field that is omitted where it has no value."""
    return _make_field(description, exclude_if=lambda value: value is None)


class File(BaseModel, extra="forbid"):
    """A text with its title and structure, as /api/read returns it."""

    name: str = ""
    text: str
    title: str | None = None
    headings: list[tuple[Offset, Offset]] = []
    blocks: list[BlockSpan] = Field([], description="Typed ranges, in place of headings.")

    @field_validator("blocks")
    @classmethod
    def _validate_blocks(cls, blocks: list[BlockSpan]) -> list[BlockSpan]:
        offsets = [0, *(offset for block in blocks for offset in block[:2]), _MAX_OFFSET]
        if offsets != sorted(offsets):
            raise ValueError("blocks should be in reading order, and not overlap")
        return blocks

    def to_structured_text(self) -> StructuredText:
        """Return the text with its title and blocks attached."""
        document = StructuredText(self.text)
        document.headline = self.title
        heading_blocks = [BlockSpan(*bounds, BlockType.HEADING, 1) for bounds in self.headings]
        document.blocks = self.blocks or sorted(heading_blocks)
        return document


class TextRequest(BaseModel, frozen=True, extra="forbid"):
    """The input texts of a request."""

    text: str | list[str | File] = Field(description="A text, or several.")
    lang: str | None = _make_field(
        "A language tag such as de or pt-BR; by default it is detected.",
        pattern="^(auto|[A-Za-z]{2,3}([-_][A-Za-z0-9]{1,8}){0,3})$",
    )

    def get_sources(self) -> list[str]:
        """Return `text` as a list of sources."""
        texts = [self.text] if isinstance(self.text, str) else self.text or [""]
        return [text if isinstance(text, str) else text.to_structured_text() for text in texts]


class Position(BaseModel, frozen=True, extra="forbid"):
    """A character in one source."""

    source: Offset = 0
    offset: Offset = Field(description="In code points of its source.")


class OptionsRequest(SummaryOptions, TextRequest, frozen=True, defer_build=False):
    """The input texts and the summary options of a request."""

    pin_at: list[Position] = _make_field("As pin, by a position in each sentence.", [])
    exclude_at: list[Position] = _make_field("As exclude, by a position in each sentence.", [])

    @field_validator(*_JSON_ADAPTERS, mode="before")
    @classmethod
    def _coerce_json(cls, value: Any, info: ValidationInfo) -> Any:
        return _JSON_ADAPTERS[str(info.field_name)].validate_python(value)


class SummaryRequest(OptionsRequest, frozen=True):
    """A request for one summary."""

    config: SummaryConfig = _make_field("The method.", "default")  # type: ignore[valid-type]


class CompareRequest(OptionsRequest, frozen=True):
    """A request for one summary per config."""

    configs: list[SummaryConfig] = _make_field(  # type: ignore[valid-type]
        "The methods.", ["default", "lexrank", "lsa", "klsum", "lead"], min_length=1, max_length=30
    )


class KeyphraseRequest(TextRequest, frozen=True):
    """A request for keyphrases."""

    n: int = _make_field("The maximum number of phrases.", 10, strict=True)
    stop_words: str | list[str] | None = _make_field("Words that no phrase may contain.")
    min_words: int | None = _make_field("The minimum number of words in a phrase.", strict=True)
    max_words: int | None = _make_field("The maximum number of words in a phrase.", strict=True)
    config: KeyphraseConfig = _make_field("The method.", "default", validate_default=True)  # type: ignore[valid-type]


class SourceRange(BaseModel):
    """A character range in one source."""

    source: int
    start: int = Field(description="In code points of its source, not UTF-16 units.")
    end: int


class Sentence(SourceRange):
    """A selected sentence."""

    text: str
    salience: float | None
    rank: int
    section: str | None = _make_optional_field("The heading of its section.")
    page: int | None = _make_optional_field("The page or slide number, from 1.")
    time: float | None = _make_optional_field("The start time in a recording, in seconds.")
    speaker: str | None = _make_optional_field("The speaker, or the sender of the message.")


class Summary(BaseModel, extra="allow"):
    """The summary text and its sentences."""

    text: str
    sentences: list[Sentence]
    lang: str = Field(description="The given or detected language, as spaCy's code.")
    query_matched: bool | None = _make_optional_field(
        "Whether a word of the query occurs in the text. Absent if there is no query."
    )


class Keyphrase(BaseModel):
    """A keyphrase and its mentions."""

    text: str
    score: float
    mentions: list[SourceRange]


class ComparisonRow(BaseModel):
    """The summary of one config, with its time, length and overlap."""

    config: str
    ms: float
    words: int
    chars: int
    overlap: dict[str, float] = Field(
        description="The fraction of its sentences that each config selected."
    )
    summary: Summary


class ComparisonFailure(BaseModel):
    """A config that failed while another succeeded."""

    config: str
    error: str


class Section(BaseModel):
    """A section of one source."""

    source: int
    start: int
    heading: str | None = Field(description="Null for the text before the first heading.")
    level: int


class Highlights(BaseModel):
    """A summary and keyphrases, with the highlighted text."""

    html: str = Field(description="The text, escaped, with its sentences marked up.")
    summary: Summary
    keyphrases: list[Keyphrase]
    sections: list[Section]
