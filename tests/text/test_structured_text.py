"""StructuredText, and the spaCy internals that its patch of `Language.make_doc` relies on."""

import pytest
import spacy

from spacy_summ.text.structured_text import StructuredText
from support.texts import HARBOUR


def test_spacy_tokenizer_rejects_str_subclass():
    """If this fails, the patch is no longer needed."""
    with pytest.raises(TypeError):
        spacy.blank("en").tokenizer(StructuredText(HARBOUR))


def test_pipeline_accepts_structured_text():
    nlp, text = spacy.blank("en"), StructuredText(HARBOUR)
    assert [doc.text for doc in (nlp(text), nlp.make_doc(text), *nlp.pipe([text]))] == [HARBOUR] * 3


def test_patch_does_not_convert_other_str_subclasses():
    class OtherText(str):
        pass

    StructuredText(HARBOUR)
    with pytest.raises(TypeError):
        spacy.blank("en")(OtherText(HARBOUR))
