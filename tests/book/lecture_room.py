"""One tab on the page of figures serves all its checks, since a load is slow."""

import pytest
from handling import FIGURES, readdress

# No figure opens on these, so that going back to the bare address resets every one.
ELSEWHERE = (
    "overview.skew=41&monte-carlo.sets=3&table.counts=9,9,9,9&renamings.counts=9,9,9,9"
    "&swaps.step=1&maximiser.share=0.41"
)


@pytest.fixture(scope="session")
def lecture_tab(browser, site):
    with browser.new_context(has_touch=True, reduced_motion="reduce") as context:
        context.set_default_timeout(120_000)  # A busy machine can take 30 s over the first load.
        tab = context.new_page()
        errors = []
        tab.on("pageerror", lambda error: errors.append(error))
        tab.goto((site / FIGURES).as_uri())
        yield tab, errors


@pytest.fixture
def lecture(lecture_tab):
    """The page of figures as it opens from the disk. An error in a script fails the check."""
    tab, errors = lecture_tab
    tab.set_viewport_size({"width": 1300, "height": 800})
    tab.emulate_media(reduced_motion="reduce")
    readdress(tab, ELSEWHERE)
    readdress(tab, "")
    yield tab
    seen = errors.copy()
    errors.clear()
    assert not seen
