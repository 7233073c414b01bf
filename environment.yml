# For conda, mamba or micromamba. In it, `jupyter-book build .` builds the book.
name: cca-companion
channels:
  - conda-forge
dependencies:
  - python=3.11  # With a later one, constraints.txt picks other versions.
  - pip
  # The libraries come from pyproject.toml, at the versions that `make book` installs.
  - pip:
      - --constraint constraints.txt
      - --editable .[book]
