"""Run the notebooks that myst-nb's cache lacks, several at a time, before Sphinx reads them.

myst-nb would run them one after another, and would cache a run that wrote to stderr. Each kernel
is a process of its own, so threads are enough here, and nothing is forked.
"""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from jupyter_cache import get_cache
from jupyter_cache.base import CacheBundleIn, JupyterCacheAbstract
from myst_nb.core.read import is_myst_markdown_notebook, read_myst_markdown_notebook
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import ExtensionError
from sphinx.util import logging
from traitlets.config import Config

from . import digests
from .warm import text_of

logger = logging.getLogger(__name__)

SETTINGS = {
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",  # No other shows a figure.
    "TQDM_DISABLE": "1",  # A progress bar writes to stderr, which fails the build.
    "OMP_NUM_THREADS": "1",  # The cores are busy with other chapters.
}


@cache
def _cache(app: Sphinx) -> JupyterCacheAbstract:
    return get_cache(Path(app.outdir).parent / ".jupyter_cache")  # Where myst-nb looks.


def _read(app: Sphinx, page: str) -> NotebookNode:
    return read_myst_markdown_notebook(text_of(app, page), path=app.env.doc2path(page))


def _is_cached(app: Sphinx, notebook: NotebookNode) -> bool:
    try:
        _cache(app).match_cache_notebook(notebook)
    except KeyError:
        return False
    return True


def code_cells(app: Sphinx, page: str) -> list[NotebookNode]:
    """Give a page's cells of code, with the outputs that the page shows."""
    _, notebook = _cache(app).merge_match_into_notebook(_read(app, page))
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


@contextmanager
def connection() -> Iterator[dict[str, str]]:
    """Reach a kernel through socket files in a folder of its own.

    Jupyter chooses ports some time before the kernel opens them. Two kernels that start together
    may be given the same one, and then one of them dies.
    """
    if os.name != "posix":  # Windows has ports only.
        yield {}
        return
    with TemporaryDirectory(dir="/tmp") as folder:  # TMPDIR may be too long for a socket's path.
        yield {"transport": "ipc", "ip": f"{folder}/kernel"}


def _execute(app: Sphinx, page: str, notebook: NotebookNode, address: dict[str, str]) -> None:
    client = NotebookClient(
        notebook,
        config=Config(KernelManager=address),
        timeout=app.config.nb_execution_timeout,
        record_timing=False,
        coalesce_streams=True,  # A timer in the kernel may cut what a cell prints into pieces.
        # No tag may excuse a cell from running, or from succeeding.
        force_raise_errors=True,
        skip_cells_with_tag="",
    )
    client.execute(cwd=Path(app.env.doc2path(page)).parent, env=os.environ | SETTINGS)


def _run(app: Sphinx, page: str, notebook: NotebookNode) -> str | None:
    """Fill the notebook with its outputs, and say what went wrong, if anything did."""
    logger.info(f"Running {page}")
    try:
        with connection() as address:
            _execute(app, page, notebook, address)
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        return f"A cell of {page} failed. {error}"
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if output.get("name") == "stderr":
                return f"A cell of {page} wrote to stderr.\n\n{cell.source}\n\n{output.text}"
    return None


def _run_all(app: Sphinx, notebooks: dict[str, NotebookNode]) -> list[str]:
    """Cache the runs that succeed, and give the faults of the others."""
    # Matplotlib lists the fonts at its first use, and says so on stderr if that is slow.
    import_module("matplotlib.font_manager")  # So let it happen here, and in no cell.
    faults = []
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = pool.map(partial(_run, app), notebooks, notebooks.values())
        for page, fault in zip(notebooks, outcomes, strict=True):
            if fault:
                faults.append(fault)
            else:
                bundle = CacheBundleIn(notebooks[page], page)
                _cache(app).cache_notebook_bundle(bundle, check_validity=False, overwrite=True)
    return faults


def fill_cache(app: Sphinx, env: BuildEnvironment, pages: list[str]) -> None:
    # The cache knows a notebook by its cells alone. All else that a run depends on is noted here.
    note = Path(app.outdir).parent / ".jupyter_cache/depends-on"
    before = digests.of_runs(app)
    if not note.exists() or note.read_text() != before:
        _cache(app).clear_cache()
        note.parent.mkdir()
        note.write_text(before)
        pages[:] = sorted(env.found_docs)
    runnable = [page for page in pages if is_myst_markdown_notebook(text_of(app, page))]
    notebooks = {page: _read(app, page) for page in runnable}
    missing = {page: each for page, each in notebooks.items() if not _is_cached(app, each)}
    if not missing:
        return
    faults = _run_all(app, missing)
    if digests.of_runs(app) != before:
        note.unlink()
        faults.append("A file of cca/ or chapters/ changed while the cells ran: build again.")
    if faults:
        raise ExtensionError("\n\n".join(faults))


def setup(app: Sphinx) -> None:
    app.connect("env-before-read-docs", fill_cache)
