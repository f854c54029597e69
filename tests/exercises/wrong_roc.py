"""Answers that a student might give, each under some words of the diagnosis that it must get."""

import numpy as np


def swapped(labels, scores, T):
    hits = np.sum((scores > T) & (labels == 1))
    return hits / np.sum(labels == 1), hits / np.sum(scores > T)


def at_or_above(labels, scores, T):
    hits = np.sum((scores >= T) & (labels == 1))
    return hits / np.sum(scores >= T), hits / np.sum(labels == 1)


def share_of_pairs(wins):
    return lambda y, f: np.mean([wins(t, b) for t in f[y == 1] for b in f[y == -1]])


WRONG = {
    "screening": {"the recall": 0.9, "if half were ill": 90 / 95, "a percentage": 15.4},
    "precision_recall": {"are swapped": swapped, "equal to T": at_or_above},
    "pairs": {
        "as losses": share_of_pairs(lambda t, b: t > b),
        "as wins": share_of_pairs(lambda t, b: t >= b),
    },
    "least_risk": {"That is T*": -0.92, "densities cross": 1, "a lower T": 2.3},
}
