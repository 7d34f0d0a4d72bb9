"""What RSpec and Minitest print."""

from central_brain.proof.rules.printed.reader import Found, Reader, before, line


class RspecAndMinitest(Reader):
    starts = r"\d++ [ert]"

    @line(r"(\d{1,9}) examples?, \d+ failures?(?:, \d+ pending)?(?:, \d+ errors? occurred outside .*)?")
    def _rspec(self, found: Found) -> None:
        self._count(found, before(found[0], "pending"))

    @line(r"(\d{1,9}) (?:runs|tests), \d+ assertions, \d+ failures, \d+ errors, \d+ skips")
    def _minitest(self, found: Found) -> None:
        self._count(found, before(found[0], "skips"))

    def _count(self, found: Found, skipped: int) -> None:
        failed = before(found[0], "failure", "failures", "error", "errors")
        self.stream.count(int(found[1]) - skipped, failed, skipped)
