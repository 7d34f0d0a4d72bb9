"""Putting local ids in place of the refs in a call's arguments, so that no handler sees a ref."""

from collections.abc import Iterator

from central_brain.core import shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.core.inputs import LABELLED, Input
from central_brain.core.refs import Ref, is_ref_or_uuid
from central_brain.ledger.driver import Connection
from central_brain.ledger.queries import by_ref, shared


def resolve(given: Input, call: Call, *, may_sync: bool) -> None:
    """The ledger is read only if there is a ref. One that a teammate has just given may not have arrived."""
    try:
        _resolve(given, call)
    except BrainError as error:
        if error.code != "not_found" or not _is_shared(call):
            raise
        if not may_sync or getattr(given, "offline", False):
            raise BrainError("not_found", error.message, "brain team sync") from error
        from central_brain.team import sharing

        sharing.sync(call, project=None)
        _resolve(given, call)


def _is_shared(call: Call) -> bool:
    from central_brain.ledger.reading import reading

    with reading(call) as reader:
        return bool(shared.names_among(reader.db, reader.scopes))


def _resolve(given: Input, call: Call) -> None:
    if not (fields := list(_holding_refs(given))):
        return
    from central_brain.ledger.reading import reading

    with reading(call) as reader:
        lookup = _Lookup(reader.db)
        found = [(part, name, lookup.local(getattr(part, name))) for part, name in fields]
    for part, name, value in found:
        setattr(part, name, value)
    for ref, goal in lookup.goals.items():
        _act_on_goal(given, ref, goal)


def _holding_refs(part: Input) -> Iterator[tuple[Input, str]]:
    for name, value in part:
        items = value if isinstance(value, list) else [value]
        if any(isinstance(item, Ref) for item in items):
            yield part, name
        for item in items:
            if isinstance(item, Input):
                yield from _holding_refs(item)


class _Lookup:
    def __init__(self, db: Connection) -> None:
        self._db = db
        self.goals: dict[str, int] = {}
        """The goal of each criterion, line or question that was named by its ref."""

    def local(self, value: object) -> object:
        if isinstance(value, list):
            return [self.local(item) for item in value]
        if not isinstance(value, Ref):
            return value
        if value.letters != LABELLED:
            return by_ref.one(self._db, value, value.letters).id
        return ",".join(dict.fromkeys(map(self._label, value.split(","))))

    def _label(self, name: str) -> str:
        if not is_ref_or_uuid(name):
            return name
        found = by_ref.one(self._db, name, LABELLED)
        self.goals[name] = found.goal_id
        return found.label


def _act_on_goal(given: Input, ref: str, goal: int) -> None:
    """A label means something only within its goal, so the ref names that too."""
    if "goal" not in type(given).model_fields:
        message = f"{ref} belongs to G{goal}. A new contract names its own criteria by position, such as C1."
        raise BrainError("invalid_input", message)
    if (named := getattr(given, "goal", None)) not in (None, goal):
        message = f"{ref} belongs to G{goal}, not to G{named}."
        raise BrainError("invalid_input", message, shell.brain("goal show", f"G{goal}"))
    setattr(given, "goal", goal)  # noqa: B010
