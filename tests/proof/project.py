"""A folder with a guard baseline, and no ledger."""

import json
import os
import subprocess

from central_brain.proof import guards


class Project:
    def __init__(self, root):
        self.root, self.texts, self.baseline = root, {}, None

    def edit(self, path, old, new):
        file = self.root / path
        if new is None:
            return file.unlink()
        file.parent.mkdir(parents=True, exist_ok=True)
        text = file.read_text() if file.exists() else ""
        assert old in text
        return file.write_text(text.replace(old, new) if old else text + new)

    def git(self, *arguments):
        subprocess.run(["git", "-C", self.root, *arguments], check=True, capture_output=True)

    def commit(self):
        self.git("add", "-A")
        self.git("commit", "-m", "Work")

    def record(self, check="make test", guard=()):
        baseline, texts = guards.record(os.environ, str(self.root), check, None, guard, self.baseline)
        self.baseline = json.loads(json.dumps(baseline))
        self.texts |= texts

    def changes(self):
        return guards.inspect(os.environ, str(self.root), self.baseline, self.texts.get)[0]

    def found(self):
        return [(change.test or change.path, change.what) for change in self.changes()]

    def changed_since(self, commit):
        """As `brain check --base` finds them."""
        baseline, texts = guards.baseline_at(os.environ, str(self.root), commit, "pytest", None, ())
        return guards.inspect(os.environ, str(self.root), baseline, texts.get)[0]
