"""Starting a `brain` command that outlives its caller and the host."""

import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from typing import BinaryIO

from central_brain.core import logs
from central_brain.core.agents import CONVERSATION_VARIABLES
from central_brain.core.home import Home


def start(home: Home, words: Sequence[str], log: str, folder: str = "/") -> "subprocess.Popen[bytes]":
    """Run `brain WORDS` in a session of its own, with its output added to `logs/LOG`.

    It runs in `/` unless it needs a project's folder, which may be deleted meanwhile.
    """
    kept = {name: value for name, value in os.environ.items() if not name.startswith(CONVERSATION_VARIABLES)}
    with ExitStack() as stack:
        output: BinaryIO | int
        try:
            output = stack.enter_context(open(logs.append(home, log, " ".join(["brain", *words])), "ab"))
        except OSError:
            output = subprocess.DEVNULL
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "central_brain", *words],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            cwd=folder,
            env=kept | {"BRAIN_HOME": home.root, "BRAIN_DB": home.ledger},
            start_new_session=True,
        )
