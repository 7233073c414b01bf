"""Which pages a warm build reads again, so that it gives what a cold one gives."""

import logging

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from . import digests


class Listener(logging.Handler):
    """Knows whether this build has given a warning so far."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.warned = False
        logging.getLogger("sphinx").addHandler(self)

    def emit(self, record: logging.LogRecord) -> None:
        self.warned = True


class Rereading(Listener):
    """Sphinx reads a page again when its text changes. Do so too if it warned, or all else did.

    Otherwise a faulty page would fail one strict build, and pass the next.
    """

    def outdated(self, app: Sphinx, env: BuildEnvironment, *_: object) -> list[str]:
        self.settings = digests.of_settings(app)
        if vars(env).get("cca_settings") != self.settings:
            return sorted(env.found_docs)
        return sorted(vars(env)["cca_doubtful"])

    def start(self, app: Sphinx, env: BuildEnvironment, pages: list[str]) -> None:
        self.pages = pages

    def finish(self, app: Sphinx, env: BuildEnvironment) -> None:
        vars(env)["cca_settings"] = self.settings
        vars(env)["cca_doubtful"] = self.pages if self.warned else []


def setup(app: Sphinx) -> None:
    rereading = Rereading()
    app.connect("env-get-outdated", rereading.outdated)
    app.connect("env-before-read-docs", rereading.start)
    app.connect("env-updated", rereading.finish)
