import shutil
import threading
from contextlib import ExitStack
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from browsing import settle
from built import SITE, require
from lecture_room import lecture, lecture_tab  # noqa: F401
from playwright.sync_api import expect, sync_playwright

PATIENCE = 90_000  # In milliseconds. Other checks keep the machine busy.
expect.set_options(timeout=PATIENCE / 3)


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


@pytest.fixture(scope="session")
def launch():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    require(chromium, "The browser checks need Chromium on the PATH.")
    # No name resolves, so that a page which asks for the outside gets nothing.
    flags = ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    with sync_playwright() as playwright:
        yield partial(playwright.chromium.launch, executable_path=chromium, args=flags)


@pytest.fixture(scope="session")
def browser(launch):
    return launch()


@pytest.fixture(scope="session")
def tab(browser):
    """Serves one check after another, since a tab that has run the scripts loads twice as fast."""
    return browser.new_page()


@pytest.fixture
def faults():
    return []


@pytest.fixture
def visit(browser, tab, address, site, faults):
    """Open a page once its formulas are set. Any fault that it shows is added to `faults`."""
    idle = [tab]

    def watch(page, root):
        def on_request(request):
            if not request.url.startswith((root, "data:", "blob:")):
                faults.append(f"outside request: {request.url}")

        def on_response(response):
            if response.status >= 400:
                faults.append(f"{response.status}: {response.url}")

        def on_error(error):
            faults.append(f"script error: {error}")

        for listener in ("request", on_request), ("response", on_response), ("pageerror", on_error):
            page.on(*listener)
            ending.callback(page.remove_listener, *listener)

    def open_page(path, width=1280, theme="light", *, height=900, disk=False, **options):
        if idle and not options:
            page = idle.pop()
            ending.callback(forget, page)
        else:
            page = ending.enter_context(browser.new_context(**options)).new_page()
        root = f"{site.as_uri()}/" if disk else address
        watch(page, root)
        page.set_default_timeout(PATIENCE)
        page.set_viewport_size({"width": width, "height": height})
        page.emulate_media(color_scheme=theme, reduced_motion="reduce")
        page.goto(root + path)
        settle(page)
        return page

    with ExitStack() as ending:
        yield open_page


def forget(page):
    if page.url != "about:blank":
        page.evaluate("() => { localStorage.clear(); sessionStorage.clear(); }")
        page.goto("about:blank")
