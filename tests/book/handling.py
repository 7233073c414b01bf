"""What the checks of the figures to handle share. Their page holds all six, and loads quickly."""

import re

import numpy as np
from browsing import settle

FIGURES = "chapters/figures.html"


def readdress(page, query):
    """Change the address as Back does, which is far quicker than loading the page again."""
    page.evaluate(
        """query => {
            history.replaceState(null, "", `?${query}`);
            dispatchEvent(new PopStateEvent("popstate"));
        }""",
        query,
    )


def listed(values):
    return ",".join(map(str, np.ravel(values)))


def decimals(text):
    return [float(number) for number in re.findall(r"-?\d+\.\d+", text.replace("−", "-"))]


def corners(outline):
    """The points of a path of a plot: across as a share of its width, and down in pixels."""
    return np.array(re.split("[ ,]", outline[1:]), float).reshape(-1, 2) / [100, 1]


def swipe(page, first, *rest):
    """Draw a finger through these points of the screen."""
    device = page.context.new_cdp_session(page)
    moves = [("touchMove", [point]) for point in rest]
    for kind, points in [("touchStart", [first]), *moves, ("touchEnd", [])]:
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    settle(page)


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)
