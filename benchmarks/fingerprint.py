"""A warm fingerprint of a 50,000-file repository, beside `git status`."""

import os
import time

from benchmarks.measure import command, medians, report, scratch
from central_brain.surfaces.caller import current_home
from central_brain.workspace.fingerprint import scan

FOLDERS, FILES_EACH = 1000, 50


def build(root):
    for number in range(FOLDERS):
        folder = root / f"package{number // 25}" / f"module{number}"
        folder.mkdir(parents=True)
        for file in range(FILES_EACH):
            (folder / f"file{file}.py").write_text(f"value = {file}\n" * 20)
    # Files as new as the index would make `git status` read them all, and flatter the ratio.
    time.sleep(1.1)
    for words in (["init"], ["add", "."], ["-c", "gc.auto=0", "commit", "-qm", "Start"]):
        command(["git", *words], cwd=root)()


def compare(name, root):
    status, ours = medians(
        command(["git", "status"], cwd=root),
        lambda: scan(current_home(), os.environ, str(root)).fingerprint(),
    )
    report(f"git status, {name}", status * 1000, "ms")
    report(f"fingerprint of 50,000 files, {name}", ours / status, "x git status", at_most=3)


def main():
    with scratch() as folder:
        root = folder / "repository"
        build(root)
        compare("clean", root)
        for number in range(10):
            (root / f"package0/module{number}/file0.py").write_text("value = None\n")
            (root / f"new{number}.py").write_text("value = None\n")
        compare("20 changed", root)
        report(
            "manifest, 20 changed",
            len(scan(current_home(), os.environ, str(root)).fingerprint().manifest),
            "bytes",
        )


if __name__ == "__main__":
    main()
