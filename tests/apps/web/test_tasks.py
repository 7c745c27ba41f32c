"""Pins and exclusions by position, sections, and failures in a comparison."""

import pytest

from spacy_summ import summarize
from support.server import post_json
from support.texts import HARBOUR, VINEYARD

pytestmark = pytest.mark.slow


def test_positions_select_the_same_sentences_as_indices(server):
    texts = ["😀 " + VINEYARD, HARBOUR]
    body = {
        "text": texts,
        "pin_at": [{"source": 1, "offset": HARBOUR.index("A local")}],
        "exclude_at": [{"offset": 0}, {"source": 1, "offset": HARBOUR.index("choir")}],
        "exclude": [4],
    }
    expected = summarize(texts, pin=[7], exclude=[0, 4]).to_json()
    assert post_json(server, "summarize", **body).json() == expected
    assert post_json(server, "compare", **body).json()[0]["summary"] == expected


@pytest.mark.parametrize("endpoint", ["summarize", "compare"])
@pytest.mark.parametrize("position", [{"offset": len(HARBOUR)}, {"source": 1, "offset": 0}])
def test_position_outside_the_text_is_refused(server, endpoint, position):
    response = post_json(server, endpoint, text=HARBOUR, pin_at=[position])
    assert response.status_code == 422
    assert "outside the text" in response.json()["detail"]


@pytest.mark.parametrize("text", ["", " \n", []])
def test_empty_text_has_no_sections(server, text):
    assert post_json(server, "highlight", text=text).json()["sections"] == []
