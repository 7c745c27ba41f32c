"""Reader for WebVTT and SRT: cues are joined into speakers' turns."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import webvtt

from ...errors import SummarizerError
from ...text.blocks import Block, BlockType
from ...text.structured_text import StructuredText
from ...text.wrapping import has_terminator, join_lines
from ..encoding import decode

_MAX_BYTES = 20_000_000
_TIMING = re.compile(r"-->|\d:\d\d?[.,]\d")
_TRUNCATED_CUE = re.compile(r"[\w/-]*\d[\w/-]*(?:\n[\d:,. >-]+)?|\d[\d:,. >-]*")
_VOICE_START = re.compile(r"(?=<v[ \t.])")
_SPEAKER_CHANGE = re.compile(r">>+\s*|[-–—](?:\s+|(?=[^\W\d]))")
_SPEAKER_LABEL = re.compile(r"([^\s:：\[(][^:：!?]{0,59}?)\s?(?::(?:\s+|$)|：)")
_SOUND = re.compile(
    r"(?<![A-Za-z0-9])\[[^\[\]]{2,80}\]|[♪♫♬]"
    r"|^[(（][^()（）\d]{2,60}[)）](?=\s*(?:$|[A-Z]))"
    r"|(?i:\((?:\w+ )?(?:laugh|chuckl|applau|music|inaudible|crosstalk|cough|sigh)\w*(?: \w+)?\))"
)
_ELLIPSES = ("...", "…")
_MAX_OVERLAP_WORD_COUNT = 60
_MAX_INTERJECTION_WORD_COUNT = 6
_MAX_INTERRUPTING_TURN_COUNT = 3
# In seconds: the silence that ends a turn without punctuation, and an interrupted sentence.
_MIN_PAUSE, _MAX_INTERRUPTION = 2, 15


class _Cue(NamedTuple):
    """A cue, or the part of one that has a single speaker."""

    lines: list[str]
    start: float
    end: float
    speaker: str | None
    #: A dash or ">>" marks a change to a speaker who may have no name.
    starts_turn: bool = False


def parse(data: bytes, encoding: str | None) -> StructuredText:
    """Extract the spoken text, with the speaker and the start time of each cue.

    Args:
        data: The content of a WebVTT or SRT file.
        encoding: The name of a Python codec, or None to detect it.
    """
    if len(data) > _MAX_BYTES:
        raise SummarizerError(f"the subtitles exceed the size limit of {_MAX_BYTES // 10**6} MB")
    cues = _remove_rolling_overlaps(list(_iter_cues(_load_captions(decode(data, encoding)))))
    return StructuredText.from_blocks(
        Block(
            cue.lines[0],
            BlockType.TURN,
            time=cue.start,
            speaker=cue.speaker,
            is_continuation=index > 0,
        )
        for turn in _group_turns(list(_remove_sounds(_split_speakers(cues))))
        for index, cue in enumerate(turn)
    )


def _load_captions(text: str) -> webvtt.WebVTT:
    """Parse `text`, without a truncated last timing, and with text after a blank line in a cue."""
    text = re.sub(r"\r\n?", "\n", text).replace("\xa0", " ").strip()
    head, _, last_block = text.rpartition("\n\n")
    if len(last_block) < 100 and _TRUNCATED_CUE.fullmatch(last_block):
        text = head
    lines = text.split("\n")
    file_format = "vtt" if text.startswith("WEBVTT") else "srt"
    try:
        captions = webvtt.from_buffer(lines, file_format)
        if not captions.parse_issues:
            return captions
        blank_indices = set()
        for issue in captions.parse_issues:
            if _TIMING.search("\n".join(issue.lines)):
                raise SummarizerError(f"the cue at line {issue.line} has an invalid timing")
            index = issue.line - 2
            while index > 0 and not lines[index].strip():
                blank_indices.add(index)
                index -= 1
        lines = [line for index, line in enumerate(lines) if index not in blank_indices]
        return webvtt.from_buffer(lines, file_format)
    except webvtt.WebVTTError as error:
        raise SummarizerError(f"the file is not valid WebVTT or SRT: {error}") from None


def _iter_cues(captions: webvtt.WebVTT) -> Iterator[_Cue]:
    """Yield the plain text of each cue, or of each of its voice spans."""
    for caption in captions.captions:
        start, end = caption.start_in_milliseconds / 1000, caption.end_in_milliseconds / 1000
        for markup in filter(None, _VOICE_START.split(caption.raw_text)):
            part = webvtt.Caption(text=markup)
            lines = [" ".join(words) for words in map(str.split, part.text.splitlines()) if words]
            if lines:
                yield _Cue(lines, start, end, part.voice)


def _remove_rolling_overlaps(cues: list[_Cue]) -> list[_Cue]:
    """Remove the words that each cue repeats, if the captions scroll.

    In other files a repetition is spoken twice, and stays.
    """
    trimmed, scroll_count = cues[:1], 0
    for previous, cue in pairwise(cues):
        overlap = _count_overlap(previous, cue) if previous.speaker == cue.speaker else 0
        lines, remaining_count = [], overlap
        for words in map(str.split, cue.lines):
            if len(words) > remaining_count:
                lines.append(" ".join(words[remaining_count:]))
            remaining_count = max(0, remaining_count - len(words))
        if lines:
            trimmed.append(cue._replace(lines=lines))
        else:
            trimmed[-1] = trimmed[-1]._replace(end=cue.end)
        scroll_count += bool(overlap and lines and cue.start - previous.end < 0.1)
    return trimmed if scroll_count > max(1, len(cues) / 4) else cues


def _count_overlap(previous: _Cue, cue: _Cue) -> int:
    """Return the number of words that end `previous` and start `cue`."""
    previous_words, words = " ".join(previous.lines).split(), " ".join(cue.lines).split()
    min_count = min(3, len(previous.lines[-1].split()))
    counts = range(min(len(previous_words), len(words), _MAX_OVERLAP_WORD_COUNT), min_count - 1, -1)
    return next((count for count in counts if previous_words[-count:] == words[:count]), 0)


def _split_speakers(cues: Sequence[_Cue]) -> Iterator[_Cue]:
    """Move "Name:" labels to `speaker`, and split each cue where its speaker changes."""
    names, speaker = _find_speaker_names(cues), None
    for cue in cues:
        speaker = cue.speaker or speaker
        parts: list[_Cue] = []
        for line in cue.lines:
            mark, name, text = _split_label(line)
            if cue.speaker or name not in names:
                name, text = None, line[len(mark) :]
            if mark or name:
                speaker = name or cue.speaker
            if mark or name or not parts:
                parts.append(_Cue([], cue.start, cue.end, speaker, bool(mark) and not speaker))
            parts[-1].lines.append(text)
        yield from parts


def _split_label(line: str) -> tuple[str, str | None, str]:
    """Return the speaker change mark, the possible speaker name and the rest of `line`."""
    mark = match[0] if (match := _SPEAKER_CHANGE.match(line)) else ""
    label = _SPEAKER_LABEL.match(line, len(mark))
    return (mark, label[1], line[label.end() :]) if label else (mark, None, line[len(mark) :])


def _find_speaker_names(cues: Sequence[_Cue]) -> set[str]:
    """Return the labels that name a speaker, as opposed to words such as "Remember:"."""
    labels = [_split_label(line) for cue in cues for line in cue.lines]
    counts = Counter(name for _, name, _ in labels if name)
    is_transcript = counts.total() > max(1, len(cues) / 2)
    has_lowercase = any(text != text.upper() for *_, text in labels)
    marked_names = {name for mark, name, _ in labels if mark}
    names = set()
    for name, count in counts.items():
        words = re.sub(r"\(.*\)", "", name).split()
        is_capitalized = not words[0].islower() and not words[-1].islower()
        if is_transcript:
            is_name = count > 1 or is_capitalized or len(words) <= 2
        else:
            is_name = (is_capitalized and len(words) <= 4 and name[0].isalpha()) and (
                (name.isupper() and has_lowercase)
                or name in marked_names
                or (len(counts) > 1 and (count > 1 or len(words) > 1))
            )
        if is_name:
            names.add(name)
    return names


def _remove_sounds(cues: Iterator[_Cue]) -> Iterator[_Cue]:
    """Yield each cue that has speech, as one line without sound descriptions."""
    for cue in cues:
        text = " ".join(_SOUND.sub("", join_lines(cue.lines)).split())
        if any(character.isalnum() for character in text):
            yield cue._replace(lines=[text])


def _group_turns(cues: Sequence[_Cue]) -> list[list[_Cue]]:
    """Group cues by speaker. An interjection is moved after the sentence that it interrupts."""
    is_punctuated = 10 * sum(map(_ends_sentence, cues)) >= len(cues)
    turns: list[list[_Cue]] = []
    for cue in cues:
        turn = _find_continued_turn(turns, cue, is_punctuated)
        if turn is None:
            turns.append([cue])
            continue
        previous_text, text = turn[-1].lines[0], cue.lines[0]
        if previous_text.endswith(_ELLIPSES) and text.startswith(_ELLIPSES):
            turn[-1].lines[0], cue.lines[0] = previous_text.rstrip(".…"), text.lstrip(".…")
        turn.append(cue)
    return turns


def _find_continued_turn(
    turns: Sequence[list[_Cue]], cue: _Cue, is_punctuated: bool
) -> list[_Cue] | None:
    if not turns or cue.starts_turn:
        return None
    if turns[-1][-1].speaker == cue.speaker:
        return turns[-1] if is_punctuated or cue.start - turns[-1][-1].end < _MIN_PAUSE else None
    starts_lowercase = is_punctuated and cue.lines[0].lstrip(".… ")[:1].islower()
    word_count = 0
    for turn in reversed(turns[-_MAX_INTERRUPTING_TURN_COUNT - 1 :]):
        if turn[-1].speaker == cue.speaker:
            is_open = not _ends_sentence(turn[-1]) and cue.start - turn[-1].end <= _MAX_INTERRUPTION
            is_resumed = starts_lowercase or word_count <= _MAX_INTERJECTION_WORD_COUNT
            return turn if is_open and is_resumed else None
        first_parts = turn[: _MAX_INTERJECTION_WORD_COUNT + 1]
        word_count += sum(len(part.lines[0].split()) for part in first_parts)
    return None


def _ends_sentence(cue: _Cue) -> bool:
    return has_terminator(cue.lines[0]) and not cue.lines[0].endswith(_ELLIPSES)
