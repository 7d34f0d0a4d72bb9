"""Which projects are shared with a team. Hooks ask this alone, and so need not load `team/`."""

from collections.abc import Sequence

from central_brain.ledger.driver import Connection


def names_among(db: Connection, scopes: Sequence[int]) -> list[str]:
    """Innermost first."""
    names = dict(db.execute("SELECT id, p.name FROM team_shares JOIN projects p ON p.id = project_id"))
    return [names[number] for number in scopes if number in names]
