"""Starting a `brain` command that outlives the hook and its host."""

import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from typing import BinaryIO

from central_brain.store import home, logs


def start(words: Sequence[str], log: str) -> None:
    """Run `brain WORDS` in a session of its own, with its output added to `logs/LOG`."""
    with ExitStack() as stack:
        output: BinaryIO | int
        try:
            output = stack.enter_context(open(logs.append(log, " ".join(["brain", *words])), "ab"))
        except OSError:
            output = subprocess.DEVNULL
        subprocess.Popen(
            [sys.executable, "-P", "-m", "central_brain", *words],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            # The project's folder may be deleted while it runs.
            cwd="/",
            env=os.environ | {"BRAIN_HOME": home.path(), "BRAIN_DB": home.ledger_path()},
            start_new_session=True,
        )
