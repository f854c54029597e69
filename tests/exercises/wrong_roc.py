"""Answers that a student might give, each under some words of the diagnosis that it must get."""

import numpy as np


def swapped(labels, scores, T):
    hits = np.sum((scores > T) & (labels == 1))
    return hits / np.sum(labels == 1), hits / np.sum(scores > T)


def at_or_above(labels, scores, T):
    hits = np.sum((scores >= T) & (labels == 1))
    return hits / np.sum(scores >= T), hits / np.sum(labels == 1)


def accuracy_first(labels, scores, T):
    return np.mean((scores > T) == (labels == 1)), np.mean(scores[labels == 1] > T)


def mean_over_all(labels, scores, T):
    return np.mean(labels[scores > T] == 1), np.mean((scores > T) & (labels == 1))


def credits(y, f):
    return [(t > b) + (t == b) / 2 for t in f[y == 1] for b in f[y == -1]]


def zipped(y, f):
    return np.mean([(t > b) + (t == b) / 2 for t, b in zip(f[y == 1], f[y == -1], strict=False)])


def share_of_pairs(wins):
    return lambda y, f: np.mean([wins(t, b) for t in f[y == 1] for b in f[y == -1]])


def rates(y, f, T):
    return np.mean(f[y == -1] > T), np.mean(f[y == 1] > T)


def points(y, f, thresholds):
    return np.transpose([rates(y, f, T) for T in thresholds])


def one_at_a_time(y, f):
    y = y[np.argsort(-f, kind="stable")]
    return [np.append(0, np.cumsum(y == c)) / np.sum(y == c) for c in (-1, 1)]


WRONG = {
    "screening": {
        "the recall": 0.9,
        "if half were ill": 90 / 95,
        "a percentage": 15.4,
        "who tests positive": 585 / 10_000,
        "are healthy": 0.846,
        "before the test": 1 / 100,
    },
    "precision_recall": {
        "are swapped": swapped,
        "equal to T": at_or_above,
        "the accuracy": accuracy_first,
        "all the examples": mean_over_all,
    },
    "pairs": {
        "as losses": share_of_pairs(lambda t, b: t > b),
        "as wins": share_of_pairs(lambda t, b: t >= b),
        "tied pairs out": lambda y, f: np.mean([c for c in credits(y, f) if c != 0.5]),
        "number of wins": lambda y, f: sum(credits(y, f)),
        "number of examples": lambda y, f: sum(credits(y, f)) / len(y),
        "only one background": zipped,
    },
    "least_risk": {
        "That is T*": -0.92,
        "densities cross": 1,
        "upside down": 1.46,
        "a lower T": 2.3,
    },
    "rates": {
        "are swapped": lambda y, f, T: rates(y, f, T)[::-1],
        "equal to T": lambda y, f, T: (np.mean(f[y == -1] >= T), np.mean(f[y == 1] >= T)),
        "all the examples": lambda y, f, T: [np.mean((f > T) & (y == c)) for c in (-1, 1)],
    },
    "thresholds": {
        "more than once": lambda f: [*sorted(f, reverse=True), -np.inf],
        "run upwards": lambda f: np.append(-np.inf, np.unique(f)),
        "never detects": lambda f: np.unique(f)[::-1],
    },
    "points": {
        "one at a time": one_at_a_time,
        "are swapped": lambda y, f: points(y, f, [*np.unique(f)[::-1], -np.inf])[::-1],
        "stops short": lambda y, f: points(y, f, np.unique(f)[::-1]),
    },
    "area": {
        "left edge": lambda x, y: np.sum(np.diff(x) * y[:-1]),
        "right edge": lambda x, y: np.sum(np.diff(x) * y[1:]),
        "beside the curve": lambda x, y: np.trapezoid(x, y),
    },
}
