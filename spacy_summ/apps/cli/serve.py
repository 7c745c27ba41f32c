"""The `serve` command."""

import socket
from typing import Annotated

import typer

from ...errors import prefix_errors, require_extra


def start_server(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 for any free port.")] = 8000,
    host: Annotated[
        str, typer.Option(help="The address to listen on. There is no authentication.")
    ] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None, typer.Option(help="A host name to accept as Host and as Origin.")
    ] = None,
    timeout: Annotated[
        int, typer.Option(min=1, help="The time limit of a request, in seconds.")
    ] = 600,
) -> None:
    """Serve a page for trying and comparing the methods, and a JSON API."""
    with require_extra("web", "serve"):
        import uvicorn

        from ..web.app import make_app

    url_host, family = (f"[{host}]", socket.AF_INET6) if ":" in host else (host, socket.AF_INET)
    with prefix_errors(f"--port {port}"):
        listener = socket.create_server((host, port), family=family)
    # Otherwise each response on a keep-alive connection waits 40 ms for a delayed ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    app = make_app([url_host] * (host not in ("0.0.0.0", "::")), allow_host or [], timeout)

    class Server(uvicorn.Server):
        def handle_exit(self, sig: int, frame: object) -> None:
            """Shut down once. On a second Ctrl+C, uvicorn would skip the lifespan's cleanup."""
            self.should_exit = True

    config = uvicorn.Config(app, log_level="warning", access_log=False, timeout_graceful_shutdown=0)
    print(f"Serving on http://{url_host}:{listener.getsockname()[1]} (Ctrl+C to stop)", flush=True)
    Server(config).run([listener])
