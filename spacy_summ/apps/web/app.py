"""The FastAPI application and its endpoints."""

import asyncio
import json
import mimetypes
import multiprocessing
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager, closing
from importlib.metadata import version
from importlib.resources import files
from typing import Any

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.types import Message

from ...io.tables.csv_writer import format_csv
from . import pages, schemas, tasks
from .executors import TaskExecutor
from .forwarding import ForwardedRequest, ForwardingMiddleware, call_app
from .middleware import MAX_BODY_BYTES, ErrorMiddleware, RequestFilterMiddleware, make_json_response

# The system's table, such as the Windows registry, can map these to types that browsers refuse.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_DESCRIPTION = (
    f"Extractive summaries and keyphrases. Bodies are JSON, up to {MAX_BODY_BYTES // 10**6} MB."
    ' An invalid request gets a 4xx status and {"detail": "its cause"}. Nothing is stored.'
)

# These endpoints run in worker processes, one request at a time, so they may block.
router = APIRouter(prefix="/api")


@router.post("/summarize", response_model=schemas.Summary)
async def summarize_texts(body: schemas.SummaryRequest) -> Response:
    """The summary of one or several texts."""
    return make_json_response(tasks.summarize_texts(body))


@router.post("/keyphrases", response_model=list[schemas.Keyphrase])
async def extract_keyphrases(body: schemas.KeyphraseRequest) -> Response:
    """The keyphrases of the texts, best first."""
    return make_json_response(tasks.extract_keyphrases(body))


@router.post("/compare", response_model=list[schemas.ComparisonRow | schemas.ComparisonFailure])
async def compare_summaries(body: schemas.CompareRequest) -> Response:
    """The summaries of several methods, with their time, length and overlap."""
    return make_json_response(tasks.compare_summaries(body))


@router.post("/highlight", response_model=schemas.Highlights)
async def highlight_summary(body: schemas.SummaryRequest) -> Response:
    """The summary and the keyphrases, and the text with both marked."""
    return make_json_response(tasks.highlight_summary(body))


@router.post("/read", response_model=schemas.File)
async def read_file(request: Request, name: str = "upload") -> Response:
    """The text of a file. The body is the file itself, and ?name= gives its extension."""
    return make_json_response(tasks.read_file(await request.body(), name))


@router.post("/csv", response_class=Response)
def export_csv(rows: list[list[str | int | float]]) -> Response:
    """A list of rows as CSV with spreadsheet formulas escaped."""
    return Response(format_csv(rows).encode("utf-8-sig", "replace"), media_type="text/csv")


def make_app(
    listen_hosts: Collection[str] = (),
    allowed_hosts: Collection[str] = (),
    timeout: float | None = None,
) -> FastAPI:
    """Return the application of the server process.

    Args:
        listen_hosts: Names that are accepted as Host, besides those of loopback.
        allowed_hosts: Names that are accepted as Host, and as Origin with any Host.
        timeout: The time limit of a POST request, in seconds, or None for no limit.
    """
    for extension, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, extension)
    app = _make_api_app()
    app.include_router(pages.router, include_in_schema=False)
    app.mount("/static", StaticFiles(packages=[(__package__, "static")]))
    app.add_middleware(ForwardingMiddleware, timeout=timeout)
    app.add_middleware(ErrorMiddleware)
    app.add_middleware(
        RequestFilterMiddleware, listen_hosts=listen_hosts, allowed_hosts=allowed_hosts
    )
    return app


def _make_api_app() -> FastAPI:
    app = FastAPI(
        title="spacy_summ",
        version=version("spacy-summ"),
        description=_DESCRIPTION,
        lifespan=_manage_lifespan,
        # FastAPI's documentation pages load scripts from a CDN.
        docs_url=None,
        redoc_url=None,
        exception_handlers={RequestValidationError: _handle_validation_error},
    )
    app.include_router(router)
    return app


def create_request_handler() -> Callable[[ForwardedRequest], list[Message]]:
    """Return a worker's handler, after a request that loads the imports and default pipelines."""
    app = _make_api_app()
    app.add_middleware(ErrorMiddleware)

    def handle_request(request: ForwardedRequest) -> list[Message]:
        return asyncio.run(call_app(app, request))

    scope = {
        "type": "http",
        "method": "POST",
        "path": "/api/highlight",
        "query_string": b"",
        "headers": [(b"content-type", b"application/json")],
    }
    text = files(__package__).joinpath("example.txt").read_text("utf-8")
    handle_request(ForwardedRequest(scope, json.dumps({"text": text}).encode()))
    return handle_request


@asynccontextmanager
async def _manage_lifespan(app: FastAPI) -> AsyncIterator[dict[str, Any]]:
    multiprocessing.set_forkserver_preload(["__main__", f"{__package__}.preload"])
    with closing(TaskExecutor(create_request_handler)) as executor:
        yield {"executor": executor}


async def _handle_validation_error(request: Request, error: RequestValidationError) -> Response:
    """Return the first error as one line. FastAPI's default response echoes the input."""
    first_error = error.errors()[0]
    message = first_error["msg"].removeprefix("Value error, ")
    if first_error["type"] != "json_invalid" and len(first_error["loc"]) > 1:
        detail = f"{first_error['loc'][1]}: {message}"
    elif first_error["type"] == "value_error":  # a model validator's message names the fields
        detail = message
    else:
        detail = f"the body should be JSON, sent as application/json ({message})"
    return make_json_response({"detail": detail}, 422)
