"""Open a page of a built site as a first visitor does: on a slow line, with an empty cache."""

import gzip
import mimetypes
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import ViewportSize, sync_playwright

SPEED = 1_600_000 / 8  # In bytes a second.
LINE = {"offline": False, "latency": 150, "downloadThroughput": SPEED, "uploadThroughput": SPEED}
PHONE, LAPTOP = ViewportSize(width=390, height=844), ViewportSize(width=1300, height=800)

# Note the first frame with the figure's controls, and the first with every formula in its font.
WATCH = """
window.seen = { figure: null, formulas: null, shift: 0 };
new PerformanceObserver(list => list.getEntries().forEach(({ value }) => seen.shift += value))
    .observe({ type: "layout-shift" });
(function look() {
    const has = selector => document.querySelector(selector);
    const fonts = [...document.fonts].filter(font => font.family.includes("MJX"));
    const are = status => fonts.some(font => font.status === status);
    const isSet = !has(".math:not(:has(mjx-container))") && are("loaded") && !are("loading");
    if (has(".handle input")) seen.figure ??= performance.now() / 1000;
    if (isSet) seen.formulas ??= performance.now() / 1000;
    requestAnimationFrame(look);
})();
"""
FETCHED = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"


@dataclass
class Visit:
    kilobytes: float
    figure: float  # In seconds, like the next.
    formulas: float
    shift: float  # The sum of Chromium's scores for each shift of the layout.


@cache
def _compressed(file: Path) -> bytes:
    return gzip.compress(file.read_bytes(), compresslevel=6)


@contextmanager
def serve(site: Path) -> Iterator[str]:
    """Give the address of a server that compresses its files, as a public host does."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self) -> None:
            file = site / urlsplit(self.path).path.lstrip("/")
            if not file.is_file():
                self.send_error(404)
                return
            self.send_response(200)
            self.send_header("Content-Type", mimetypes.guess_type(file)[0] or "")
            self.send_header("Content-Encoding", "gzip")
            self.send_header("Content-Length", str(len(_compressed(file))))
            self.end_headers()
            self.wfile.write(_compressed(file))

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def visit(address: str, screen: ViewportSize) -> Visit:
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        page = browser.new_page(viewport=screen)
        page.add_init_script(WATCH)
        network = page.context.new_cdp_session(page)
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", LINE)
        page.goto(address, wait_until="networkidle")
        page.wait_for_function("seen.formulas")
        return Visit(page.evaluate(FETCHED) / 1000, **page.evaluate("seen"))
