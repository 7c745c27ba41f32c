"""The routes of the web page and of the API reference."""

from functools import cache
from importlib.resources import files
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader

from ...config import get_config_description, is_installed, list_configs, needs_download
from ...io.render.html import LEGEND, read_stylesheet
from .middleware import MAX_BODY_BYTES
from .schemas import CompareRequest

# settings.js replaces the codes with names.
_LANGUAGES = (
    "en ar bg ca cs da de el es fa fi fr he hi hr hu id it ja ko nb nl pl pt ro ru sv ta th tr uk"
    " vi zh"
)

router = APIRouter()
_templates = Environment(loader=PackageLoader(__package__), autoescape=True)


@cache
def _render_index_page() -> str:
    names = sorted(
        filter(is_installed, list_configs()), key=lambda n: (n != "default", needs_download(n))
    )
    return _templates.get_template("index.html").render(
        configs={name: get_config_description(name) for name in names},
        default_configs=CompareRequest.model_fields["configs"].default,
        languages=_LANGUAGES.split(),
        example=files(__package__).joinpath("example.txt").read_text("utf-8"),
        legend=LEGEND,
        max_body_bytes=MAX_BODY_BYTES,
        size_limit=f"{MAX_BODY_BYTES // 10**6} MB",
    )


@router.get("/")
def get_index_page() -> Response:
    """Return the main page."""
    return HTMLResponse(_render_index_page())


@router.get("/highlights.css")
def get_highlight_styles() -> Response:
    """Return the stylesheet of the highlighted text."""
    return Response(read_stylesheet(), media_type="text/css")


@router.get("/docs")
def get_docs_page(request: Request) -> Response:
    """Return the API reference, rendered from the OpenAPI schema."""
    template = _templates.get_template("docs.html")
    return HTMLResponse(
        template.render(spec=request.app.openapi(), format_type=_format_type, url=request.base_url)
    )


def _format_type(schema: dict[str, Any]) -> str:
    """Return a short description of the type in a JSON `schema`."""
    if "anyOf" in schema:
        return " or ".join(
            _format_type(member) for member in schema["anyOf"] if member.get("type") != "null"
        )
    if "items" in schema:
        return f"list of ({_format_type(schema['items'])})"
    return (
        ", ".join(schema.get("enum", ()))
        or schema.get("$ref", schema.get("type", "")).split("/")[-1]
    )
