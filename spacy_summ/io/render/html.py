"""HTML rendering of a summary within its source text."""

from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files

from .highlighted_text import HighlightedText, Sentence

_PAGE_TEMPLATE = """<!doctype html>
<html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Summary</title>
<style>
body {{ font: 17px system-ui, sans-serif; max-width: 46rem; margin: 2rem auto; padding: 0 1rem }}
</style>
{}
</html>
"""
LEGEND = (
    '<p class="summ-legend"><mark>In the summary</mark> <b>Keyphrase</b>'
    ' <span><span class="shade1">Less</span><span class="shade2"> to </span>'
    '<span class="shade3">more salient</span></span></p>'
)


class Html(str):
    """A string that a notebook displays as HTML."""

    def _repr_html_(self) -> str:
        return str(self)


def read_stylesheet() -> str:
    """Return the CSS for the markup of `format_sentences`."""
    return files(__package__).joinpath("highlights.css").read_text("utf-8")


def to_html(
    highlighted_text: HighlightedText,
    outline: Sequence[tuple[str | None, str]],
    names: Sequence[str],
    page: bool,
) -> Html:
    """Return the summary followed by the highlighted text, with inline styles.

    Args:
        highlighted_text: The text and the ranges to highlight.
        outline: The heading, if any, and the text of each part of the summary.
        names: The heading of each source, shown if there are several.
        page: Whether to return a complete document instead of a fragment.
    """
    quote = "".join(
        (f'<h3 class="summ-section" dir="auto">{escape(heading)}</h3>' if heading else "")
        + f'<blockquote dir="auto">{escape(text)}</blockquote>'
        for heading, text in outline
        if text
    )
    # MathJax would parse text between two dollar signs as a formula.
    body = (
        f'<style>{read_stylesheet()}</style><div class="summ tex2jax_ignore mathjax_ignore">'
        f"{quote}{LEGEND}{format_sentences(highlighted_text, names)}</div>"
    )
    return Html(_PAGE_TEMPLATE.format(body) if page else body)


def format_sentences(highlighted_text: HighlightedText, names: Sequence[str] = ()) -> str:
    """Return the escaped text as paragraphs, with one span for each sentence."""
    return "".join(_iter_paragraph_markup(highlighted_text, names))


def _iter_paragraph_markup(
    highlighted_text: HighlightedText, names: Sequence[str]
) -> Iterator[str]:
    source = None
    for gap, sentence, quartile in highlighted_text.iter_sentences():
        if sentence.source != source:
            yield "" if source is None else "</p>"
            source = sentence.source
            if len(highlighted_text.source_offsets) > 1:
                name = names[source] if source < len(names) else f"Text {source + 1}"
                yield f'<h3 class="summ-source">{escape(name)}</h3>'
            yield '<p dir="auto">'
        else:
            yield '</p><p dir="auto">' if gap.count("\n") > 1 else gap
        yield _format_sentence(highlighted_text, sentence, quartile)
    yield "" if source is None else "</p>"


def _format_sentence(highlighted_text: HighlightedText, sentence: Sentence, quartile: int) -> str:
    parts = ["", ""]
    for text, is_selected, is_keyphrase in highlighted_text.iter_segments(sentence):
        parts[is_selected] += f"<b>{escape(text)}</b>" if is_keyphrase else escape(text)
    unselected, selected = parts
    offset = highlighted_text.source_offsets[sentence.source]
    return (
        f'<span class="sentence shade{quartile}" title="Salience {sentence.salience:.2f}"'
        f' data-index="{sentence.sent_index}"'
        f' data-range="{sentence.source}:{sentence.start - offset}:{sentence.end - offset}">'
        f"{selected and f'<mark>{selected}</mark>'}{unselected}</span>"
    )
