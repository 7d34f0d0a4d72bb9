"""Peak memory of `brain verify run` while a check prints 1 GB."""

import json
import subprocess
from contextlib import chdir
from pathlib import Path

from benchmarks.measure import BRAIN, command, peak_megabytes, report, scratch

SIZE = 2**30
CHECKS = {
    "in lines": f"head -c {SIZE} < <(yes 'a line of a build log, about as long as most of them are')",
    "as one line": f"head -c {SIZE} /dev/zero | tr '\\0' x",
}


def start_goal(check):
    subprocess.run(["git", "init", "-q"], check=True)
    Path("README.md").write_text("# Loud\n")
    criterion = {"claim": "It ends", "verify": "command", "check": f"{check}; echo END", "expect": "END$"}
    contract = {
        "title": "Print a lot",
        "objective": "The output is large.",
        "scope": ["The output"],
        "criteria": [criterion],
        "review": {"behaviour": "It prints.", "coverage": "Nothing else."},
        "work": [{"title": "Print", "serves": ["C1"]}],
    }
    command([BRAIN, "goal", "create", "--from", "-", "--start"], json.dumps(contract).encode())()


def main():
    for name, check in CHECKS.items():
        with scratch() as folder:
            (folder / "project").mkdir()
            with chdir(folder / "project"):
                start_goal(check)
                peak = peak_megabytes([BRAIN, "verify", "run"])
            report(f"verify run, 1 GB {name}: peak memory", peak, "MB", at_most=200)


if __name__ == "__main__":
    main()
