"""Statements, proofs and French folds, set as a printed book has them."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.texescape import escape

from ..statements.boxes import boxes, is_french, read_statements
from .tree import content_of, environment, latex, of_class, run_in, run_out


def set_statements(app: Sphinx, book: nodes.document) -> None:
    for box in [box for box in boxes(book) if "label" in box]:
        statement = read_statements(app)[box["label"]]
        anchor = rf"\anchor{{{statement.page}:{box['label']}}}{{{statement.number}}}"
        heading = nodes.paragraph()
        heading += latex(rf"{anchor}\statementname{{{statement.kind} {statement.number}}}")
        heading += box[0].children
        for origin in of_class(box, "origin"):
            heading += latex(rf"\origin{{{escape(origin.astext())}}}")
            origin.parent.remove(origin)
        look = "thesis" if statement.place else "addition"
        box.parent.replace(box, environment(look, heading, *content_of(box)))


def _close(proof: list[nodes.Node]) -> list[nodes.Node]:
    """End a proof with a square, on its last line even if that is a formula."""
    last = proof[-1]
    if not isinstance(last, nodes.math_block):
        return run_out(proof, r"\closing{$\square$}")
    formula = rf"\begin{{equation*}}{last.astext().strip()}\tag*{{$\square$}}\end{{equation*}}"
    return [*proof[:-1], latex(formula)]


def set_proofs(book: nodes.document) -> None:
    for box in [box for box in boxes(book) if "label" not in box]:
        opening = next(box.findall(nodes.Text))
        opening.parent.replace(opening, nodes.Text(opening.removeprefix("Proof. ")))
        proof = run_in(r"\runin{Proof.}", _close(box.children))
        box.parent.replace(box, proof)


def unfold_french(book: nodes.document) -> None:
    for fold in list(book.findall(is_french)):
        title, *body = fold.children
        words = run_in(rf"\runin{{{escape(title.astext())}.}}", body)
        fold.parent.replace(fold, environment("reformulation", *words))
