"""`brain install` and `brain uninstall`."""

import json
import os
import tempfile
from contextlib import suppress
from typing import Literal, NotRequired, TypedDict

from central_brain.core import clock
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.core.home import Home
from central_brain.search import model
from central_brain.setup.hosts import catalogue, files
from central_brain.setup.hosts.wiring import Wiring, home_of, program
from central_brain.setup.install import plan, preview
from central_brain.setup.install import timer as timing
from central_brain.setup.install.plan import Change

Action = Literal["none", "create", "update", "remove"]


class FileResult(TypedDict):
    path: str
    action: Action
    backup: str | None


class InstallResult(TypedDict):
    """Only a dry run has `diff`, and an uninstall has neither `ledger` nor `next`."""

    host: str
    dry_run: bool
    changed: bool
    files: list[FileResult]
    diff: NotRequired[str]
    ledger: NotRequired[str]
    notices: NotRequired[list[str]]
    next: NotRequired[str]


def install(
    call: Call,
    *,
    host: str,
    dry_run: bool,
    embed: bool,
    allow_run: bool,
    record: bool,
    timer: bool,
    harvest: bool,
    brief: bool | None,
) -> InstallResult:
    target = catalogue.find(call.env, host)
    asked = {"--record": record, "--timer": timer, "--harvest": harvest, "--allow-run": allow_run}
    hook_flags = tuple(flag for flag in ("--record", "--harvest") if asked[flag])
    wiring = Wiring(program(), _environment(call), hook_flags, ("--allow-run",) if allow_run else ())
    was_brief = plan.is_brief(target)
    wiring = wiring._replace(
        brief=was_brief is not False if brief is None else brief,
        chooses_tools=brief is not None or was_brief is None,
    )
    settings = plan.changes(call, target, wiring)
    units = timing.plan_adding(call, host, wiring) if timer else timing.plan_removal(call.env, host)
    changes = [*settings, *units]
    had = plan.installed_flags(target) | ({"--timer"} if timing.is_wanted_by(call.env, host) else set())
    dropped = [flag for flag, wanted in asked.items() if flag in had and not wanted]
    notes = []
    if dropped:
        again = plan.install_command(host, (flag for flag in asked if asked[flag] or flag in had))
        verb = "This would turn" if dry_run else "Turned"
        notes.append(f"{verb} off {', '.join(dropped)}. To keep what you had, run `{again}`.")
    if dry_run:
        return _result(host, changes, None) | {"ledger": call.home.ledger, "notices": notes}
    from central_brain.setup import migrating

    chosen = model.configured(call.home, call.env)
    _require_writable(changes)
    previous = home_of(call.env, plan.installed_environment(target) or wiring.environment)
    migrating.init(call)
    backups = _apply(call.home, changes, _receipts(call.home, settings))
    if previous != call.home.root:
        _forget(settings, previous)
    notes += target.notes
    if brief is None and was_brief is None:
        notes.append("The tools give brief answers. For full ones, install again with --no-brief.")
    notes += [timing.start(call)] if timer else timing.finish_removal(call.env, units)
    if record or timer:
        notes.append("Recording covers every agent and every project that is not muted.")
    if harvest:
        notes.append(
            "When a conversation ends, the project's new conversation text goes to your model, at your cost. "
            "`brain harvest --dry-digest` shows what is sent."
        )
    if embed:
        notes.append(_embed(call))
    elif not chosen.files():
        notes.append(f"Search uses keywords. `{model.REINDEX}` adds search by meaning (a 23 MB download).")
    return _result(host, changes, backups) | {
        "ledger": call.home.ledger,
        "notices": notes,
        "next": "brain doctor",
    }


def uninstall(call: Call, *, host: str, dry_run: bool) -> InstallResult:
    target = catalogue.find(call.env, host)
    settings, units = plan.changes(call, target, None), timing.plan_removal(call.env, host)
    changes = [*settings, *units]
    if dry_run:
        return _result(host, changes, None)
    _require_writable(changes)
    previous = home_of(call.env, plan.installed_environment(target) or _environment(call))
    backups = _apply(call.home, changes, [])
    _forget(settings, previous)
    for change in settings:
        for folder in change.receipt.folders:
            with suppress(OSError):  # It holds someone else's files by now.
                os.rmdir(folder)
    return _result(host, changes, backups) | {"notices": timing.finish_removal(call.env, units)}


def _environment(call: Call) -> dict[str, str]:
    home, environment = call.home, {}
    if home.root != home_of(call.env, {}):
        environment["BRAIN_HOME"] = home.root
    if home.ledger != home.path("brain.db"):
        environment["BRAIN_DB"] = home.ledger
    return environment


def _embed(call: Call) -> str:
    from central_brain.search import reindexing

    try:
        reindexing.reindex(call)
    except BrainError as error:
        message = f"Brain is installed, but search by meaning is not on. {error.message}"
        raise BrainError(error.code, message, error.fix) from error
    return "Search by meaning is on."


def _require_writable(changes: list[Change]) -> None:
    for change in changes:
        if change.before != change.after:
            files.require_writable(change.path)


def _receipts(home: Home, changes: list[Change]) -> list[Change]:
    paths = [plan.receipt_path(home.root, change.path) for change in changes]
    return [
        Change(path, files.read(path), json.dumps(change.receipt._asdict()), change.receipt)
        for path, change in zip(paths, changes, strict=True)
    ]


def _forget(changes: list[Change], brain_home: str) -> None:
    for change in changes:
        with suppress(OSError):
            os.unlink(plan.receipt_path(brain_home, change.path))


def _apply(home: Home, changes: list[Change], receipts: list[Change]) -> dict[str, str]:
    """Write every file or none. Returns the backup of each file that had content to lose."""
    backups = {
        change.path: _back_up(home, change.path, change.before)
        for change in changes
        if change.before is not None and change.before != change.after
    }
    done: list[Change] = []
    try:
        for change in (each for each in [*receipts, *changes] if each.before != each.after):
            if files.read(change.path) != change.before:
                message = f"Another program has just written {change.path}. Nothing was changed: try again."
                raise BrainError("conflict", message)
            files.replace(change.path, change.after)
            done.append(change)
    except BaseException:
        for change in reversed(done):
            with suppress(OSError):
                files.replace(change.path, change.before)
        raise
    return backups


def _back_up(home: Home, path: str, text: str) -> str:
    prefix, suffix = f"{clock.for_file_name()}-", f"-{os.path.basename(path)}"
    descriptor, backup = tempfile.mkstemp(suffix, prefix, home.folder("backups", "settings"))
    with open(descriptor, "wb") as file:
        file.write(text.encode())
    return backup


def _result(host: str, changes: list[Change], backups: dict[str, str] | None) -> InstallResult:
    """`backups` is None for a dry run."""
    changed = [change for change in changes if change.before != change.after]
    rows: list[FileResult] = [
        {"path": change.path, "action": _action(change), "backup": (backups or {}).get(change.path)}
        for change in changes
    ]
    result = InstallResult(host=host, dry_run=backups is None, changed=bool(changed), files=rows)
    if backups is None:
        result["diff"] = "\n".join(map(preview.diff, changed))
    return result


def _action(change: Change) -> Action:
    if change.before == change.after:
        return "none"
    return "create" if change.before is None else "remove" if change.after is None else "update"
