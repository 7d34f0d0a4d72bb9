"""Running git without touching the user's index or object store."""

import os
import subprocess

# These would point git at some other repository, as they do inside a git hook.
_REDIRECTS = (
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_COMMON_DIR",
    "GIT_PREFIX",
    "GIT_OBJECT_DIRECTORY",
)


def environment() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if name not in _REDIRECTS}


def output(folder: str, *arguments: str, stdin: bytes = b"") -> bytes | None:
    """What git printed, or None if it failed or is not installed."""
    try:
        done = subprocess.run(
            ["git", "--no-optional-locks", "-C", folder, *arguments],
            input=stdin,
            capture_output=True,
            env=environment(),
        )
    except OSError:
        return None
    return done.stdout if done.returncode == 0 else None


def first_commit(folder: str) -> str | None:
    roots = output(folder, "rev-list", "--first-parent", "--max-parents=0", "HEAD")
    return roots.split()[-1].decode() if roots else None
