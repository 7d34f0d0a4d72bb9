"""`brain doctor`. To add a line, write a function that yields a `Diagnosis` and list it in `EXAMINATIONS`."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from glob import escape, glob
from typing import TypedDict

from central_brain.core import clock, config, disks, shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.core.home import Home
from central_brain.history.index import index_file
from central_brain.ledger import database, driver, health
from central_brain.search import meaning, model
from central_brain.setup.doctor import archived_files, git_repository, installs, teams
from central_brain.setup.doctor.diagnosis import Diagnosis, Status


class DiagnosisResult(TypedDict):
    name: str
    status: Status
    message: str
    fix: str


class Report(TypedDict):
    ok: bool
    home: str
    path: str
    revision: str | None
    driver: str
    sqlite_version: str
    journal_mode: str | None
    extension_loading: bool
    checks: list[DiagnosisResult]


def run(call: Call) -> Report:
    path = call.home.ledger
    diagnoses = _by_their_cause([diagnosis for examine in EXAMINATIONS for diagnosis in examine(call)])
    revision = mode = None
    with suppress(BrainError, driver.Error, OSError):  # A diagnosis has named the cause.
        revision = database.revision_at(path, health.PATIENCE_SECONDS)
        mode = health.journal_mode(path) if revision else None
    return {
        "ok": all(diagnosis.status != "fail" for diagnosis in diagnoses),
        "home": call.home.root,
        "path": path,
        "revision": revision,
        "driver": driver.dbapi.__name__.split(".")[0],
        "sqlite_version": driver.dbapi.sqlite_version,
        "journal_mode": mode,
        "extension_loading": health.loads_extensions(),
        "checks": [
            DiagnosisResult(name=name, status=status, message=message, fix=fix)
            for name, status, message, fix in diagnoses
        ],
    }


def _by_their_cause(diagnoses: list[Diagnosis]) -> list[Diagnosis]:
    """A failure that only quotes an earlier one, as a hook's does of the ledger's, has that one's cure."""
    failed = [each for each in diagnoses if each.status == "fail"]

    def cause(failure: Diagnosis) -> Diagnosis:
        return next(each for each in failed if each.message.rstrip(".") in failure.message)

    return [each._replace(fix=cause(each).fix) if each in failed else each for each in diagnoses]


def _settings(call: Call) -> Iterator[Diagnosis]:
    path = call.home.path("config.toml")
    edit = shell.edit(path)
    try:
        config.load(call.home)
        yield Diagnosis(
            "config", "ok", f"{path} is valid." if os.path.exists(path) else "The defaults apply."
        )
    except BrainError as error:
        yield Diagnosis("config", "fail", error.message, edit)
    except OSError as error:
        yield Diagnosis(
            "config", "fail", f"{path} cannot be read: {error.strerror}.", shell.join("ls", "-ld", path)
        )
    try:
        config.stale_days(call.env)
    except BrainError as error:
        yield Diagnosis("environment", "fail", error.message, error.fix)


def _ledger(call: Call) -> Iterator[Diagnosis]:
    path, step = call.home.ledger, "ledger"
    try:
        found = database.revision_at(path, health.PATIENCE_SECONDS)
        if found is None:
            yield _missing(path)
            return
        yield Diagnosis(step, "ok", f"{path} is a Central Brain ledger.")
        yield _schema(found, path)
        step = "integrity"
        if tables := health.orphaned_tables(path):
            message = f"Rows in {', '.join(tables)} refer to records that are missing."
            yield Diagnosis(step, "fail", message, _restore_command(call.home, path))
        else:
            yield Diagnosis(step, "ok", "Every page, index and reference is sound.")
        if found in database.REVISIONS:
            step = "writing"
            health.try_writing(path)
            yield _room(path)
        if found == database.REVISIONS[-1] and (last := health.last_write(path)) > clock.now(
            days_ago=-1 / 24
        ):
            message = f"The last write is dated {last}, ahead of the clock. Claims and expiry may be off."
            yield Diagnosis("clock", "warn", message, "date -u")
    except BrainError as error:
        yield Diagnosis(step, "fail", error.message, _elsewhere(path))
    except (driver.Error, OSError) as error:
        yield Diagnosis(step, "fail", driver.explain(error, path).message, _cure(call.home, error, path))


def _room(path: str) -> Diagnosis:
    """A write that is rolled back never reaches the disk, so it cannot show that the disk is full."""
    if driver.disk_is_full(path):
        message = f"The disk is full, or nearly, so writes to {path} can fail."
        return Diagnosis("writing", "fail", message, shell.join("df", "-h", os.path.dirname(path)))
    return Diagnosis("writing", "ok", "The ledger accepts writes.")


def _missing(path: str) -> Diagnosis:
    parent = os.path.dirname(path)
    while not os.path.exists(parent):
        parent = os.path.dirname(parent)
    if os.path.isdir(parent) and os.access(parent, os.W_OK | os.X_OK):
        return Diagnosis(
            "ledger", "warn", f"There is no ledger at {path} yet. The first write creates it.", "brain init"
        )
    message = f"No ledger can be opened or created at {path}: {parent} is not a writable folder."
    return Diagnosis("ledger", "fail", message, shell.join("ls", "-ld", parent))


def _schema(found: str, path: str) -> Diagnosis:
    try:
        database.require_current(found, path)
    except BrainError as error:
        fix = error.fix if error.code == "schema_pending" else "uv tool upgrade central-brain"
        return Diagnosis("schema", "fail", error.message, fix)
    return Diagnosis("schema", "ok", f"Schema {found} is current.")


