"""Two classifiers on one test set, made from their wins and losses in each class."""

import numpy as np

import cca


def grouped(wins, losses, counts):
    """Give the labels, both predictions and their counts. On the other points both are right."""
    y = np.arange(len(counts))
    wrong = np.roll(y, 1)
    ties = np.subtract(counts, wins) - losses
    return np.r_[y, y, y], np.r_[y, wrong, y], np.r_[wrong, y, y], np.r_[wins, losses, ties]


def contest(wins, losses, counts, **options):
    *columns, repeats = grouped(wins, losses, counts)
    return cca.compare(*columns, counts=repeats, **options)
