"""Downloads from a local server."""

import gzip
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from spacy_summ import SummarizerError, read, summarize
from support import invoke_cli
from support.documents import (
    EXPECTED,
    HTML,
    MARKDOWN,
)

RUSSIAN = "Паром снова ходит."
ROUTES = {
    "/story.php": (200, {"Content-Type": "text/html; charset=cp1252"}, HTML.encode("cp1252")),
    "/labelled": (
        200,
        {"Content-Type": "text/html; charset=ibm866"},
        f'<meta charset="utf-8"><p>{RUSSIAN}</p>'.encode("cp866"),
    ),
    "/moved": (302, {"Location": "/notes.md"}, b""),
    "/notes.md": (200, {"Content-Encoding": "gzip"}, gzip.compress(MARKDOWN.encode())),
    "/huge": (200, {"Content-Length": "900000000"}, b""),
    "/slow": (200, {}, b""),
    "/slow-redirect-body": (302, {"Location": "/notes.md"}, b""),
    "/invalid-location": (302, {"Location": "http://[invalid"}, b""),
    "/no-location": (302, {}, b"Moved."),
    "/loop": (302, {"Location": "/loop"}, b""),
    "/delayed-loop": (302, {"Location": "/delayed-loop"}, b""),
}


class RequestHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        status, headers, body = ROUTES.get(self.path, (404, {}, b""))
        if self.path == "/delayed-loop":
            time.sleep(0.1)
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)
            while self.path.startswith("/slow"):  # until the client disconnects
                self.wfile.write(b"a")
                time.sleep(0.05)


@pytest.fixture
def base_url(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), RequestHandler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_url_is_downloaded(files_extra, base_url):
    url = f"{base_url}/moved"
    assert read(f"{base_url}/story.php") == read(url) == EXPECTED
    assert invoke_cli("summarize", url).stdout.strip() == summarize(read(url)).text
    assert summarize(url).text == url  # a str is never fetched


def test_http_charset_overrides_meta_label(files_extra, base_url):
    assert read(f"{base_url}/labelled") == RUSSIAN


def test_redirect_body_is_not_downloaded(base_url):
    assert read(f"{base_url}/slow-redirect-body") == EXPECTED


@pytest.mark.parametrize(
    ("path", "timeout", "message"),
    [
        ("gone", 30, "404"),
        ("huge", 30, "limit of 200 MB"),
        ("slow", 0.3, "0.3 seconds"),
        ("delayed-loop", 0.3, "0.3 seconds"),
        ("loop", 30, "redirects"),
        ("invalid-location", 30, "Location is invalid"),
        ("no-location", 30, "302"),
    ],
)
def test_failed_download_error_names_cause(base_url, path, timeout, message):
    with pytest.raises(SummarizerError, match=message):
        read(f"{base_url}/{path}", timeout=timeout)
