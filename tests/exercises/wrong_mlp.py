"""Answers that a student might give, each under some words of the diagnosis that it must get."""

WRONG = {
    "xor": {"only w₀ counts": (1, -2, 0.5), "inputs differ": (1, -1, -1), "OR": (1, 1, -0.5)},
    "blame": {
        "sign is reversed": lambda z, w, f, y: (y - f) * f * (1 - f) * w * z * (1 - z),
        "for cross-entropy": lambda z, w, f, y: w * z * (1 - z) * (f - y),
        "own slope": lambda z, w, f, y: w * f * (1 - f) * (f - y),
        "w is missing": lambda z, w, f, y: z * (1 - z) * f * (1 - f) * (f - y),
        "output weights": lambda z, w, f, y: z * f * (1 - f) * (f - y),
        "the output's blame": lambda z, w, f, y: f * (1 - f) * (f - y),
        "You added": lambda z, w, f, y: (f - y) * f * (1 - f) * w @ (z * (1 - z)),
        "twice too large": lambda z, w, f, y: 2 * (f - y) * f * (1 - f) * w * z * (1 - z),
    },
    "copies": {
        "orders alone": 120,
        "flips alone": 32,
        "You added": 152,
        "or none": 240,
        "three units": 48,
        "and not 5": 160,
        "itself. Count": 3839,
    },
    "schedule": {"mostly noise": 0, "on its way": 1, "finite sum": 2, "rate grow": -1},
}
