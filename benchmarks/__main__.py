"""Every benchmark, each in its own process: python -m benchmarks [NAME ...] [--data FOLDER]"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

SIZES = [["10000"], ["100000"]]
# The arguments of each run.
SPEED = {
    "commands": SIZES,
    "hooks": [*SIZES, ["1000000", "--keywords"]],
    "stop_gate": [[]],
    "guards": [[]],
    "search_speed": SIZES,
    "viewer": SIZES,
    "fingerprint": [[]],
    "scratch_copy": [[]],
    "check_output": [[]],
    "exchange": [[]],
    "teams": [[]],
    "lint": [[]],
    "parsers": [[]],
    "history": [[]],
    "tokens": [[]],
}
QUALITY = ("retrieval", "abstention")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join([*SPEED, *QUALITY, "arrival"]))
    parser.add_argument("--data", type=Path, help="a labelled set, or a folder of them")
    parser.add_argument("--tracker", type=Path, help="a tracker's export, for arrival")
    options = parser.parse_args()
    corpora = sorted(options.data.resolve().rglob("corpus.jsonl")) if options.data else []
    if options.data and not corpora:
        parser.error(f"{options.data} holds no corpus.jsonl")
    runs = SPEED | {name: [[corpus.parent for corpus in corpora]] for name in QUALITY}
    runs["arrival"] = [["--tracker", options.tracker.resolve()] if options.tracker else []]
    if unknown := [name for name in options.names if name not in runs]:
        parser.error(f"there is no benchmark named {unknown[0]}")
    failed, missed = [], []
    with tempfile.TemporaryDirectory(prefix="brain-bench-") as vectors:
        for name in options.names or runs:
            print(f"\n== {name}", flush=True)
            for arguments in runs[name]:
                # The two quality benchmarks embed the same sets.
                status, lines = run(name, [*arguments, "--cache", vectors] if name in QUALITY else arguments)
                missed += [f"{name}: {' '.join(line.split())}" for line in lines if "MISSED" in line]
                failed += [name] * bool(status)
    print("\n== targets missed", *missed or ["None"], sep="\n")
    return f"Failed: {', '.join(dict.fromkeys(failed))}" if failed else 0


def run(name, arguments):
    """Show a benchmark's lines as they come. Returns its exit status and the lines."""
    words, lines = [sys.executable, "-m", f"benchmarks.{name}", *arguments], []
    with subprocess.Popen(
        words, cwd=Path(__file__).parent.parent, stdout=subprocess.PIPE, text=True
    ) as child:
        for line in child.stdout:
            print(line, end="", flush=True)
            lines.append(line)
    return child.returncode, lines


if __name__ == "__main__":
    sys.exit(main())
