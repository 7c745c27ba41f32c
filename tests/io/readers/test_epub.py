"""EPUB books."""

import pytest

from spacy_summ import SummarizerError
from support.archives import make_epub_members
from support.documents import make_archive, read_typed_blocks


def test_documents_are_typed_in_spine_order(tmp_path):
    documents = {
        "z.xhtml": "<p>A picture of a wall.</p>",
        "y.xhtml": "<p>It is printed in Leith. All rights reserved by Ann.</p><p>ISBN 123</p>",
        "x.xhtml": '<nav epub:type="toc"><ol><li><a href="b.xhtml">Clay</a></li></ol></nav>',
        "c 1.xhtml": '<h1><a id="s"/>Stone</h1><p>It is hard<a epub:type="noteref">1</a>.</p>'
        '<aside epub:type="footnote">Mostly.</aside>',
        "b.xhtml": "<p>CLAY</p><p>It is soft — très soft.</p>",
        "license.xhtml": "<p>You may copy it.</p>",
    }
    guide = '<reference type="cover" href="z.xhtml"/>'
    data = make_archive(make_epub_members(documents, [("b.xhtml", "Clay")], guide))
    assert read_typed_blocks(tmp_path, "no extension", data) == [
        "TITLE Walls",
        "BOILERPLATE A picture of a wall.",
        "BOILERPLATE It is printed in Leith. All rights reserved by Ann.",
        "BOILERPLATE ISBN 123",
        "CONTENTS Clay",
        *("HEADING1 Stone", "PARAGRAPH It is hard.", "FOOTNOTE Mostly."),
        *("HEADING1 Clay", "PARAGRAPH It is soft — très soft."),
        "BOILERPLATE You may copy it.",
    ]


def test_drm_is_reported_and_font_obfuscation_is_not(tmp_path):
    def read_encrypted(path):
        members = make_epub_members({"a.xhtml": "<p>It is hard.</p>"})
        members["META-INF/encryption.xml"] = f'<a><CipherReference URI="OPS/{path}"/></a>'
        return read_typed_blocks(tmp_path, "a.epub", make_archive(members))

    assert read_encrypted("a.otf") == ["TITLE Walls", "PARAGRAPH It is hard."]
    with pytest.raises(SummarizerError, match="DRM"):
        read_encrypted("a.xhtml")
