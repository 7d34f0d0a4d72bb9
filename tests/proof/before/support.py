"""What the tests of copies share."""

import os
import subprocess
from pathlib import Path

from central_brain.proof import before, verdicts
from central_brain.surfaces.caller import from_shell


def capture(root):
    return before.capture(from_shell(), str(root))


def old_files(root, state):
    return before.old_files(from_shell(), str(root), state)


def scratch(root, changing=None):
    return before.scratch(from_shell(), str(root), changing)


def run(copy, command, cwd=""):
    return verdicts.run(copy.env, copy.command(command), os.path.join(copy.root, cwd), timeout=120)


def passes(copy, command, cwd=""):
    ran = run(copy, command, cwd)
    assert ran.exit_code == 0, ran.output
    return ran.output


def shell(folder, command):
    done = subprocess.run(command, shell=True, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def everything(*folders):
    """Each file's bytes and each link's target, with its mode, `.git` included."""
    paths = [
        Path(parent, name)
        for folder in folders
        for parent, inner, names in os.walk(folder)
        for name in (*inner, *names)
    ]
    return {
        path: (
            path.lstat().st_mode,
            os.readlink(path) if path.is_symlink() else path.is_dir() or path.read_bytes(),
        )
        for path in paths
    }


def assert_depends_on_work(root, state, command, *others, cwd="", failure=""):
    """The check passes in a copy, fails on the old files, passes again, and changes nothing of the user's."""
    untouched, old = everything(root, *others), old_files(root, state)
    with scratch(root, old.changed) as copy:
        passes(copy, command, cwd)
        copy.put_old(old, old.changed)
        ran = run(copy, command, cwd)
        assert ran.exit_code != 0, ran.output
        assert failure in ran.output
        copy.restore(old.changed)
        passes(copy, command, cwd)
    assert everything(root, *others) == untouched
