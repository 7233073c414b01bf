import io
from functools import partial

import pytest
from tqdm import tqdm

import cca
from cca.counting import messages

Y = [0, 1, 2] * 9
SOCKS = cca.examples.socks()


@pytest.mark.parametrize(
    ("work", "shown"),
    [
        (lambda: cca.chance_test(Y, sorted(Y), n_resamples=111), "111/111"),
        (lambda: cca.predictability(Y, Y, n_resamples=222), "222/222"),
        (lambda: cca.simulate(*SOCKS, [2, 1], n_replicates=222), "444/444"),
        (lambda: cca.simulate_rows(*SOCKS, [2, 1], n_replicates=111), "333/333"),
        (lambda: cca.best_relabelling(*cca.examples.three_cycle()), "2 passes"),
    ],
)
def test_a_long_run_shows_its_progress(work, shown, monkeypatch):
    screen = io.StringIO()
    eager = partial(tqdm, file=screen, disable=False, mininterval=0, miniters=1)
    monkeypatch.setattr(messages, "tqdm", eager)
    monkeypatch.setattr(messages, "PATIENCE", 1e-9)
    work()
    assert shown in screen.getvalue()


def test_a_short_run_is_silent(capsys, monkeypatch):
    monkeypatch.setattr(messages, "PATIENCE", 1e6)
    cca.simulate_rows(*cca.examples.socks(), [2, 1])
    assert capsys.readouterr() == ("", "")


def test_a_long_list_is_cut():
    with pytest.warns(UserWarning, match="never true.*: 2, 3, 4, 5, 6, 7, 8, 9 and 1 more"):
        cca.balanced_accuracy_score([0] * 10 + [1], range(11))
