"""The results on a Doc, and their extension attributes."""

import pytest
from spacy.tokens import Doc, DocBin

from spacy_summ import SummarizerError, Summary
from support import get_saliences, get_texts, make_pipeline
from support.texts import HARBOUR, VINEYARD


def test_spans_key_is_stored_in_default_docbin():
    nlp = make_pipeline("lexrank_scorer", ("mmr_dedup", {"spans_key": "summary"}))
    doc = nlp(HARBOUR)
    [copy] = DocBin(docs=[doc]).get_docs(nlp.vocab)
    assert get_texts(copy.spans["summary"]) == get_texts(doc._.summary)
    with pytest.raises(SummarizerError, match="user data"):
        Summary(copy)


@pytest.mark.filterwarnings("ignore:.*W101")
def test_from_docs_preserves_scores_and_selection():
    docs = list(make_pipeline("lexrank_scorer", "mmr_dedup").pipe([HARBOUR, VINEYARD]))
    joined = Doc.from_docs(docs)
    assert get_saliences(joined) == get_saliences(docs[0]) + get_saliences(docs[1])
    assert get_texts(joined._.summary) == get_texts(docs[0]._.summary) + get_texts(
        docs[1]._.summary
    )


def test_html_is_escaped():
    html = make_pipeline("tfidf_scorer")(
        "Never trust <script>alert(1)</script>."
    )._.summary._repr_html_()
    assert "<script>" not in html
    assert "&lt;script&gt;" in html


def test_foreign_summary_extension_is_not_replaced():
    nlp = make_pipeline("tfidf_scorer")
    with pytest.raises(AttributeError, match="computed by spacy_summ"):
        nlp(HARBOUR)._.summary = "assigned"
    Doc.set_extension("summary", default="foreign", force=True)
    try:
        with pytest.warns(UserWarning, match=r"doc\._\.summary belongs to other code"):
            doc = make_pipeline("tfidf_scorer")(HARBOUR)
        assert doc._.summary == "foreign"
        assert len(Summary(doc)) == 3
    finally:
        Doc.remove_extension("summary")
        make_pipeline("tfidf_scorer")


def test_newer_doc_format_raises():
    doc = make_pipeline("tfidf_scorer")(HARBOUR)
    doc.user_data["._.", "spacy_summ", None, None]["version"] = 99
    with pytest.raises(SummarizerError, match="upgrade"):
        Summary(doc)
