import shutil

import pytest

from support import require_package, skip_or_fail
from support.page import INSECURE_HOST, VIEWPORTS, wait_until_idle
from support.server import run_server


@pytest.fixture(scope="package")
def server():
    with run_server("--allow-host", INSECURE_HOST) as (url, _):
        yield url


# Module scope, because Playwright's event loop would break `asyncio.run` in later tests.
@pytest.fixture(scope="module")
def browser():
    require_package("playwright")
    from playwright.sync_api import sync_playwright

    path = shutil.which("chromium") or shutil.which("google-chrome") or skip_or_fail("no chromium")
    rules = f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=["--disable-quic", "--no-proxy-server", rules]
        )


@pytest.fixture
def page(request, browser, server):
    context = browser.new_context(
        permissions=["clipboard-read", "clipboard-write"],
        viewport=VIEWPORTS[getattr(request, "param", "desktop")],
    )
    page, errors = context.new_page(), []
    origins = (server, server.replace("127.0.0.1", INSECURE_HOST), "blob:")
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda r: r.url.startswith(origins) or errors.append(r.url))
    page.on("console", lambda m: "Content Security Policy" in m.text and errors.append(m.text))
    page.goto(server)
    wait_until_idle(page)
    yield page
    assert not errors
    assert not page.locator("body img, body script").count()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    context.close()
