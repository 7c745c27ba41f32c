"""Forwarding of POST requests to workers, which parse, validate, compute and serialize."""

import asyncio
from typing import NamedTuple

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .cost import MAX_SHORT_COST, is_long_request
from .executors import QueueFullError
from .middleware import MAX_BODY_BYTES

_MAX_QUEUED_BYTES = 4 * MAX_BODY_BYTES
_FORWARDED_SCOPE_KEYS = ("type", "method", "scheme", "path", "root_path", "query_string", "headers")


class ForwardedRequest(NamedTuple):
    """The picklable part of an ASGI scope, and the request body."""

    scope: Scope
    body: bytes


async def call_app(app: ASGIApp, request: ForwardedRequest) -> list[Message]:
    """Return the ASGI messages with which `app` responds to `request`."""
    messages = []

    async def receive() -> Message:
        return {"type": "http.request", "body": request.body}

    async def send(message: Message) -> None:
        messages.append(message)

    await app(request.scope, receive, send)
    return messages


class ForwardingMiddleware:
    """Runs each POST in a worker, until its client disconnects or `timeout` seconds elapse."""

    def __init__(self, app: ASGIApp, timeout: float | None) -> None:
        self.app, self.timeout = app, timeout
        self._queued_bytes = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "POST":
            return await self.app(scope, receive, send)
        try:
            async with asyncio.timeout(self.timeout):
                messages = await self._forward_request(Request(scope, receive))
        except ClientDisconnect:
            return
        except TimeoutError:
            detail = f"the request exceeded the time limit of {self.timeout:g} s; see --timeout"
            raise HTTPException(504, detail) from None
        for message in messages:
            await send(message)

    async def _forward_request(self, request: Request) -> list[Message]:
        chunks, body_bytes = [], 0
        try:
            async for chunk in request.stream():
                chunks.append(chunk)
                body_bytes += len(chunk)
                self._queued_bytes += len(chunk)
                if self._queued_bytes > _MAX_QUEUED_BYTES and body_bytes > MAX_SHORT_COST:
                    raise QueueFullError
            body = b"".join(chunks)
            chunks.clear()
            return await _run_until_disconnect(request, body)
        finally:
            self._queued_bytes -= body_bytes


async def _run_until_disconnect(request: Request, body: bytes) -> list[Message]:
    scope = {key: request.scope[key] for key in _FORWARDED_SCOPE_KEYS}
    is_long = is_long_request(scope["path"], body)
    task = asyncio.create_task(
        request.state.executor.run_task(ForwardedRequest(scope, body), is_long)
    )
    # After the body, the only ASGI message is http.disconnect.
    disconnect = asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([task, disconnect], return_when=asyncio.FIRST_COMPLETED)
        if not task.done():
            raise ClientDisconnect
        return task.result()
    finally:
        task.cancel()
        disconnect.cancel()
