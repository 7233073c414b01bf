"""A student's notebook: every test of the lab types a cell into IPython, and reads the verdict."""

import itertools
import re
from pathlib import Path

import matplotlib.pyplot as plt
import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from cca._tp import QUESTIONS, running

IMPORTS = """
import itertools, math, random
from collections import Counter
from fractions import Fraction
import numpy as np, pandas as pd
"""


@pytest.fixture(scope="session")
def page():
    return (Path(__file__).parents[2] / "chapters/tp.md").read_text("utf-8")


@pytest.fixture(scope="session")
def solutions(page):
    cells = re.findall(r"(?s)%%question (\d+)\n(.*?)```", page)
    return {int(number): cell for number, cell in cells if "..." not in cell}


@pytest.fixture(scope="session")
def shell(tmp_path_factory):
    config = Config({"HistoryManager": {"enabled": False}})
    shell = InteractiveShell(config=config, ipython_dir=str(tmp_path_factory.mktemp("ipython")))
    shell.extension_manager.load_extension("cca._tp")
    return shell


@pytest.fixture
def submit(shell, capsys, monkeypatch):
    monkeypatch.setattr(plt, "show", plt.close)
    # This clock ticks at each of the student's lines, so no verdict hangs on the machine's load.
    monkeypatch.setattr(running, "monotonic", itertools.count(step=4e-6).__next__)
    monkeypatch.setattr(running, "SECONDS", 0.25)
    exec(IMPORTS, shell.user_ns)

    def verdict(number, cell):
        assert shell.run_cell(f"%%question {number}\n{cell}").success
        printed = capsys.readouterr()
        assert not printed.err
        text = " ".join(printed.out.split())
        assert ("✓ C’est juste." in text) != ("Indice : " in text)
        return text

    return verdict


@pytest.fixture
def refused(submit):
    """Assert a refusal whose hint has these words or, without any, is the question's own."""

    def check(number, cell, words=None):
        fault, _, hint = submit(number, cell).partition(" Indice : ")
        assert fault.startswith("✗ À revoir."), cell
        assert words in hint if words else hint == QUESTIONS[number].hint, f"{cell}\n{hint}"
        return fault

    return check
