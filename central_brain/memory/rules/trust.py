"""How far an entry is trusted. The sums are in hundredths, so that no boundary depends on rounding."""

CATEGORIES_IN_EVERY_BRIEFING = ("principle", "convention", "preference")


def confidence(*, by_human: bool, cites_source: bool, credits: int, idle_days: float) -> float:
    """`idle_days` counts from the last credit, or from creation."""
    cap = 95 if by_human else 85 if cites_source else 60
    staleness = min(15, 5 * int(max(0, idle_days) // 90))
    return max(20, min(cap, cap - 10 + 5 * min(credits, 3) - staleness)) / 100


def precedence(confidence: float, idle_days: float, is_tied: bool) -> float:
    """The order of a briefing. This week's lesson comes before a more trusted one from last year.

    Between near equals, one that is tied to a file or a command gives way, since its step will bring it.
    """
    return float(confidence + 0.4 * 0.5 ** (max(0, int(idle_days)) / 30) - 0.04 * is_tied)


def tier(confidence: float, credits: int) -> str:
    if confidence >= 0.80 and credits:
        return "proven"
    return "standing" if confidence >= 0.60 else "verify"
