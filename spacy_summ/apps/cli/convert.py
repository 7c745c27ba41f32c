"""The `convert` command."""

from pathlib import Path
from typing import Annotated

import typer

from ...errors import SummarizerError
from . import parameters


def convert_corpus(
    corpus: parameters.Corpus,
    output: Annotated[Path, typer.Argument(help="The .spacy file to write.")],
    text_column: parameters.Columns = None,
    reference_column: parameters.Columns = None,
    lang: parameters.RecordLang = "en",
    encoding: parameters.Encoding = None,
    sheet: parameters.Sheet = None,
) -> None:
    """Convert texts and their summaries, answers or keyphrases to a DocBin for `spacy train`."""
    from ...evaluation.doc_conversion import convert_records, write_docs
    from ...evaluation.records import Columns, read_records

    if output.suffix != ".spacy":
        raise SummarizerError(f"{output} should end in .spacy")
    columns = Columns(text_column or (), reference_column or ())
    records = read_records(corpus, columns, lang, encoding, sheet)
    if len(languages := sorted({record.language for record in records})) > 1:
        raise SummarizerError(f"a DocBin has one language, not {' and '.join(languages)}")
    output.parent.mkdir(parents=True, exist_ok=True)
    write_docs(output, convert_records(records))
    print(f"Wrote {len(records)} Docs to {output}")
