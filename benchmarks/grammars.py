"""Read every test file of a real project, and count what the guards make of edits to it.

    python -m benchmarks.grammars GIT_DIR [--commits N]

Each file is given comments, blank lines and Windows line endings, which must be free. Then a few of its tests
are taken out, one at a time, which must be found. `--commits` also counts the recent commits that the guards
flag before any rehearsal.
"""

import argparse
import os
import sys
from collections import Counter
from pathlib import Path

from benchmarks.measure import MISSED, report, scratch
from benchmarks.replay import git, go_to, make_clone
from central_brain.proof import guards
from central_brain.proof.guards.trees import as_text
from central_brain.proof.rules.guards import files, paths

_AROUND = files.Surroundings((), lambda _: True, lambda _: True)
_TAKEN_OUT = 3


def read(path, role, text, counts):
    def finds(new):
        return bool(files.compare(path, role, text, as_text(new.encode()), _AROUND))

    outline, comment = files.read(path, role, text), paths.language(path).comment
    tests = [unit for unit in (outline or {}).values() if unit.kind == "test" and text.count(unit.text) == 1]
    dressed = text
    for unit in tests:
        dressed = dressed.replace(unit.text, f"{unit.text} {comment} Why.\n\n")
    faults = {
        "compared by lines": outline is None,
        "with a false finding": finds(dressed.replace("\n", "\r\n")),
        "with a lost test missed": not all(finds(text.replace(unit.text, "")) for unit in tests[:_TAKEN_OUT]),
    }
    counts.update(
        {"files": 1, "tests": sum(unit.kind == "test" for unit in (outline or {}).values()), **faults}
    )
    for fault in filter(faults.get, faults):
        print(f"{path}: {fault}")


def flagged(clone, commit):
    go_to(clone, commit)
    baseline, texts = guards.baseline_at(os.environ, str(clone), f"{commit}^", "./any-runner", None, ())
    changes = guards.inspect(os.environ, str(clone), baseline, texts.get)[0]
    for change in changes[:5]:
        print(f"{commit[:8]} {change.path}: {change.test or 'it'} {change.what}\n{change.detail}")
    return bool(changes)


def main():
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.grammars", description=__doc__.splitlines()[0]
    )
    parser.add_argument(
        "git_dir", type=lambda text: Path(text).resolve(), help="The repository. It is only read."
    )
    parser.add_argument("--commits", type=int, default=0, help="How many recent commits to judge.")
    options = parser.parse_args()
    with scratch() as folder:
        make_clone(options.git_dir, clone := folder / "clone")
        go_to(clone, head := git(options.git_dir, "rev-parse", "HEAD").strip())
        baseline, _ = guards.record(os.environ, str(clone), "./any-runner", None, ())
        by_language = {}
        for path, entry in baseline["files"].items():
            if entry["role"] in files.OUTLINED and (language := paths.language(path)):
                counts = by_language.setdefault(language.name, Counter())
                read(path, entry["role"], as_text((clone / path).read_bytes()), counts)
        for name, counts in by_language.items():
            report(f"{name}: tests", counts["tests"], f"in {counts['files']} files")
            report(f"{name}: compared by lines", counts["compared by lines"], "files")
            for fault in ("with a false finding", "with a lost test missed"):
                report(f"{name}: {fault}", counts[fault], "files", 0)
        if commits := git(clone, "rev-list", "--no-merges", f"-{options.commits}", head).split():
            report(f"Flagged, of {len(commits)}", sum(flagged(clone, each) for each in commits), "commits")
    return 1 if MISSED else 0


if __name__ == "__main__":
    sys.exit(main())
