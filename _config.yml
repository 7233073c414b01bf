title: Random guesses and balanced accuracy
author: The cca-companion contributors
copyright: "2026"
only_build_toc_files: true
exclude_patterns: [".*", "**.ipynb"]  # Sphinx would take a paired notebook for its page.

# The book's address on GitHub, which turns on the Binder and Colab links.
# A build on GitHub finds it by itself.
repository:
  url: ""

execute:
  execute_notebooks: cache  # machinery/cache/kernels.py fills it.
  timeout: 300

bibtex_bibfiles: [chapters/references.bib]

latex:
  latex_engine: xelatex
  use_jupyterbook_latex: false
  latex_documents:
    targetname: book.tex

sphinx:
  extra_extensions:
    - sphinx.ext.autodoc
    - sphinx.ext.napoleon
    - sphinx_multitoc_numbering  # Jupyter Book adds it by itself, but not to the preview.
    - sphinx_proof
    - sphinx_exercise
    - sphinx-mathjax-offline
  local_extensions:
    machinery: .
  recursive_update: true
  config:
    language: en
    # Otherwise a second, nearly empty header appears, and its hidden buttons disable the menu's.
    html_theme_options:
      navbar_persistent: []
    templates_path: [machinery/site/templates]
    html_static_path: [machinery/site/static, machinery/statements/static]
    html_css_files: [boxes.css, book.css, cells.css, scrolling.css, map.css, sources.css]
    html_js_files: [formulas.js, access.js, links.js, print.js]
    myst_heading_anchors: 3
    mathjax3_config:
      tex:
        macros: {allowbreak: ""}  # See machinery/site/static/formulas.js.
      options:
        # Only a formula that scrolls needs to be a tab stop.
        menuOptions: {settings: {inTabOrder: false}}
    bibtex_default_style: plain
    bibtex_reference_style: label
    html_copy_source: false
    html_domain_indices: false
    html_use_index: false
    latex_domain_indices: false
    latex_use_xindy: false
    latex_table_style: [booktabs]
    latex_additional_files: [machinery/pdf/statements.sty]
    latex_elements:
      papersize: a4paper
      pointsize: 11pt
      extraclassoptions: openany
      fncychap: ""
      figure_align: "!htb"
      makeindex: ""
      printindex: ""
      tableofcontents: \contents
    # One counter for all statements, so that a number says where to look.
    prf_realtyp_to_countertyp:
      corollary: theorem
      definition: theorem
      example: theorem
      lemma: theorem
      property: theorem
      proposition: theorem
    # Types would be references that cannot be resolved, and the build is strict.
    autodoc_typehints: none
    autodoc_member_order: bysource
    napoleon_attr_annotations: false
    napoleon_use_param: false
    napoleon_use_rtype: false
    napoleon_use_ivar: true
