"""The settings of the LaTeX builder."""

from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config

from ..record import citation

HERE = Path(__file__).parent


def configure(app: Sphinx, config: Config) -> None:
    config.release = citation(app)["version"]
    config.latex_use_xindy = False
    config.latex_table_style = ["booktabs"]
    config.latex_additional_files = [str(HERE / "statements.sty")]
    config.latex_elements = {
        "papersize": "a4paper",
        "pointsize": "11pt",
        "extraclassoptions": "openany",
        "fncychap": "",
        "figure_align": "!htb",
        "makeindex": "",
        "printindex": "",
        "preamble": (HERE / "preamble.tex").read_text("utf-8"),
        "maketitle": (HERE / "cover.tex").read_text("utf-8"),
        "tableofcontents": r"\contents",
    }
