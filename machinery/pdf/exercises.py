"""Exercises stay in their chapters, and their solutions gather at the back."""

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from .tree import content_of, latex, number_of, of_class, page_of, run_in, run_out


def _set_solution(solution: nodes.Element, number: str) -> addnodes.start_of_file:
    """Wrap a solution in the name of its page, by which Sphinx labels whatever is inside."""
    page = page_of(solution)
    anchor = rf"\anchor{{{page}:{solution['label']}}}{{{number}}}"
    heading = rf"\solution{{{number}}}{{exercise:{solution['target_label']}}}"
    content = run_in(anchor + heading, content_of(solution))
    return addnodes.start_of_file("", latex(r"\par\smallskip"), *content, docname=page)


def _set_exercise(exercise: nodes.Element, number: str, solution: nodes.Element | None) -> None:
    # sphinx-exercise looks for one label from the same chapter, and for another from elsewhere.
    labels = f"exercise:{exercise['label']}", f"{page_of(exercise)}:{exercise['label']}"
    anchors = "".join(rf"\anchor{{{label}}}{{{number}}}" for label in labels)
    content = run_in(rf"{anchors}\runin{{Exercise {number}.}}", content_of(exercise))
    if solution:
        content = run_out(content, rf"\solutionpage{{{page_of(solution)}:{solution['label']}}}")
    exercise.parent.replace(exercise, content)


def _boxes(book: nodes.document, kind: str) -> list[nodes.Element]:
    return [node for node in of_class(book, kind) if isinstance(node, nodes.Admonition)]


def gather_solutions(app: Sphinx, book: nodes.document) -> None:
    """Add a chapter of solutions, after the last page that has one."""
    solutions = {solution["target_label"]: solution for solution in _boxes(book, "solution")}
    gathered = []
    for exercise in _boxes(book, "exercise"):
        number = number_of(app, exercise, "exercise")
        solution = solutions.get(exercise["label"])
        _set_exercise(exercise, number, solution)
        if solution:
            gathered.append(_set_solution(solution, number))
            solution.parent.remove(solution)
    if gathered:
        pages = {page["docname"]: page for page in book.findall(addnodes.start_of_file)}
        last = pages[gathered[-1]["docname"]]
        after = last.parent.index(last) + 1
        last.parent[after:after] = [latex(r"\numberingoff\chapter{Solutions}"), *gathered]
