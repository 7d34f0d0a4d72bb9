"""Every benchmark, each in its own process: python -m benchmarks [NAME ...] [--data FOLDER]"""

import argparse
import subprocess
import sys
from pathlib import Path

SIZES = [["10000"], ["100000"]]
# The arguments of each run.
SPEED = {
    "commands": SIZES,
    "hooks": SIZES,
    "search_speed": SIZES,
    "viewer": SIZES,
    "fingerprint": [[]],
    "check_output": [[]],
    "exchange": [[]],
    "lint": [[]],
    "parsers": [[]],
    "history": [[]],
}
QUALITY = ("retrieval", "abstention")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join([*SPEED, *QUALITY]))
    parser.add_argument("--data", type=Path, help="a labelled set, or a folder of them")
    options = parser.parse_args()
    corpora = sorted(options.data.resolve().rglob("corpus.jsonl")) if options.data else []
    if options.data and not corpora:
        parser.error(f"{options.data} holds no corpus.jsonl")
    runs = SPEED | {name: [[corpus.parent for corpus in corpora]] for name in QUALITY}
    if unknown := [name for name in options.names if name not in runs]:
        parser.error(f"there is no benchmark named {unknown[0]}")
    failed = []
    for name in options.names or runs:
        print(f"\n== {name}", flush=True)
        for arguments in runs[name]:
            words = [sys.executable, "-m", f"benchmarks.{name}", *arguments]
            if subprocess.run(words, cwd=Path(__file__).parent.parent).returncode:
                failed.append(name)
    return f"Failed: {', '.join(dict.fromkeys(failed))}" if failed else 0


if __name__ == "__main__":
    sys.exit(main())
