"""A goal's accepted changes to tests, as an exported contract carries them."""

from functools import cache, partial

from central_brain.core.errors import BrainError
from central_brain.goals.evidence import file_changes
from central_brain.goals.queries import files, folders, states
from central_brain.goals.queries.goals import Waiver
from central_brain.ledger.reading import Reader
from central_brain.proof import guards
from central_brain.proof.ci_changes import AcceptedChange, sentence
from central_brain.proof.rules.change_keys import COUNT_KEY, SKIPS_KEY


def present(reader: Reader, goal_id: int, waivers: list[Waiver]) -> list[AcceptedChange]:
    """Those that today's files hold. The ledger has only their keys, so the files give the edits."""
    try:
        found, absent = _compare(reader, goal_id)
    except BrainError as error:
        reader.call.notices.append(f"The accepted changes to tests are left out. {error.message}")
        return []
    if absent:
        reader.call.notices.append(
            f"{absent} accepted change(s) to tests are not in today's files, so are left out."
        )
    return [
        AcceptedChange(
            change=sentence(each.path, each.test, each.what),
            reason=_reason(each, waivers),
            digest=each.digest,
        )
        for each in found
    ]


def _compare(reader: Reader, goal_id: int) -> tuple[list[guards.Change], int]:
    @cache
    def changes(root: str, digest: str) -> list[guards.Change]:
        baseline = files.baseline(reader.db, digest)
        return guards.inspect(
            reader.call.env, root, baseline, partial(files.blob, reader.db), reader.call.home
        )[0]

    # A fall in a count is no edit to a file, and `brain check` never finds one.
    accepted = {
        each.id: {key for key in each.accepted if not key.startswith((COUNT_KEY, SKIPS_KEY))}
        for each in states.load(reader, goal_id).criteria
    }
    found = {
        change.key: change
        for each in files.criteria(reader.db, goal_id)
        if each.baseline and accepted[each.label]
        for change in changes(folders.folder(reader, goal_id, each.project_id), each.baseline)
        if change.key in accepted[each.label]
    }
    return list(found.values()), len(set().union(*accepted.values()) - found.keys())


def _reason(change: guards.Change, waivers: list[Waiver]) -> str:
    """Of the latest waiver that shows this edit, or else that names its test."""
    text = file_changes.describe(change)
    heading = text.partition("\n")[0]
    ranked = [
        (shown == text, number, waiver["reason"])
        for number, waiver in enumerate(waivers)
        for shown in map(str, waiver["after"].get("changes", ()))
        if waiver["kind"] == "accepted_change" and shown.startswith(heading)
    ]
    return max(ranked)[2] if ranked else "No reason is on record."
