"""A brief contract's one criterion, made of its title and a command."""

from central_brain.core.call import Call
from central_brain.goals.operations.contracts import Criterion
from central_brain.goals.standing import file, versions
from central_brain.proof.rules import command_lines
from central_brain.workspace import places


def criteria(call: Call, title: str, check: str | None, rehearse: bool = False) -> list[Criterion]:
    """Without a check, the standing checks are all that it has."""
    if check is None:
        return []
    is_test = command_lines.runs_tests(check) or check.strip() in _standing_tests(call)
    return [
        Criterion(
            claim=title, verify="test" if is_test else "command", check=check, rehearse=rehearse or None
        )
    ]


def _standing_tests(call: Call) -> list[str]:
    root = places.on_disk(places.locate(call.cwd).worktree)
    counted = file.counted(call._replace(notices=[]), versions.here(call, root))
    return [each.run.strip() for each in counted.standing.checks if each.verify == "test"] if counted else []
