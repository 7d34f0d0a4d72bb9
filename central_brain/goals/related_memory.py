"""Memory offered unasked, where it pays: at intake, and when something fails."""

from collections.abc import Sequence
from typing import TypedDict

from central_brain.core import authors
from central_brain.core.call import Call
from central_brain.core.text import one_line
from central_brain.goals.queries import goals
from central_brain.ledger.queries import nesting
from central_brain.ledger.reading import Reader, reading
from central_brain.memory import find
from central_brain.memory.queries import entries
from central_brain.memory.rules import symptoms

_QUERY_LENGTH = 2000


class RelatedFailure(TypedDict):
    id: str
    ref: str
    message: str
    status: str
    human: str
    agent: str | None
    created_at: str
    worked: list[str]
    did_not_work: list[str]
    unconfirmed: list[str]


class RelatedMemory(TypedDict):
    related: list[dict[str, object]]
    """Entries as memory lists them, each with a `snippet`."""
    related_failures: list[RelatedFailure]
    similar_goals: list[goals.Heading]


def for_goal(reader: Reader, goal_id: int, text: str) -> RelatedMemory:
    projects = [
        n for each in goals.project_ids(reader.db, goal_id) for n in nesting.scopes_of(reader.db, each)
    ]
    known = _hits(reader, text, projects, "entry", 5)
    rows = entries.short(reader, [hit.id for hit in known])
    similar = _hits(reader, text, projects, "goal", 3, besides=goal_id)
    return {
        "related": [{**row, "snippet": hit.snippet} for row, hit in zip(rows, known, strict=True)],
        "related_failures": [_failure(reader, hit.id) for hit in _hits(reader, text, projects, "failure", 3)],
        "similar_goals": [goals.heading(reader.db, hit.id) for hit in similar],
    }


def for_failure(call: Call, text: str, besides: int | None = None) -> list[RelatedFailure]:
    """Failures that may be related, with the fixes that worked and those that did not."""
    with reading(call) as reader:
        if not goals.any_failure(reader.db, besides):
            return []
        projects = reader.scopes
        hits = _hits(reader, text, projects, "failure", 3, besides)
        return [
            _failure(reader, hit.id)
            for hit in hits
            if symptoms.alike(
                hit.explain["matched"], hit.explain.get("coverage", 1), hit.explain.get("closeness")
            )
        ]


def _hits(
    reader: Reader, text: str, projects: Sequence[int], kind: str, limit: int, besides: int | None = None
) -> list[find.Hit]:
    found = find.find(
        reader, text[:_QUERY_LENGTH], project_ids=projects, kinds=[kind], limit=limit + 1, with_waivers=False
    )
    return [hit for hit in found.hits if hit.id != besides][:limit]


def _failure(reader: Reader, failure_id: int) -> RelatedFailure:
    failure = goals.failure(reader.db, failure_id)

    def tried(verdict: str) -> list[str]:
        return [
            authors.note(reader.call.human, each["human"], each["agent"], "(from {}) ")
            + one_line(each["text"], 300)
            for each in failure["solutions"]
            if each["verdict"] == verdict
        ]

    return {
        "id": failure["id"],
        "ref": failure["ref"],
        "message": one_line(failure["message"], 200),
        "status": failure["status"],
        "human": failure["human"],
        "agent": failure["agent"],
        "created_at": failure["created_at"],
        "worked": tried("verified"),
        "did_not_work": tried("failed"),
        "unconfirmed": tried("partial"),
    }
