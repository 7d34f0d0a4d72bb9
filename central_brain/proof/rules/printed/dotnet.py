"""What `dotnet test` prints, on VSTest or on Microsoft.Testing.Platform."""

import re

from central_brain.proof.rules.printed.reader import STATUSES, Found, Reader, labelled, line


class Dotnet(Reader):
    starts = r" *+(?:Passed|Failed|Skipped|Tests succ)|Total tests|Test |No test "

    @line(r" *(?:Passed|Failed|Skipped)! +- Failed: +\d+, Passed: .*", r"Test summary: total: .*")
    def _summary(self, found: Found) -> None:
        self._count(found[0])

    @line(r"Total tests: \d+", r"Test run summary: .*")
    def _summary_below(self, _: Found) -> None:
        below = re.match(r"(?:\n(?: +.*)?(?=\n)){0,200}", self.stream.after)
        self._count("\n".join(re.findall(r"(?m)^ +\w+: \d+$", below[0] if below else "")))

    def _count(self, text: str) -> None:
        ran, failed = ("passed", "succeeded", "failed"), ("failed",)
        self.stream.count(*(labelled(text.lower(), *words) for words in (ran, failed, ("skipped",))))

    @line(r" *Tests succeeded: .*")
    def _uncounted(self, _: Found) -> None:
        """Through MSBuild, this may be all that Microsoft.Testing.Platform says."""
        self.stream.heard.ends_with_build = False

    @line(r"No test (?:matches the given testcase filter|is available in) .*")
    def _nothing_found(self, _: Found) -> None:
        self.stream.count(0)

    @line(r"  (Passed|Failed) (\S.*) \[(?:< )?\d[\w ]*s\]", r"  (Failed) ([\w.+]+\.\w+)")
    def _test(self, found: Found) -> None:
        message = re.match(r"(?s)\n  Error Message:\n(.*?)(?:\n  \S|$)", self.stream.after)
        self.stream.name("dotnet", None, found[2], STATUSES[found[1]], message[1] if message else "")
