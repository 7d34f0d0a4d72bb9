"""What Maven and Gradle print. Their names come from their XML."""

from central_brain.proof.rules.printed.reader import MOST_HELD, Found, Reader, before, labelled, line


class Maven(Reader):
    starts = r"(?:\[[A-Z]++\] )?Tests run"

    @line(r"(?:\[[A-Z]+\] )?Tests run: \d+, Failures: \d+, Errors: \d+, Skipped: \d+(?:, Flakes: \d+)?")
    def _module(self, found: Found) -> None:
        """The same line for one class goes on with its time."""
        skipped = labelled(found[0], "Skipped")
        self.stream.count(
            labelled(found[0], "run") - skipped, labelled(found[0], "Failures", "Errors"), skipped
        )


class Gradle(Reader):
    starts = r"\d++ test|> Task |:\w"

    @line(r"(\d{1,9}) tests? completed, \d+ failed(?:, \d+ skipped)?")
    def _failures(self, found: Found) -> None:
        skipped = before(found[0], "skipped")
        self.stream.count(int(found[1]) - skipped, before(found[0], "failed"), skipped)

    @line(r"(?:> Task )?(:\S+) (?:UP-TO-DATE|FROM-CACHE)")
    def _reused(self, found: Found) -> None:
        if len(tasks := self.stream.heard.reused_tasks) < MOST_HELD:
            tasks.add(found[1])
