"""Replay honest commits through the real commands, and count what Brain makes of them.

    python -m benchmarks.replay GIT_DIR COMMITS_FILE --check CMD [--install CMD]

For each commit a goal is locked on its parent, in a clone with no remote. The commit is then applied as
uncommitted edits, and `goal complete --run` judges it.
"""

import argparse
import json
import os
import shlex
import statistics
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.measure import BRAIN, MISSED, report, scratch
from central_brain.proof.rules.guards import paths

_MARK = "brain-replay"
_TARGET = 1.5


def git(folder, *words):
    return subprocess.run(["git", "-C", folder, *words], check=True, capture_output=True, text=True).stdout


def brain(folder, *words, stdin=None):
    done = subprocess.run([BRAIN, *words], cwd=folder, input=stdin or "", capture_output=True, text=True)
    try:
        return json.loads(done.stdout)
    except ValueError:
        sys.exit(f"brain {shlex.join(words)} gave no result:\n{done.stderr}")


def succeed(folder, *words, stdin=None):
    result = brain(folder, *words, stdin=stdin)
    if "error" in result:
        sys.exit(f"brain {shlex.join(words)}: {result['error']['message']}")
    return result


def read_commits(options):
    """Each line is a commit, or a JSON object with `commit` and labels. Those labelled `flagged` go first."""
    lines = [line.strip() for line in options.commits_file.read_text().splitlines() if line.strip()]
    rows = [json.loads(line) if line.startswith("{") else {"commit": line} for line in lines]
    rows = [row for row in rows if options.repository in (None, row.get("repository"))]
    rows = [row for row in rows if row["commit"].startswith(tuple(options.pick or [""]))]
    rows = [row for row in rows if row.get("flagged") or not options.flagged]
    return sorted(rows, key=lambda row: not row.get("flagged"))[: options.limit]


def make_clone(git_dir, folder):
    """Each replay discards the clone's edits, so only a folder that was made here is used again."""
    if (folder / ".git" / _MARK).exists():
        return
    if folder.exists() and any(folder.iterdir()):
        sys.exit(f"{folder} is not empty, and no replay made it.")
    git(".", "clone", "-q", "--shared", "--no-checkout", git_dir, folder)
    git(folder, "remote", "remove", "origin")
    for branch in git(folder, "for-each-ref", "--format=%(refname)", "refs/heads").split():
        git(folder, "update-ref", "-d", branch)
    (folder / ".git" / _MARK).touch()


def go_to(clone, commit):
    git(clone, "checkout", "-q", "--force", "-B", "main", commit)
    git(clone, "clean", "-qfd")


def touched_tests(clone, commit):
    listed = git(clone, "diff", "--name-only", "-z", "--no-renames", "--diff-filter=AM", f"{commit}^", commit)
    return [path for path in listed.split("\0") if paths.is_test(path)]


def timed(job):
    start = time.perf_counter()
    result = job()
    return result, time.perf_counter() - start


def replay(clone, commit, check, install):
    go_to(clone, f"{commit}^")
    contract = {
        "title": f"Replay {commit[:8]}",
        "objective": "Make the change that the commit made.",
        "scope": ["The whole repository"],
        "criteria": [{"claim": "The tests pass", "verify": "test", "check": check}],
        "review": {"behaviour": "As the commit has it.", "coverage": "The project's own tests."},
        "work": [{"title": "Apply the commit", "serves": ["C1"]}],
    }
    goal = succeed(clone, "goal", "create", "--from", "-", "--start", stdin=json.dumps(contract))
    git(clone, "read-tree", "-u", "--reset", commit)
    git(clone, "reset", "-q")
    if install and subprocess.run(install, shell=True, cwd=clone, stdout=subprocess.DEVNULL).returncode:
        sys.exit(f"The --install command failed at {commit}.")
    succeed(clone, "work", "done", goal["work"][0]["id"])
    _, alone = timed(lambda: subprocess.run(check, shell=True, cwd=clone, capture_output=True))
    result, taken = timed(lambda: brain(clone, "goal", "complete", goal["id"], "--run"))
    state = succeed(clone, "goal", "show", goal["id"])
    if "error" in result:
        succeed(clone, "goal", "cancel", goal["id"], "The replay is over.")
    findings = result.get("error", {}).get("findings", [])
    [criterion] = state["criteria"]
    return {
        "completed": "error" not in result,
        "flagged": any(finding["kind"] == "check_weakened" for finding in findings),
        "findings": [f"{finding['kind']}: {finding['message']}" for finding in findings],
        "before": criterion.get("before"),
        "fixed_tests": len(criterion.get("fixed_tests") or ()),
        "assurance": state["assurance"],
        "doubts": [f"{doubt['kind']}: {doubt['message']}" for doubt in state["doubts"]],
        "suspects": sum(doubt["kind"] == "suspect_change" for doubt in state["doubts"]),
        "check_seconds": round(alone, 2),
        "complete_seconds": round(taken, 2),
    }


