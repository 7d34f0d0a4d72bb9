"""Which goal a spec became, however it has been reworded or moved since."""

from collections.abc import Container

from central_brain.exchange.importers import spec_kit
from central_brain.exchange.queries import foreign, stored
from central_brain.exchange.validating import Incoming
from central_brain.ledger.driver import Connection


def goal_uuid(db: Connection, item: Incoming, project_id: int | None, taken: Container[str]) -> str:
    """Of the goal that it became, or else a free one. `taken` has those of this import's other specs."""
    spec = item.row
    *branch, file = spec["aliases"]
    own = (item.given["by_heading"], spec["uuid"])
    matching = []
    for goal in foreign.goals_from_specs(db):
        *its_branch, its_file = goal.aliases
        if goal.uuid in taken or its_file in item.given["other_specs"]:
            continue
        if goal.uuid in own:
            is_same = True
        elif branch and its_branch:
            in_place = (goal.project_id, goal.created_at) == (project_id, spec["created_at"])
            is_same = branch == its_branch and (file == its_file or (in_place and _resembles(db, goal, item)))
        else:
            is_same = file == its_file and _resembles(db, goal, item)
        if is_same:
            matching.append(
                (file == its_file, _folder(file) == _folder(its_file), goal.uuid in own, goal.uuid)
            )
    if matching:
        return max(matching, key=lambda each: each[:3])[3]
    free = (uuid for uuid in own if uuid not in taken and not stored.id_of(db, "goals", uuid))
    return next(free, spec_kit.part(spec["uuid"], file))


def _resembles(db: Connection, goal: foreign.SpecGoal, item: Incoming) -> bool:
    """By its title or its lines. In another file it takes most lines, since any two specs may share a few."""
    ours, theirs = foreign.requirement_texts(db, goal.id), set(item.given["criteria"])
    is_in_place = goal.aliases[-1] == item.row["aliases"][-1]
    enough = 1 if is_in_place else len(theirs) // 2 + 1
    return goal.title == item.row["title"] or len(ours & theirs) >= enough


def _folder(uri: str) -> str:
    return uri.split("/")[-2]
