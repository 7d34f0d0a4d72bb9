"""How sure a count of wins lets one be."""

from math import sqrt

_Z_95 = 1.959964


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """The 95% Wilson score interval of a proportion. With no trials, anything is possible."""
    if not trials:
        return 0.0, 1.0
    square = _Z_95**2
    centre = successes + square / 2
    spread = _Z_95 * sqrt(successes * (trials - successes) / trials + square / 4)
    return max(0.0, (centre - spread) / (trials + square)), min(1.0, (centre + spread) / (trials + square))