def _cure(home: Home, error: Exception, path: str) -> str:
    if driver.is_keyword_index_damage(error):
        return model.REINDEX
    if driver.is_damage(error):
        return _restore_command(home, path)
    if driver.explain(error, path).code == "busy":
        return shell.join("lsof", path)
    if os.path.isdir(path):
        return shell.export("BRAIN_DB", os.path.join(path, "brain.db"))
    if "disk" in str(error):
        return shell.join("df", "-h", os.path.dirname(path))
    with suppress(OSError):
        if os.statvfs(os.path.dirname(path)).f_flag & os.ST_RDONLY:
            return "mount | grep -w -e ro -e read-only"
    return shell.join("chmod", "u+rwX", os.path.dirname(path), path) + "*"


def _elsewhere(path: str) -> str:
    return shell.export("BRAIN_DB", os.path.splitext(path)[0] + "-new.db")


def _restore_command(home: Home, path: str) -> str:
    """Restore the newest snapshot. Without one, start afresh and leave the damaged file where it is."""
    folder = escape(home.path("backups"))
    found = [
        name for name in glob(f"{folder}/brain-*.db") + glob(f"{folder}/before-*.db") if os.path.isfile(name)
    ]
    return shell.brain("restore", max(found, key=os.path.getmtime)) if found else _elsewhere(path)


def _disk(call: Call) -> Iterator[Diagnosis]:
    for path in (call.home.ledger, call.home.root):
        try:
            kind = disks.network_file_system(path)
        except OSError as error:
            message = f"Write-ahead logging is off, since {path} is not known to be on a local disk: {error}."
            yield Diagnosis("disk", "warn", message, shell.join("df", os.path.dirname(path)))
            return
        if kind:
            variable = "BRAIN_DB" if path != call.home.root and call.env.get("BRAIN_DB") else "BRAIN_HOME"
            yield _on_network(call.home, path, kind, variable)
            return


def _on_network(home: Home, path: str, kind: str, variable: str) -> Diagnosis:
    old = home.ledger if variable == "BRAIN_DB" else home.root
    # /var/tmp is local and outlives a restart, even where home folders are on a server.
    new = f"/var/tmp/central-brain-{os.getuid()}"
    message = (
        f"{path} is on a network file system ({kind}), where SQLite's locks can fail and damage its files. "
        "Writes there turn write-ahead logging off, which lessens the risk. Stop your agents, copy it to a "
        f"local disk that is not cleaned, and set {variable} in your shell's profile. The fix uses {new}."
    )
    if variable == "BRAIN_DB":
        new = os.path.join(new, "brain.db")
        copy = shell.brain("backup", new)
    else:
        copy = f"{shell.join('mkdir', '-m', '700', new)} && {shell.join('cp', '-Rp', f'{old}/.', new)}"
    move = shell.export(variable, new)
    return Diagnosis("disk", "warn", message, f"{copy} && {move}" if os.path.exists(old) else move)


def _privacy(call: Call) -> Iterator[Diagnosis]:
    present = [path for path in (call.home.root, call.home.ledger) if os.path.exists(path)]
    if shared := [path for path in present if os.stat(path).st_mode & 0o077]:
        fix = shell.join("chmod", "go-rwx", *shared)
        yield Diagnosis("permissions", "warn", f"Other users have access to {' and '.join(shared)}.", fix)
    elif present:
        yield Diagnosis("permissions", "ok", "Only the owner has access.")


def _indexes(call: Call) -> Iterator[Diagnosis]:
    for path in (index_file.path(call.home), f"{os.path.realpath(call.home.ledger)}.vectors"):
        if health.is_damaged(path):
            message = f"The index {path} is damaged. It holds no record, and is rebuilt when it is deleted."
            yield Diagnosis("index", "warn", message, shell.join("rm", path))


def _meaning(call: Call) -> Iterator[Diagnosis]:
    try:
        chosen = model.configured(call.home, call.env)
    except (BrainError, OSError):  # The diagnosis of the settings has named the cause.
        return
    if chosen.name == config.Config().embedding_model and not chosen.files():
        yield Diagnosis("search", "ok", f"Search uses keywords. `{model.REINDEX}` adds search by meaning.")
        return
    try:
        meaning.load(call.home, call.env)
        if changed := chosen.mismatched():
            message = f"The model does not match the digest that this release pins: {', '.join(changed)}."
            remove = shell.join("rm", *(os.path.join(chosen.folder, name) for name in changed))
            yield Diagnosis(
                "search", "warn", f"{message} Search still uses it.", f"{remove} && {model.REINDEX}"
            )
        else:
            yield Diagnosis("search", "ok", f"Search uses keywords and the model {chosen.name}.")
    except BrainError as error:
        edit = shell.edit(call.home.path("config.toml"))
        fix = error.fix if chosen.on_hub or isinstance(error, model.NoRuntime) else edit
        yield Diagnosis("search", "warn", f"{error.message} Search uses keywords only.", fix)


EXAMINATIONS: list[Callable[[Call], Iterator[Diagnosis]]] = [
    _settings,
    _ledger,
    _disk,
    _privacy,
    _indexes,
    git_repository.repository,
    teams.shares,
    _meaning,
    archived_files.hashes,
    installs.hosts,
    installs.hook_errors,
]
