"""What `cargo test` prints, which is all that it tells."""

import re

from central_brain.proof.rules.printed.reader import MOST_HELD, STATUSES, Found, Reader, Stream, before, line
from central_brain.proof.rules.results import Status


class Cargo(Reader):
    starts = r" ++(?:Running |Doc-)|test |---- |error"

    def __init__(self, stream: Stream) -> None:
        super().__init__(stream)
        self._binary = self._error = ""
        self._failures: set[str] = set()

    def finish(self) -> None:
        for name in sorted(self._failures):
            self._name(name, "failed")
        self._failures.clear()

    def _name(self, name: str, status: Status, message: str = "") -> None:
        self.stream.name("cargo", None, f"{self._binary}::{name}" if self._binary else name, status, message)

    @line(r" +Running .*?([\w-]+)-[0-9a-f]{16}\)?", r" +Doc-tests (\S+)")
    def _started(self, found: Found) -> None:
        self.finish()
        self._binary = found[1]

    @line(r"test result: (?:ok|FAILED)\. \d+ passed; .*")
    def _total(self, found: Found) -> None:
        self.finish()
        self.stream.count(before(found[0], "passed", "failed"), before(found[0], "failed"))

    @line(r"test (.*?) \.\.\. (ok|FAILED|ignored)(?:, (.*))?")
    def _test(self, found: Found) -> None:
        # A doctest is named by its line, which any edit above it moves.
        name = re.sub(r" \(line \d+\)| - (?:should panic|compile(?: fail)?)$", "", found[1])
        if found[2] == "FAILED" and len(self._failures) < MOST_HELD:
            self._failures.add(name)
        else:
            self._name(name, STATUSES[found[2]], found[3] or "")

    @line(r"---- (.*) stdout ----")
    def _failure(self, found: Found) -> None:
        name = re.sub(r" \(line \d+\)", "", found[1])
        said = re.split(r"\n(?:---- |note: |stack backtrace|failures:)", self.stream.after)[0]
        # With --show-output, tests that passed have such a section too.
        if name in self._failures or "panicked at " in said:
            self._failures.discard(name)
            self._name(name, "failed", said[max(said.find("panicked at "), 0) :])

    @line(r'error: could not compile `(.*?)`(?: \(test "(.*?)"\))?.*')
    def _unbuilt(self, found: Found) -> None:
        self.stream.name("cargo", None, found[2] or found[1], "unbuilt", self._error)
        self._error = ""

    @line(r"error(?:\[E\d+\])?: .*")
    def _compiler_error(self, found: Found) -> None:
        self._error = self._error or found[0]
