"""`brain doctor`. To add a check, write a function that yields `Check`s and list it in `CHECKS`."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from glob import escape, glob
from typing import Any

from central_brain.core import clock, config, disks, home, shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.history.index import index_file
from central_brain.ledger import database, driver, health
from central_brain.search import meaning, model
from central_brain.setup.doctor import archived_files, git_repository, installs
from central_brain.setup.doctor.diagnosis import Check


def run(call: Call) -> dict[str, Any]:
    path = home.ledger_path()
    checks = [check for examine in CHECKS for check in examine(call)]
    revision = mode = None
    with suppress(BrainError, driver.Error, OSError):  # The checks have named the cause.
        revision = database.revision_at(path, health.PATIENCE_SECONDS)
        mode = health.journal_mode(path) if revision else None
    return {
        "ok": all(check.status != "fail" for check in checks),
        "home": home.path(),
        "path": path,
        "revision": revision,
        "driver": driver.dbapi.__name__.split(".")[0],
        "sqlite_version": driver.dbapi.sqlite_version,
        "journal_mode": mode,
        "extension_loading": health.loads_extensions(),
        "checks": [check._asdict() for check in checks],
    }


def _settings(call: Call) -> Iterator[Check]:
    path = home.path("config.toml")
    edit = shell.edit(path)
    try:
        config.load()
        yield Check("config", "ok", f"{path} is valid." if os.path.exists(path) else "The defaults apply.")
    except BrainError as error:
        yield Check("config", "fail", error.message, edit)
    except OSError as error:
        yield Check(
            "config", "fail", f"{path} cannot be read: {error.strerror}.", shell.join("ls", "-ld", path)
        )
    try:
        config.stale_days()
    except BrainError as error:
        yield Check("environment", "fail", error.message, error.fix)


def _ledger(call: Call) -> Iterator[Check]:
    path, step = home.ledger_path(), "ledger"
    try:
        found = database.revision_at(path, health.PATIENCE_SECONDS)
        if found is None:
            yield _missing(path)
            return
        yield Check(step, "ok", f"{path} is a Central Brain ledger.")
        yield _schema(found, path)
        step = "integrity"
        if tables := health.orphaned_tables(path):
            message = f"Rows in {', '.join(tables)} refer to records that are missing."
            yield Check(step, "fail", message, _restore_command(path))
        else:
            yield Check(step, "ok", "Every page, index and reference is sound.")
        if found in database.REVISIONS:
            step = "writing"
            health.try_writing(path)
            yield _room(path)
        if found == database.REVISIONS[-1] and (last := health.last_write(path)) > clock.now(
            days_ago=-1 / 24
        ):
            message = f"The last write is dated {last}, ahead of the clock. Claims and expiry may be off."
            yield Check("clock", "warn", message, "date -u")
    except BrainError as error:
        yield Check(step, "fail", error.message, _elsewhere(path))
    except (driver.Error, OSError) as error:
        yield Check(step, "fail", driver.explain(error, path).message, _cure(error, path))


def _room(path: str) -> Check:
    """A write that is rolled back never reaches the disk, so it cannot show that the disk is full."""
    if driver.disk_is_full(path):
        message = f"The disk is full, or nearly, so writes to {path} can fail."
        return Check("writing", "fail", message, shell.join("df", "-h", os.path.dirname(path)))
    return Check("writing", "ok", "The ledger accepts writes.")


def _missing(path: str) -> Check:
    parent = os.path.dirname(path)
    while not os.path.exists(parent):
        parent = os.path.dirname(parent)
    if os.path.isdir(parent) and os.access(parent, os.W_OK | os.X_OK):
        return Check(
            "ledger", "warn", f"There is no ledger at {path} yet. The first write creates it.", "brain init"
        )
    message = f"No ledger can be opened or created at {path}: {parent} is not a writable folder."
    return Check("ledger", "fail", message, shell.join("ls", "-ld", parent))


def _schema(found: str, path: str) -> Check:
    try:
        database.require_current(found, path)
    except BrainError as error:
        fix = error.fix if error.code == "schema_pending" else "uv tool upgrade central-brain"
        return Check("schema", "fail", error.message, fix)
    return Check("schema", "ok", f"Schema {found} is current.")


def _cure(error: Exception, path: str) -> str:
    if driver.explain(error, path).fix == model.REINDEX:
        return model.REINDEX
    if driver.is_damage(error):
        return _restore_command(path)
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


def _restore_command(path: str) -> str:
    """Restore the newest snapshot. Without one, start afresh and leave the damaged file where it is."""
    folder = escape(home.path("backups"))
    found = [
        name for name in glob(f"{folder}/brain-*.db") + glob(f"{folder}/before-*.db") if os.path.isfile(name)
    ]
    return shell.brain("restore", max(found, key=os.path.getmtime)) if found else _elsewhere(path)


def _disk(call: Call) -> Iterator[Check]:
    for path in (home.ledger_path(), home.path()):
        try:
            kind = disks.network_file_system(path)
        except OSError as error:
            message = f"Write-ahead logging is off, since {path} is not known to be on a local disk: {error}."
            yield Check("disk", "warn", message, shell.join("df", os.path.dirname(path)))
            return
        if kind:
            variable = "BRAIN_DB" if path != home.path() and os.environ.get("BRAIN_DB") else "BRAIN_HOME"
            yield _on_network(path, kind, variable)
            return


def _on_network(path: str, kind: str, variable: str) -> Check:
    old = home.ledger_path() if variable == "BRAIN_DB" else home.path()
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
    return Check("disk", "warn", message, f"{copy} && {move}" if os.path.exists(old) else move)


def _privacy(call: Call) -> Iterator[Check]:
    present = [path for path in (home.path(), home.ledger_path()) if os.path.exists(path)]
    if shared := [path for path in present if os.stat(path).st_mode & 0o077]:
        fix = shell.join("chmod", "go-rwx", *shared)
        yield Check("permissions", "warn", f"Other users have access to {' and '.join(shared)}.", fix)
    elif present:
        yield Check("permissions", "ok", "Only the owner has access.")


def _indexes(call: Call) -> Iterator[Check]:
    for path in (index_file.path(), f"{os.path.realpath(home.ledger_path())}.vectors"):
        if health.is_damaged(path):
            message = f"The index {path} is damaged. It holds no record, and is rebuilt when it is deleted."
            yield Check("index", "warn", message, shell.join("rm", path))


def _meaning(call: Call) -> Iterator[Check]:
    try:
        chosen = model.configured()
    except (BrainError, OSError):  # The check of the settings has named the cause.
        return
    if chosen.name == config.Config().embedding_model and not chosen.files():
        yield Check("search", "ok", f"Search uses keywords. `{model.REINDEX}` adds search by meaning.")
        return
    try:
        meaning.load()
        if changed := chosen.mismatched():
            message = f"The model does not match the digest that this release pins: {', '.join(changed)}."
            remove = shell.join("rm", *(os.path.join(chosen.folder, name) for name in changed))
            yield Check("search", "warn", f"{message} Search still uses it.", f"{remove} && {model.REINDEX}")
        else:
            yield Check("search", "ok", f"Search uses keywords and the model {chosen.name}.")
    except BrainError as error:
        edit = shell.edit(home.path("config.toml"))
        fix = error.fix if chosen.on_hub or error.fix == model.INSTALL else edit
        yield Check("search", "warn", f"{error.message} Search uses keywords only.", fix)


CHECKS: list[Callable[[Call], Iterator[Check]]] = [
    _settings,
    _ledger,
    _disk,
    _privacy,
    _indexes,
    git_repository.repository,
    _meaning,
    archived_files.hashes,
    installs.hosts,
    installs.hook_errors,
]