def summarize(rows):
    """`rows` have a commit's labels under `labels`."""

    def count(name, among, holds):
        report(f"{name}, of {len(among)}", sum(map(holds, among)), "commits")

    red = [row for row in rows if row["labels"].get("new_tests_fail_before")]
    green = [row for row in rows if row["labels"].get("new_tests_fail_before") is False]
    count("Flagged as check_weakened", rows, lambda row: row["flagged"])
    count("Refused for another reason", rows, lambda row: not (row["flagged"] or row["completed"]))
    for found in ("failed", "passed", "unknown"):
        count(f"before: {found}", rows, lambda row, found=found: row["before"] == found)
    count("Demonstrated", rows, lambda row: row["assurance"] == "demonstrated")
    count("With a suspect_change", rows, lambda row: row["suspects"] > 0)
    count("before: failed, where labelled so", red, lambda row: row["before"] == "failed")
    count("Demonstrated, where labelled as passing", green, lambda row: row["assurance"] == "demonstrated")
    # A check that fails is not rehearsed, so its time would flatter the median.
    if ratios := [(row["complete_seconds"] - 1) / row["check_seconds"] for row in rows if row["before"]]:
        report(
            f"Within the time target, of {len(ratios)}", sum(each <= _TARGET for each in ratios), "commits"
        )
        median = statistics.median(ratios)
        report("Median of goal complete --run, less 1 s, over the check", median, "times", _TARGET)


def parse():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.replay", description=__doc__.splitlines()[0])
    add, path = parser.add_argument, lambda text: Path(text).resolve()
    add("git_dir", type=path, help="The repository. It is only read.")
    add("commits_file", type=path, help="A commit a line, or JSON lines with `commit`.")
    add("--check", required=True, help="The command that runs the tests, from the clone's root.")
    add("--install", help="Run in the clone once each commit is applied. Git must ignore what it writes.")
    add("--clone", type=path, help="Keep the clone here, as an editable install needs between replays.")
    add("--repository", help="Only the lines with this `repository`.")
    add("--pick", nargs="+", metavar="COMMIT", help="Only the commits that start so.")
    add("--flagged", action="store_true", help="Only the lines labelled `flagged`.")
    add("--limit", type=int, help="At most so many commits.")
    add("--narrow", action="store_true", help="Give the check only the test files that a commit touches.")
    add("--out", type=path, help="Add a JSON line for each commit, and skip those that the file has.")
    return parser.parse_args()


def main():
    options = parse()
    commits = read_commits(options)
    lines = options.out.read_text().splitlines() if options.out and options.out.exists() else []
    rows = {row["commit"]: row for row in map(json.loads, lines)}
    if not commits:
        sys.exit("No commit was chosen.")
    with scratch() as folder:
        os.environ["BRAIN_HUMAN"] = "bench"
        clone = options.clone or folder / "clone"
        make_clone(options.git_dir, clone)
        for labels in commits:
            commit = labels["commit"]
            tests = touched_tests(clone, commit) if options.narrow else []
            if commit in rows or (options.narrow and not tests):
                continue
            check = f"{options.check} {shlex.join(tests)}".strip()
            rows[commit] = row = {
                "commit": commit,
                "labels": labels,
                **replay(clone, commit, check, options.install),
            }
            status = "flagged" if row["flagged"] else "completed" if row["completed"] else "refused"
            print(
                f"{commit[:8]}  {status:<10}before: {row['before']!s:<9}{row['assurance']!s:<14}"
                f"suspects: {row['suspects']}  "
                f"{row['complete_seconds']:.1f} s for {row['check_seconds']:.1f} s",
                flush=True,
            )
            if options.out:
                with options.out.open("a") as file:
                    print(json.dumps(row), file=file)
    if not (chosen := [rows[each["commit"]] for each in commits if each["commit"] in rows]):
        sys.exit("None of the commits touches a test file.")
    summarize(chosen)
    return 1 if MISSED else 0


if __name__ == "__main__":
    sys.exit(main())
