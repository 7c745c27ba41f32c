"""The members of minimal EPUB and PPTX files."""


def make_epub_members(documents, labels=(), guide=""):
    """`documents` maps each path to its body, in spine order. `labels` are the NCX entries."""
    paths = list(documents)
    items = "".join(
        f'<item id="{index}" href="{path.replace(" ", "%20")}" media-type="application/xhtml+xml"/>'
        for index, path in reversed(list(enumerate(paths)))
    )
    spine = "".join(f'<itemref idref="{index}"/>' for index in range(len(paths)))
    points = "".join(
        f'<navPoint><navLabel><text>{label}</text></navLabel><content src="{path}"/></navPoint>'
        for path, label in labels
    )
    page = '<?xml version="1.0"?><html><head><title/></head><body>{}</body></html>'
    return {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": '<container><rootfile full-path="OPS/a.opf"/></container>',
        "OPS/a.opf": f"""<package xmlns="http://www.idpf.org/2007/opf" xmlns:dc="urn:dc">
            <metadata><dc:title>Walls</dc:title></metadata><manifest>{items}
            <item id="ncx" href="toc.ncx" media-type="application/x-dtbncx+xml"/></manifest>
            <spine>{spine}</spine><guide>{guide}</guide></package>""",
        "OPS/toc.ncx": f"<ncx><navMap>{points}</navMap></ncx>",
        **{f"OPS/{path}": page.format(documents[path]) for path in sorted(paths)},
    }


def make_shape(*paragraphs, placeholder=None, top=None, left=0):
    """Each of `paragraphs` is a text, or the XML content of a paragraph."""
    contents = (text if text[0] == "<" else f"<r><t>{text}</t></r>" for text in paragraphs)
    body = "".join(f"<p>{content}</p>" for content in contents)
    properties = f"<ph {placeholder}/>" if placeholder else ""
    offset = "" if top is None else f'<xfrm><off x="{left}000000" y="{top}000000"/></xfrm>'
    return (
        f"<sp><nvSpPr><nvPr>{properties}</nvPr></nvSpPr><spPr>{offset}</spPr>"
        f"<txBody>{body}</txBody></sp>"
    )


def make_pptx_members(slides, notes="", layout="", hidden_index=None):
    """`slides` has the shapes of each slide. `notes` has those of the last slide's notes."""

    def make_relationships(*targets):
        items = (
            f'<Relationship Id="r{index}" Type="urn:/{name}" Target="{path}"/>'
            for index, (name, path) in enumerate(targets)
        )
        return f"<Relationships>{''.join(items)}</Relationships>"

    part = '<sld xmlns="urn:p" show="{}"><cSld><spTree>{}</spTree></cSld></sld>'.format
    filenames = [f"slide{len(slides) - index}.xml" for index in range(len(slides))]
    ids = "".join(f'<sldId id="9" r:id="r{index}"/>' for index in range(len(slides)))
    return {
        "_rels/.rels": make_relationships(("officeDocument", "ppt/a.xml")),
        "ppt/a.xml": f'<presentation xmlns:r="urn:r"><sldIdLst>{ids}</sldIdLst></presentation>',
        "ppt/_rels/a.xml.rels": make_relationships(*(("slide", name) for name in filenames)),
        "ppt/_rels/slide1.xml.rels": make_relationships(
            ("notesSlide", "notes.xml"), ("slideLayout", "layout.xml")
        ),
        "ppt/notes.xml": part(1, notes),
        "ppt/layout.xml": part(1, layout),
        **{
            f"ppt/{filenames[index]}": part(int(index != hidden_index), shapes)
            for index, shapes in enumerate(slides)
        },
    }
