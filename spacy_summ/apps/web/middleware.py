"""Middleware that checks Host, Origin and body size, adds security headers and reports errors."""

import asyncio
import json
import logging
import re
import traceback
from collections.abc import Collection

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ...errors import MissingDependencyError, SummarizerError

MAX_BODY_BYTES = 50_000_000
_BODY_TOO_LARGE_MESSAGE = f"the request is over the limit of {MAX_BODY_BYTES // 10**6} MB"
_SECURITY_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_logger = logging.getLogger(__name__)


def make_json_response(content: object, status: int = 200) -> Response:
    """Return `content` as ASCII JSON, because a request may contain lone surrogates."""
    return Response(json.dumps(content), status, media_type="application/json")


class RequestFilterMiddleware:
    """Rejects oversized bodies, and cross-site requests, which a browser can send to loopback."""

    def __init__(
        self, app: ASGIApp, listen_hosts: Collection[str], allowed_hosts: Collection[str]
    ) -> None:
        self.app = app
        names = set(map(_normalize_host, allowed_hosts))
        self.hosts = {
            "localhost",
            "127.0.0.1",
            "[::1]",
            *map(_normalize_host, listen_hosts),
            *names,
        }
        # A reverse proxy can rewrite Host, and has its own scheme and port.
        self.origins = {f"{scheme}://{name}" for scheme in ("http", "https") for name in names}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        received_bytes = 0

        async def receive_within_limit() -> Message:
            nonlocal received_bytes
            message = await receive()
            if (received_bytes := received_bytes + len(message.get("body", b""))) > MAX_BODY_BYTES:
                raise HTTPException(413, _BODY_TOO_LARGE_MESSAGE)
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_SECURITY_HEADERS)
            await send(message)

        handler = self._get_error_response(Headers(scope=scope)) or self.app
        await handler(scope, receive_within_limit, send_with_headers)

    def _get_error_response(self, headers: Headers) -> Response | None:
        host = headers.get("host", "").lower()
        if _normalize_host(host) not in self.hosts:
            return make_json_response({"detail": "that Host is not served; see --allow-host"}, 403)
        origin = headers.get("origin")
        is_same_origin = origin in (None, f"http://{host}", f"https://{host}")
        if not is_same_origin and _normalize_host(origin or "") not in self.origins:
            detail = "requests from another Origin are refused; see --allow-host"
            return make_json_response({"detail": detail}, 403)
        if int(headers.get("content-length", 0)) > MAX_BODY_BYTES:
            return make_json_response({"detail": _BODY_TOO_LARGE_MESSAGE}, 413)
        return None


class ErrorMiddleware:
    """Responds to any exception with {"detail": its cause}."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        has_started = False

        async def send_and_record(message: Message) -> None:
            nonlocal has_started
            await send(message)
            has_started = True

        try:
            await self.app(scope, receive, send_and_record)
        # uvicorn cancels requests at shutdown, and would log a traceback for each.
        except (Exception, asyncio.CancelledError) as error:
            http_error = _to_http_error(error)
            if not has_started:
                response = make_json_response({"detail": http_error.detail}, http_error.status_code)
                response.headers.update(http_error.headers or {})
                await response(scope, receive, send)


def _to_http_error(error: BaseException) -> HTTPException:
    """Map `error` to a status. Log an unexpected one without its message, which can quote input."""
    match error:
        case HTTPException():
            return error
        case asyncio.CancelledError():
            return HTTPException(503, "the server is shutting down")
        case MissingDependencyError() | ImportError():
            return HTTPException(501, str(error))
        case SummarizerError():
            return HTTPException(422, str(error))
    name, frames = type(error).__name__, traceback.format_tb(error.__traceback__)
    _logger.error("Unexpected %s in a request:\n%s", name, "".join(frames))
    return HTTPException(500, " ".join([f"unexpected {name}:", *str(error).split()]).rstrip(":"))


def _normalize_host(host: str) -> str:
    """Return a Host or an Origin in lowercase and without its port."""
    return re.sub(r":\d+$", "", host.lower())
