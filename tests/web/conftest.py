import shutil
import threading
from contextlib import ExitStack

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from amr.web.launcher import Allowance
from amr.web.server import Server
from tests.support import need_programs

_PATIENCE_MS = 90_000


@pytest.fixture
def serve(amr_home, monkeypatch):
    """Starts a server on a free port. `server.api` is a client that has its token."""
    monkeypatch.setenv("AMR_EXECUTOR", "inline")
    with ExitStack() as stack:

        def start(*roots, **allowance):
            server = Server(Allowance(roots, **allowance), "127.0.0.1", 0)
            thread = threading.Thread(target=server.run)
            thread.start()
            stack.callback(thread.join)
            stack.callback(server.stop)
            headers = {"authorization": f"Bearer {server.access.token}"}
            client = httpx.Client(
                base_url=server.origin, headers=headers, timeout=90, trust_env=False, verify=False
            )
            server.api = stack.enter_context(client)
            return server

        yield start


# Not for the session: Playwright keeps an event loop running in the thread that other tests use.
@pytest.fixture(scope="module")
def browser():
    need_programs("chromium")
    expect.set_options(timeout=_PATIENCE_MS)
    with sync_playwright() as playwright:
        # No name resolves, so neither the browser nor a page can reach another host.
        offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=[offline])


@pytest.fixture
def page(browser):
    """Fails the test if a script throws, breaks the security policy, or asks another host for anything."""
    with browser.new_context(viewport={"width": 1280, "height": 800}) as context:
        context.set_default_timeout(_PATIENCE_MS)
        page, problems = context.new_page(), []
        page.on("pageerror", lambda error: problems.append(error.message))
        page.on("console", lambda line: "Security Policy" in line.text and problems.append(line.text))
        local = ("http://127.0.0.1:", "file:", "data:")
        page.on("request", lambda request: request.url.startswith(local) or problems.append(request.url))
        yield page
    assert problems == []
