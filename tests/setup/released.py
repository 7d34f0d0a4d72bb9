"""Host settings and receipts exactly as the first release's `brain install HOST --allow-run` wrote them."""

import json
from pathlib import Path

from central_brain.setup.install import plan
from tests.support import BRAIN, write

INSTALLS = json.loads(Path(__file__).with_name("released_installs.json").read_text())


def install(home, host):
    for name, saved in INSTALLS[host].items():
        paths = {"text": name, "receipt": plan.receipt_path(str(home / ".central-brain"), str(home / name))}
        for key, path in paths.items():
            write(home, {path: saved[key].replace("<home>", str(home)).replace("<brain>", BRAIN)})
    (home / ".central-brain").chmod(0o700)
