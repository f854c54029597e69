"""Answers that a student might give, each under some words of the diagnosis that it must get."""

import numpy as np


def weights(x, y, *features):
    return np.linalg.lstsq(np.column_stack([*features, np.ones(len(x))]), y)[0][:-1]


def both(x, y, omega):
    return weights(x, y, np.sin(omega * x), np.cos(omega * x))


def design(inputs):
    return np.c_[np.ones(len(inputs)), inputs]


def solve(X, y):
    return np.linalg.solve(X.T @ X, X.T @ y)


def centred(inputs, y, correction):
    means = inputs.mean(axis=0)
    w = solve(design(inputs - means), y)
    w[0] += correction * w[1:] @ means
    return w


WRONG = {
    "noise": {
        "the variance σ*²": 3.2,
        "N − 2": 2.31,
        "N − 1": 2,
        "mean size": 1.6,
        "after the root": 0.8,
    },
    "unequal_noise": {
        "plain mean": lambda y, sigma: y.mean(),
        "by 1/σ": lambda y, sigma: np.sum(y / sigma) / np.sum(1 / sigma),
        "count least": lambda y, sigma: np.average(y, weights=sigma),
        "not by the sum": lambda y, sigma: np.sum(y / sigma**2) / np.sum(sigma**2),
        "upside down": lambda y, sigma: np.sum(y * sigma**2) / np.sum(sigma**2),
        "divide by N": lambda y, sigma: np.sum(y / sigma**2) / len(y),
    },
    "lever": {
        "little leverage": (5, 0),
        "the other way": (20, 14),
        "short on the left": (0, 10),
        "or lower": (12, 2),
        "outside the lab": (100, 0),
    },
    "shifted_wave": {
        "sine alone": lambda x, y, omega: weights(x, y, np.sin(omega * x))[0],
        "Pythagoras": lambda *case: both(*case).sum(),
        "add their squares": lambda *case: abs(both(*case)).sum(),
        "two weights": both,
        "leave out ω": lambda x, y, omega: np.linalg.norm(both(x, y, 1)),
        "That is A²": lambda *case: both(*case) @ both(*case),
        "half the range": lambda x, y, omega: (y.max() - y.min()) / 2,
    },
    "design": {
        "come last": lambda inputs: np.c_[inputs, np.ones(len(inputs))],
        "is zeros": lambda inputs: np.insert(inputs, 0, 0, axis=1),
        "a column for each": lambda inputs: np.vstack([np.ones(len(inputs)), inputs.T]),
    },
    "equations": {
        "That is XXᵀ": lambda X, y: (X @ X.T, y @ X),
        "are swapped": lambda X, y: (X.T @ y, X.T @ X),
        "entry by entry": lambda X, y: (X.T @ X, X.T * y),
    },
    "solve": {
        "no intercept": solve,
        "You multiply": lambda inputs, y: design(inputs).T @ design(inputs) @ (y @ design(inputs)),
        "the diagonal": lambda inputs, y: y @ design(inputs) / np.sum(design(inputs) ** 2, axis=0),
        "comes last": lambda inputs, y: solve(np.c_[inputs, np.ones(len(y))], y),
    },
    "centre": {
        "at the mean input": lambda inputs, y: centred(inputs, y, 0),
        "the wrong way": lambda inputs, y: centred(inputs, y, 1),
        "lose every digit": lambda inputs, y: solve(design(inputs), y),
    },
}
