"""The path from sources and options to summaries, which every interface shares."""

from collections.abc import Sequence

from spacy.language import Language
from spacy.tokens import Doc

from ..errors import SummarizerError
from ..text.auxiliary_texts import register_tokenizer
from ..text.combine import combine
from ..text.sources import set_blocks
from ..text.structured_text import StructuredText
from ..text.tokenizer import MAX_LENGTH, replace_surrogates
from .components.base import SummaryComponent, is_result_component, split_batches
from .components.sentencizer import split_into_clauses
from .doc_state import DocState
from .lazy_selection import get_selections
from .options import SummaryOptions
from .section_docs import SectionDocs
from .summary import Summary


def prepare_doc(sources: Sequence[str | Doc], nlp: Language) -> Doc:
    """Return one new Doc for `sources`, with no results on it.

    Texts go through the components of `nlp` that produce no summary or keyphrases. Docs are copied.
    """
    texts = [replace_surrogates(source) for source in sources if isinstance(source, str)]
    _check_lengths([0, *map(len, texts)], nlp)
    register_tokenizer(nlp)
    skipped_names = [name for name, component in nlp.pipeline if is_result_component(component)]
    new_docs = nlp.pipe(texts, disable=skipped_names)
    docs = [next(new_docs) if isinstance(source, str) else source for source in sources]
    for source, doc in zip(sources, docs, strict=True):
        if isinstance(source, StructuredText) and source.blocks:
            set_blocks(doc, source.blocks)
    if len(sources) > 1:
        return combine(docs)
    [source], [doc] = sources, docs
    if isinstance(source, Doc):
        doc = source.copy()
        DocState(doc).clear_results()
    elif isinstance(source, StructuredText) and source.headline:
        DocState(doc).set_option("title", source.headline)
    return doc


def summarize_docs(
    docs: Sequence[Doc], doc_options: Sequence[SummaryOptions], pipeline: Language
) -> list[Summary]:
    """Run the summary components of `pipeline` on `docs`, in place.

    Args:
        docs: Docs with no results on them, as `prepare_doc` returns.
        doc_options: The options for each Doc.
        pipeline: The pipeline whose scorers, selectors and rewriter run.
    """
    components = get_summary_components(pipeline)
    section_docs: list[SectionDocs] = []
    inputs: list[Doc] = []
    for doc, options in zip(docs, doc_options, strict=True):
        state = DocState(doc)
        state.apply_options(options)
        state.validate_min_relevance()
        if options.clauses:
            split_into_clauses(doc)
        if options.per_section and (sections := SectionDocs(doc)).docs:
            section_docs.append(sections)
            inputs += sections.docs
        else:
            inputs.append(doc)
    for batch in split_batches(inputs, len(inputs)):
        for component in components:
            component.annotate(batch)
    for sections in section_docs:
        sections.store_results(get_selections(sections.docs))
    pairs = zip(docs, doc_options, strict=True)
    return [Summary(doc, order=options.order) for doc, options in pairs]


def get_summary_components(pipeline: Language) -> list[SummaryComponent]:
    """Return the scorers, selectors and rewriters of `pipeline`. Raise if it has none."""
    components = [pipe for _, pipe in pipeline.pipeline if isinstance(pipe, SummaryComponent)]
    if not components:
        raise SummarizerError(
            'the config has no scorer or selector; add one, e.g. "lexrank_scorer"'
        )
    return components


def _check_lengths(lengths: list[int], nlp: Language) -> None:
    for length, max_length in [(sum(lengths), MAX_LENGTH), (max(lengths), nlp.max_length)]:
        if length > max_length:
            alternative = ", or use a config without a trained model" * (max_length < MAX_LENGTH)
            raise SummarizerError(
                f"the text has {length:,} characters, but the limit is {max_length:,};"
                f" split it{alternative}"
            )
