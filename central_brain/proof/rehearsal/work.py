"""How today's files differ from before: which are tests, and which are the product."""

import hashlib
from functools import cache, cached_property

from central_brain.core import globs
from central_brain.core.call import Call
from central_brain.proof import before, guards, suspects
from central_brain.proof.guards.trees import Folder
from central_brain.proof.rehearsal import inline_tests
from central_brain.proof.rehearsal.subject import Subject
from central_brain.proof.rules.rehearsed import Work
from central_brain.proof.rules.suspects.sources import is_program

_FILES_LISTED = 200


class Changed:
    """Raises `before.Unavailable` if the state from before is gone."""

    def __init__(self, call: Call, subject: Subject, kept: before.Before) -> None:
        self._subject = subject
        self.old = before.old_files(call, subject.root, kept)
        self._folder = Folder(call.env, subject.root)
        self.today, self.earlier = cache(self._today), cache(self.old.read)
        self.paths = [path for path in self.old.changed if not self._is_output(path)]
        baseline = subject.baseline or guards.Baseline(plans=[], files={})
        tests = guards.test_files(call.env, subject.root, baseline, self.paths) if self.paths else set()
        self.mixed = [path for path in self.paths if self._holds_code_and_tests(path)]
        self.tests = sorted(tests.difference(self.mixed))
        self.product = sorted(set(self.paths).difference(self.tests))

    @property
    def files(self) -> set[str]:
        """All of today's, changed or not."""
        return self._folder.files

    def _today(self, path: str) -> bytes | None:
        return self.old.stand_in_today(path) or self._folder.data(path)

    def _is_output(self, path: str) -> bool:
        results = self._subject.results
        return path in self._subject.outputs or bool(results and globs.matches(path, [results]))

    def _holds_code_and_tests(self, path: str) -> bool:
        return any(inline_tests.holds_any(path, data) for data in (self.earlier(path), self.today(path)))

    def _versions(self, path: str) -> tuple[bytes | None, bytes | None]:
        """The product's file before and today, without the tests that it holds."""
        old, new = self.earlier(path), self.today(path)
        if path not in self.mixed:
            return old, new
        return old and (inline_tests.combine(path, old, b"") or old), new and (
            inline_tests.combine(path, new, b"") or new
        )

    @cached_property
    def product_changed(self) -> bool:
        return any(suspects.differs_in_code(path, *self._versions(path)) for path in self.product)

    @property
    def code_changed(self) -> bool:
        """As `product_changed`, but only programs count."""
        programs = (
            path for path in self.product if is_program(path, self.today(path) or self.earlier(path) or b"")
        )
        return any(suspects.differs_in_code(path, *self._versions(path)) for path in programs)

    @cached_property
    def tests_digest(self) -> str:
        total = hashlib.sha256()
        for path in sorted([*self.tests, *self.mixed]):
            data = self.today(path)
            if path in self.mixed:
                data = inline_tests.combine(path, b"", data or b"") or data
            total.update(ascii((path, data is not None and hashlib.sha256(data).hexdigest())).encode())
        return total.hexdigest()[:32]

    @property
    def only_tests(self) -> bool:
        """The product's code is byte for byte as before."""
        return all(path in self.mixed and len(set(self._versions(path))) == 1 for path in self.product)

    def work(self) -> Work:
        guarded = self._subject.baseline["files"] if self._subject.baseline else {}
        tests = {*self.tests, *(path for path, entry in guarded.items() if entry["role"] == "test")}
        product = {path: (self.earlier(path), self.today(path)) for path in self.product}
        texts = {path: data for path in sorted(tests) if product and (data := self.today(path)) is not None}
        return {
            "before_commit": self.old.commit,
            "commit": self.old.head,
            "branch": self.old.branch,
            "changed_files": self.paths[:_FILES_LISTED],
            "changed_count": len(self.paths),
            "product_changed": self.code_changed,
            "suspects": suspects.find(product, texts) if product else [],
        }


def unknown(kept: before.Before | None) -> Work:
    return {
        "before_commit": kept["commit"] if kept else None,
        "commit": None,
        "branch": None,
        "changed_files": None,
        "changed_count": 0,
        "product_changed": False,
        "suspects": [],
    }
