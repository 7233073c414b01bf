PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
BUILD = $(BIN)/jupyter-book build . --warningiserror --nitpick --keep-going
TEX := $(shell { command -v xelatex && command -v latexmk \
	&& kpsewhich FreeSerif.otf && kpsewhich tcolorbox.sty; } >/dev/null 2>&1 && echo yes)

# Otherwise a user's own python3 kernel could run the cells.
export JUPYTER_PREFER_ENV_PATH = 1
# The libraries are installed uncompiled, and Python must keep the few modules that it compiles.
unexport PYTHONDONTWRITEBYTECODE
# This copy's machinery and package come before those of a copy that shares its environment.
book preview latex: export PYTHONPATH := $(CURDIR)$(if $(PYTHONPATH),:$(PYTHONPATH))

.PHONY: book preview pdf latex test lint lab bench bench-book lock clean
.NOTPARALLEL:

book: $(VENV)/has-book
	$(BUILD)

# Warnings do not stop the preview. It shares the cache of the cells, and nothing else.
preview: conf.py
	$(BIN)/python -m machinery.preview . _build/preview --nitpicky \
		--pre-build "make --silent conf.py" \
		--ignore _build --ignore conf.py --ignore my-notebooks --ignore $(VENV) \
		--re-ignore '/__pycache__|/[.#][^/]*$$|~$$' $(PREVIEWFLAGS)

# The settings, in the form that sphinx-autobuild reads.
conf.py: _config.yml $(VENV)/has-book
	$(BIN)/jupyter-book config sphinx .

# The PDF comes first, since the site takes it only if it is up to date.
pdf: latex book

latex: $(VENV)/has-book
	$(if $(TEX),,$(error The PDFs need XeLaTeX, latexmk and fonts: .ci/run lists the Debian packages))
	$(BUILD) --builder latex
	cd _build/latex && echo book tire-a-part | xargs -n 1 -P 2 latexmk -xelatex -silent -halt-on-error

# Each worker has a core, and no more: threads that wait for one double the numerical tests' time.
test: $(VENV)/has-dev $(if $(TEX),pdf,book)
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadgroup $(TESTS)

lint: $(VENV)/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# Copy only the notebooks that are missing, so that the reader's edits stay.
lab: $(VENV)/has-lab | _build/html/notebooks
	@mkdir -p my-notebooks
	@for built in _build/html/notebooks/*.ipynb; do \
		[ -e "my-notebooks/$${built##*/}" ] || cp "$$built" my-notebooks/; done
	$(BIN)/jupyter lab my-notebooks/index.ipynb $(LABFLAGS)

_build/html/notebooks:
	$(MAKE) book

bench: $(VENV)/has-estimator
	$(BIN)/python benchmarks/run.py

bench-book: $(VENV)/has-dev
	$(BIN)/python benchmarks/book.py

lock:
	uv pip compile --quiet --universal --python-version 3.11 --all-extras --no-header --no-annotate \
		pyproject.toml --output-file constraints.txt

clean:
	rm -rf _build conf.py

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Set PYTHON to Python 3.11 or later.")'
	$(PYTHON) -m venv $(VENV)

# The stem names an extra of pyproject.toml, where dev includes book.
$(VENV)/has-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --no-compile --constraint constraints.txt --editable ".[$*]"
	touch $@ $(if $(filter dev,$*),$(VENV)/has-book)
