"""What an install or an uninstall would change. Nothing here writes."""

import hashlib
import json
import os
import shlex
from collections.abc import Iterable
from copy import deepcopy
from typing import Any, NamedTuple

from central_brain.core import shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.setup.hosts import files
from central_brain.setup.hosts.catalogue import Host
from central_brain.setup.hosts.parts import (
    EDITION,
    Environment,
    Part,
    ShapeError,
    ShellVariables,
    WritableRoots,
)
from central_brain.setup.hosts.wiring import Wiring, home_of


class Receipt(NamedTuple):
    """What an install remembers about one file, so that it can be undone."""

    original: str | None
    """The file without Brain, or None if Brain created it."""
    folders: list[str]
    """The folders that Brain created for it."""
    environment: Environment
    edition: int = 1
    """The `EDITION` of the install that wrote it."""


class Change(NamedTuple):
    path: str
    before: str | None
    after: str | None
    receipt: Receipt


def receipt_path(brain_home: str, path: str) -> str:
    digest = hashlib.sha256(os.fsencode(path)).hexdigest()[:12]
    return os.path.join(brain_home, "installs", f"{os.path.basename(path).lstrip('.')}-{digest}.receipt")


def installed_environment(host: Host) -> Environment | None:
    return host.server.environment(files.values(host.server_path, files.read(host.server_path)))


def installed_flags(host: Host) -> set[str]:
    """The options that the installed hooks and server are given."""
    hooks = host.hooks.wired(files.values(host.hooks_path, files.read(host.hooks_path)))
    server = host.server.entry(files.values(host.server_path, files.read(host.server_path))) or {}
    words = [word for _, command in hooks for word in shlex.split(command)]
    words += arguments if isinstance(arguments := server.get("args"), list) else []
    return {flag for flag in ("--allow-run", "--harvest", "--record") if flag in words}


def is_brief(host: Host) -> bool | None:
    """Whether the installed server gives brief answers. None if Brain is not installed."""
    server = host.server.entry(files.values(host.server_path, files.read(host.server_path)))
    if server is not None:
        return isinstance(arguments := server.get("args"), list) and "--brief" in arguments
    return (
        False if any(host.hooks.wired(files.values(host.hooks_path, files.read(host.hooks_path)))) else None
    )


def install_command(host: str, flags: Iterable[str]) -> str:
    return shell.join("brain", "install", host, *flags)


def changes(call: Call, host: Host, wiring: Wiring | None) -> list[Change]:
    """One for each of the host's files. Without a wiring, they take Brain out."""
    environment = installed_environment(host)
    planned = []
    for path, parts in host.files.items():
        try:
            planned.append(_change(call, path, parts, wiring, environment))
        except ShapeError as error:
            raise files.UnusableFileError(path, str(error)) from error
    return planned


def _change(
    call: Call, path: str, parts: list[Part], wiring: Wiring | None, environment: Environment | None
) -> Change:
    text = files.read(path)
    current = files.values(path, text)
    receipt = _receipt(call, path, environment)
    if receipt:
        environment = receipt.environment
    original = files.values(path, receipt.original if receipt else None)
    edition = receipt.edition if receipt else 1
    installed = [part for part in parts if not isinstance(part, WritableRoots) or part.since <= edition]
    # These leave no mark of their own, so they are Brain's only if Brain was installed.
    unmarked = [part for part in installed if isinstance(part, ShellVariables | WritableRoots)]
    without = deepcopy(current)
    for part in installed:
        if environment is not None or part not in unmarked:
            part.remove(without, original, environment or {})
    clean = text if without == current else _without_brain(path, text, without, receipt)
    folders = files.missing_folders(path) or (receipt.folders if receipt else [])
    if wiring is None:
        return Change(path, text, clean, Receipt(clean, folders, {}))
    if environment is not None and environment != wiring.environment:
        for part in unmarked:
            part.remove(current, original, environment)
    for part in parts:
        part.add(current, wiring)
    receipt = Receipt(clean, folders, wiring.environment, EDITION)
    return Change(path, text, files.render(path, text, current), receipt)


def _without_brain(
    path: str, text: str | None, without: dict[str, Any], receipt: Receipt | None
) -> str | None:
    edited = files.render(path, text, without)
    if receipt is None or files.values(path, receipt.original) != without:
        return edited
    # Equal values are not enough: a comment may have been added since.
    same = path.endswith(".json") or edited.split() == (receipt.original or "").split()
    return receipt.original if same else edited


def _receipt(call: Call, path: str, environment: Environment | None) -> Receipt | None:
    for folder in (home_of(call.env, environment or {}), call.home.root):
        try:
            receipt = Receipt(**json.loads(files.read(receipt_path(folder, path)) or ""))
            files.values(path, receipt.original)
            return receipt
        except (ValueError, TypeError, AttributeError, BrainError):
            continue  # Brain's entries can still be found and removed without it.
    return None
