import re
import shutil
import threading
from contextlib import ExitStack
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from browsing import settle
from built import SITE, require
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="session")
def site():
    require((SITE / "notebooks").exists(), "The book is not built: run `make book`.")
    return SITE


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def address(site):
    """Serve the site under a sub-path, where an absolute link would break."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=site.parent))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
    server.shutdown()
    server.server_close()


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    require(chromium, "The browser checks need Chromium on the PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def faults():
    return []


@pytest.fixture
def visit(browser, address, site, faults):
    """Open a page once its formulas are set. Any fault that it shows is added to `faults`."""
    with ExitStack() as contexts:

        def open_page(path, width=1280, theme="light", *, height=900, disk=False, **options):
            options = {"reduced_motion": "reduce", "color_scheme": theme} | options
            context = browser.new_context(viewport={"width": width, "height": height}, **options)
            page = contexts.enter_context(context).new_page()
            root = f"{site.as_uri()}/" if disk else address

            def refuse(route):
                faults.append(f"outside request: {route.request.url}")
                route.abort()

            context.route(re.compile(f"^(?!{re.escape(root)})"), refuse)
            page.on("pageerror", lambda error: faults.append(f"script error: {error}"))
            page.on("response", lambda r: r.status < 400 or faults.append(f"{r.status}: {r.url}"))
            page.goto(root + path)
            settle(page)
            return page

        yield open_page
