"""The lab's page says what its checks do. The build runs them on the page's own solutions."""

import re

import pytest

from cca._tp import QUESTIONS, advice, questions


@pytest.fixture
def blanks(page):
    cells = re.findall(r"(?s)remove-output\]\n\n%%question (\d+)\n(.*?)```", page)
    return {int(number): cell for number, cell in cells}


def test_the_page_asks_the_questions_in_order_and_on_their_data(page, blanks, solutions):
    assert list(blanks) == list(solutions) == list(QUESTIONS)
    assert page.count("{exercise}") == len(QUESTIONS)
    rows = re.findall(r"(?m)^\| \d \| (\d+) \| (\d+) \| (\d+) \|$", page)
    assert [list(map(int, row)) for row in rows] == questions.SOUNDS
    assert "{} sont bons, {} moyens et {} mauvais".format(*questions.HARVEST.values()) in page
    assert "probabilités 0,{}, 0,{} et 0,{}.".format(*questions.DIE.values()) in page
    assert set(questions.HARVEST) == advice.MEANT_AS_LABELS


@pytest.mark.parametrize("number", QUESTIONS)
def test_no_answer_gets_the_first_hint(submit, blanks, number):
    for cell in blanks[number], "", "\n":
        verdict = submit(number, cell)
        assert verdict.startswith("○ Pas encore de réponse.")
        assert verdict.endswith(QUESTIONS[number].hint)


def test_the_page_explains_the_error_of_a_comment_above_the_magic(page, shell, capsys):
    shell.run_cell("# Ma réponse\n%%question 11\nverdicts = [0, 1, 1, 2]")
    assert "not found" in capsys.readouterr().err
    (sentence,) = re.findall(r"[^.]*not found[^.]*", page)
    assert "commentaire" in sentence
