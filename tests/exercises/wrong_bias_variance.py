"""Answers that a student might give, each under some words of the diagnosis that it must get."""

import numpy as np


def leaky(x, y, degree):
    return np.mean((y - np.polyval(np.polyfit(x, y, degree), x)) ** 2)


def misses(x, y, degree):
    fits = [np.polyfit(np.delete(x, i), np.delete(y, i), degree) for i in range(len(x))]
    return np.array([y[i] - np.polyval(fit, x[i]) for i, fit in enumerate(fits)])


WRONG = {
    "uneven_average": {
        "variance alone": 0.96,
        "you used σ": 4.48,
        "equal weights": 5.33,
        "multiplied by σ²": 4.24,
    },
    "split": {
        "Square it": lambda g, theta: (np.mean(g) - theta, np.var(g)),
        "N − 1": lambda g, theta: ((np.mean(g) - theta) ** 2, np.var(g, ddof=1)),
        "their sum": lambda g, theta: np.mean((g - theta) ** 2),
        "from θ": lambda g, theta: ((np.mean(g) - theta) ** 2, np.mean((g - theta) ** 2)),
    },
    "leave_one_out": {
        "training error": leaky,
        "the sum": lambda *case: np.sum(misses(*case) ** 2),
        "mean size": lambda *case: np.mean(abs(misses(*case))),
        "Square first": lambda *case: np.mean(misses(*case)) ** 2,
    },
    "enough_data": {"six coefficients": 45, "you took σ": 9, "add points": 30, "Fewer": 80},
}
