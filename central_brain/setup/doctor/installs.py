"""The lines of `brain doctor` about the hosts that Brain is installed in."""

import os
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from central_brain.core import shell
from central_brain.core.call import Call
from central_brain.core.masking import mask
from central_brain.setup.doctor.diagnosis import Diagnosis
from central_brain.setup.hosts import catalogue, files, trials
from central_brain.setup.hosts.catalogue import Host
from central_brain.setup.hosts.parts import Values, WritableRoots
from central_brain.setup.install import plan, timer

_LOG_BYTES = 64_000
_RECENT = timedelta(days=7)


def hosts(call: Call) -> Iterator[Diagnosis]:
    known = (catalogue.find(call.env, name) for name in catalogue.NAMES)
    diagnoses = [diagnosis for host in known for diagnosis in _host(call, host)]
    yield from diagnoses or [
        Diagnosis("hosts", "ok", "`brain install claude`, `codex` or `cursor` connects an agent.")
    ]


def _host(call: Call, host: Host) -> Iterator[Diagnosis]:
    try:
        settings, servers = (
            files.values(path, files.read(path)) for path in (host.hooks_path, host.server_path)
        )
    except files.UnusableFileError as error:
        yield Diagnosis(host.name, "warn", error.problem, error.fix)
        return
    except OSError as error:
        message = f"{error.filename} cannot be read: {error.strerror}."
        yield Diagnosis(host.name, "warn", message, shell.join("ls", "-ld", str(error.filename)))
        return
    wired, entry = list(host.hooks.wired(settings)), host.server.entry(servers)
    if not wired and entry is None:
        return
    # Installing again without an option would turn it off.
    options = plan.installed_flags(host) | ({"--timer"} if timer.is_wanted_by(call.env, host.name) else set())
    fix = plan.install_command(host.name, sorted(options))
    events = {event for event, _ in wired}
    if missing := [event.name for event in host.hooks.events if event.name not in events]:
        yield Diagnosis(f"{host.name} events", "warn", f"No hook runs on {', '.join(missing)}.", fix)
    if narrowed := host.hooks.narrowed(settings):
        message = (
            f"The hook on {', '.join(narrowed)} misses some tools, so the Stop gate may not see an edit."
        )
        yield Diagnosis(f"{host.name} tools", "warn", message, fix)
    for command in dict.fromkeys(command for _, command in wired):
        yield _hook(call, f"{host.name} hook", command, fix)
    yield _server(call, f"{host.name} server", entry, fix)
    if wired and settings.get("disableAllHooks") is True:
        message = f"`disableAllHooks` in {host.hooks_path} turns the hooks off."
        yield Diagnosis(f"{host.name} settings", "warn", message, shell.edit(host.hooks_path))
    if entry is None:
        return
    if missing := host.server.missing(entry):
        message = f"The server's entry in {host.server_path} lacks {' and '.join(missing)}."
        yield Diagnosis(f"{host.name} server settings", "warn", message, fix)
    yield from _sandbox(host, {host.hooks_path: settings, host.server_path: servers}, fix)
    if host.name == "codex":
        yield from _codex_trust(servers)


def _hook(call: Call, name: str, command: str, fix: str) -> Diagnosis:
    try:
        ledger = trials.hook(call.env, command, call.cwd)
    except trials.TrialError as error:
        return Diagnosis(name, "fail", f"`{command}` does not work: {error}.", fix)
    if os.path.realpath(ledger) != os.path.realpath(call.home.ledger):
        message = f"The hook reads {ledger}, but this shell uses {call.home.ledger}."
        return Diagnosis(name, "warn", message, fix)
    return Diagnosis(name, "ok", "The hook runs and reads this ledger.")


def _server(call: Call, name: str, entry: Values | None, fix: str) -> Diagnosis:
    if entry is None:
        return Diagnosis(name, "warn", "The MCP server is not registered.", fix)
    try:
        tools = trials.server(call.env, entry, call.cwd)
    except (trials.TrialError, TypeError, AttributeError) as error:
        return Diagnosis(name, "fail", f"The server does not work: {error}.", fix)
    return Diagnosis(name, "ok", f"The server starts and lists {tools} tools.")


def _sandbox(host: Host, values: dict[str, Values], fix: str) -> Iterator[Diagnosis]:
    environment = host.server.environment(values[host.server_path]) or {}
    for path, part in host.extras:
        if isinstance(part, WritableRoots) and (closed := part.missing(values[path], environment)):
            message = f"`brain` in the sandbox cannot use {' or '.join(closed)}."
            yield Diagnosis(f"{host.name} sandbox", "warn", message, fix)


def _codex_trust(config: Values) -> Iterator[Diagnosis]:
    hooks = config.get("hooks")
    if not (isinstance(hooks, dict) and hooks.get("state")):
        message = "Codex has recorded no trusted hook, and skips the others. Trust Brain's in /hooks."
        yield Diagnosis("codex trust", "warn", message, "codex")


def hook_errors(call: Call) -> Iterator[Diagnosis]:
    path = call.home.path("logs", "hooks.log")
    try:
        with open(path, "rb") as log:
            log.seek(max(0, os.path.getsize(path) - _LOG_BYTES))
            lines = log.read().decode(errors="replace").splitlines()
    except OSError:
        return
    if errors := [mask(line)[0][:300] for line in lines if _is_recent_error(line)]:
        message = "\n".join(["The last hook errors:", *errors[-5:]])
        yield Diagnosis("hook errors", "warn", message, shell.join("tail", "-n", "50", path))


def _is_recent_error(line: str) -> bool:
    moment, _, rest = line.partition(" ")
    try:
        return (
            rest.startswith("error ")
            and datetime.fromisoformat(moment).astimezone(UTC) > datetime.now(UTC) - _RECENT
        )
    except ValueError:
        return False
