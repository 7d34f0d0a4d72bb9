"""What PHPUnit prints."""

from central_brain.proof.rules.printed.reader import Found, Reader, labelled, line


class Phpunit(Reader):
    starts = r"OK |Tests: |No tests |PHPUnit "
    _is_old = False
    _empty_classes = 0

    @line(r'No tests found in class ".*"\.')
    def _empty_class(self, _: Found) -> None:
        """Up to version 9, this warning is counted as a test."""
        self._empty_classes += self._is_old

    @line(r"PHPUnit \d\.\d+\.\d+ .*")
    def _old_version(self, _: Found) -> None:
        self._is_old = True

    @line(r"OK \((\d{1,9}) tests?, \d+ assertions?\)")
    def _passed(self, found: Found) -> None:
        self.stream.count(int(found[1]))

    @line(r"Tests: (\d{1,9}), Assertions: \d+.*\.")
    def _total(self, found: Found) -> None:
        skipped = labelled(found[0], "Skipped", "Incomplete")
        ran = int(found[1]) - skipped - self._empty_classes
        self.stream.count(ran, labelled(found[0], "Failures", "Errors"), skipped)
        self._empty_classes = 0

    @line(r"No tests executed!")
    def _nothing_found(self, _: Found) -> None:
        self.stream.count(0)
