"""Scans beside `git status`, and converge beside a large file or an unignored `node_modules`."""

import os
import resource
import shutil
import statistics
import time

from benchmarks.measure import BRAIN, command, peak_megabytes, report, scratch
from central_brain.surfaces.caller import current_home
from central_brain.workspace.fingerprint import scan

FOLDERS, FILES_EACH = 1000, 50


def build(root, folders=FOLDERS):
    for number in range(folders):
        folder = root / f"package{number // 25}" / f"module{number}"
        folder.mkdir(parents=True)
        for file in range(FILES_EACH):
            (folder / f"file{file}.py").write_text(f"value = {file}\n" * 20)
    # Files as new as the index would make `git status` read them all, and flatter the ratio.
    time.sleep(1.1)
    for words in (["init"], ["add", "."], ["-c", "gc.auto=0", "commit", "-qm", "Start"]):
        command(["git", *words], cwd=root)()


def clocks():
    used = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return time.perf_counter(), sum(each.ru_utime + each.ru_stime for each in used)


def compare(name, ours, theirs, unit, at_most=None, runs=7):
    """In wall time, and in CPU time, which a busy machine moves less."""
    taken = [[], []]
    for _ in range(runs + 1):
        for job, times in zip((ours, theirs), taken, strict=True):
            start = clocks()
            job()
            times.append([end - began for end, began in zip(clocks(), start, strict=True)])
    (wall, cpu), (their_wall, their_cpu) = (map(statistics.median, zip(*t[1:], strict=True)) for t in taken)
    report(name, wall / their_wall, f"x {unit}", at_most=at_most)
    report(f"  in CPU time, {cpu * 1000:.0f} ms", cpu / their_cpu, f"x {unit}")


def look(root):
    return scan(current_home(), os.environ, str(root))


def many_files(root, folders):
    build(root, folders)
    time.sleep(2)  # A newer index is not yet remembered.
    count, status = f"{folders * FILES_EACH:,} files", command(["git", "status"], cwd=root)
    clean = look(root).fingerprint().manifest
    compare(f"{count}, clean", lambda: look(root).fingerprint(), status, "git status", 3)
    for number in range(10):
        (root / f"package0/module{number}/file0.py").write_text("value = None\n")
        (root / f"new{number}.py").write_text("value = None\n")
    compare(f"{count}, 20 changed", lambda: look(root).fingerprint(), status, "git status", 3)
    compare(f"{count}, naming those 20", lambda: look(root).changed_since(clean), status, "git status")
    index = root / ".git/index"
    compare(
        f"{count}, with a new index", lambda: (index.touch(), look(root).fingerprint()), status, "git status"
    )
    shutil.rmtree(root)


def goal_in(root):
    build(root, 1)
    command([BRAIN, "goal", "create", "Work", "--check", "true", "--start"], cwd=root)()
    command([BRAIN, "verify", "run"], cwd=root)()
    return command([BRAIN, "goal", "converge"], cwd=root)


def untracked(folder):
    root = folder / "burdened"
    plain, converge = goal_in(folder / "plain"), goal_in(root)
    verify = command([BRAIN, "verify", "run"], cwd=root)
    large = root / "large.bin"
    large.touch()
    os.truncate(large, 1 << 30)
    peak = peak_megabytes([BRAIN, "verify", "run"], cwd=root)
    report("memory of verify run, beside a new 1 GiB file", peak, "MB", at_most=200)
    compare("converge, beside that file", converge, plain, "without", 2, runs=3)
    if shutil.which("sha256sum"):
        reference = command(["sha256sum", large])
        compare("hashing it", lambda: (large.touch(), look(root)), reference, "sha256sum", 1.5, runs=1)
    large.unlink()
    for number in range(400):
        (package := root / f"node_modules/package{number}").mkdir(parents=True)
        for file in range(FILES_EACH):
            (package / f"file{file}.js").write_text(f"module.exports = [{number}, {file}]\n")
    time.sleep(0.1)
    verify()
    report("manifest, 20,000 files in node_modules", len(look(root).fingerprint().manifest), "bytes", 2000)
    compare("converge, beside those", converge, plain, "without", runs=3)


def main():
    with scratch() as folder:
        current_home().folder()
        for folders in (FOLDERS // 10, FOLDERS):
            many_files(folder / "repository", folders)
        untracked(folder)


if __name__ == "__main__":
    main()
