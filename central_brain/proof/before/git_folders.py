"""A `.git` of the copy's own. It reads the user's objects as alternates, and writes only to itself."""

import os
import re
import shutil

from central_brain.core.home import Env
from central_brain.proof.before import files
from central_brain.proof.guards import trees
from central_brain.workspace import git

# Whatever else is set, such as core.worktree or core.hooksPath, may lead back to the user's folders.
_CARRIED = re.compile(
    r"core\.(?:repositoryformatversion|filemode|symlinks|ignorecase|autocrlf|eol|precomposeunicode)"
    r"|extensions\.objectformat|user\..*|remote\..*\.(?:url|fetch)|(?:branch|submodule|filter)\..*"
)


def own_and_shared(env: Env, checkout: str) -> tuple[str, str]:
    """A checkout's git folder, and the one that it shares with its other worktrees."""
    printed = git.output(env, checkout, "rev-parse", "--git-dir", "--git-common-dir")
    own, shared = (
        os.path.realpath(os.path.join(checkout, line)) for line in os.fsdecode(printed).splitlines()
    )
    return own, shared


def make(env: Env, checkout: str, copy: str) -> None:
    own, shared = own_and_shared(env, checkout)
    branch = git.answer(env, checkout, "symbolic-ref", "-q", "HEAD")
    head = f"ref: {branch}" if branch else git.answer(env, checkout, "rev-parse", "HEAD")
    refs = git.output(env, checkout, "for-each-ref", "--format=%(objectname) %(refname)")
    written = {
        "HEAD": os.fsencode(f"{head}\n"),
        # git does without the header, but the .NET SDK, which reads the commit in every build, does not.
        "packed-refs": b"# pack-refs with: \n" + refs,
        "objects/info/alternates": os.fsencode(f"{shared}/objects\n"),
        "config": _settings(env, checkout),
    }
    for name, data in written.items():
        files.create(f"{copy}/.git/{name}", data)
    for name in ("refs/heads", "refs/tags", "info"):
        os.makedirs(f"{copy}/.git/{name}")
    carried = [(own, name) for name in os.listdir(own) if name == "index" or name.startswith("sharedindex.")]
    for folder, name in (
        *carried,
        *((shared, name) for name in ("shallow", "info/exclude", "info/attributes")),
    ):
        if os.path.isfile(f"{folder}/{name}"):
            shutil.copyfile(f"{folder}/{name}", f"{copy}/.git/{name}")


def _settings(env: Env, checkout: str) -> bytes:
    pairs = [("gc.auto", "0"), ("maintenance.auto", "false"), ("core.fsmonitor", "false")]
    for entry in trees.names(git.output(env, checkout, "config", "--local", "--list", "-z")):
        key, has_value, value = entry.partition("\n")
        if _CARRIED.fullmatch(key):
            pairs.append((key, value if has_value else "true"))
        if key.startswith("remote.") and key.endswith(".url"):
            pairs.append((f"{key.removesuffix('url')}pushurl", os.devnull))
    lines = []
    for key, value in pairs:
        section, *middle, name = key.split(".")
        heading = f"{section} {_quoted('.'.join(middle))}" if middle else section
        lines.append(f"[{heading}]\n{name} = {_quoted(value)}\n")
    return os.fsencode("".join(lines))


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'
