"""Answers that a student might give, each under some words of the diagnosis that it must get."""

WRONG = {
    "half_peel": {
        "far below 1": 0.005,
        "what is left": 0.993,
        "d = 1 only": 0.5,
        "rough guide": 0.01,
    },
    "two_points": {
        "from the centre": 70.7,
        "opposite sides": 141.4,
        "squared distance": 10_000,
        "averages 0": 0,
        "in one coordinate": 1.41,
    },
    "parameters": {
        "d short": lambda d: d + d * (d - 1) / 2,
        "twice": lambda d: d * (d + 1),
        "every entry": lambda d: d * d,
        "also has a covariance": lambda d: d + d,
        "round Gaussian": lambda d: d + 1,
        "only the pairs": lambda d: sum(range(d)),
    },
    "budget": {
        "one example per cell": 8,
        "B = 10": 4,
        "d to the power B": 11,
        "B × d": 5000,
        "a Gaussian could": 198,
        "whole number": 7.14,
        "afford more": 6,
        "fewer dimensions": 1e300,
    },
}
