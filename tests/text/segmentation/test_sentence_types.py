"""The effect of sentence types on selection."""

from support import get_texts, make_pipeline


def test_prose_is_selected_before_headings_and_captions():
    body_sentences = ["The harbour wall stood firm all night.", "Boats came home safe at dawn."]
    caption = "Figure 1: The harbour wall and boats."
    text = f"Harbour wall boats\n\n{body_sentences[0]}\n\n{caption}\n\n{body_sentences[1]}"
    doc = make_pipeline("tfidf_scorer")(text)
    assert get_texts(doc._.summarize(sentences=2)) == body_sentences
    assert get_texts(doc._.summarize(words=12)) in ([body_sentences[0]], [body_sentences[1]])
    assert get_texts(doc._.summarize(sentences=4)) == ["Harbour wall boats", *body_sentences]


def test_table_of_contents_is_not_prose():
    contents = (
        "Harbour walls compared.\nWinter storms listed.\nFishing crews heard.\nCosts met.\n\n"
    )
    body = " ".join(
        f"In year {year} the harbour wall was tested by winter storms, and the fishing crews "
        "who met the costs of it were heard by the council before the spring tides came."
        for year in range(1900, 1920)
    )
    summary = make_pipeline("lexrank_scorer")(contents + body)._.summarize(words=45)
    assert [span[0].text for span in summary] == ["In"]
