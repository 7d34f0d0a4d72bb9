"""What build tools print around tests: that they did not compile, came from a cache, or were left out."""

import re

from central_brain.proof.rules.printed.reader import Found, Reader, Stream, line

_TOOL = r"(?:\S*/)?(?:mvn[wd]?|gradlew?|dotnet)"
# A call that leaves a report of any test that it runs. With Gradle and dotnet, the output may be needed too.
_CALL = (
    r"(?:\w+=\S* +)*(?:\S*/)?(?:mvn[wd]?(?: [^\s;&|]+)*? (?:test|verify|package|install)(?: [^;&|\n]*)?"
    r"|(?:gradlew?(?: [^\s;&|]+)*? (?:\S*:)?(?:test\w*|check|build)|dotnet test)(?: [^;&|>\n]*)?)"
)
_CLOSING = re.compile(r"(?:\n(?:(?:\[[A-Z]+\]|\d+ actionable|Con(?:sider|figuration) |make\b).*)?)*+")


class Builds(Reader):
    starts = (
        r"\[ERROR\] /|/\S|e: |\[INFO\] (?:---|BUILD)|BUILD |> |:\w|cache hit|(?:\./)?(?:mvn|gradle|dotnet)"
    )
    _has_test_step = False

    def __init__(self, stream: Stream) -> None:
        super().__init__(stream)
        command = stream.heard.command
        stream.heard.ends_with_build |= re.fullmatch(rf"(?:cd \S+ *&& *)?{_CALL}", command) is not None

    @line(
        r"\[ERROR\] (/.*?\.(?:java|kt|scala|groovy)): ?[\[(]\d+, ?\d+[\])] (.*)",
        r"(/.*?\.java):\d+: error: (.*)",
        r"e: (?:file://)?(/.*?\.kt):(?:\d+:\d+| \(\d+, \d+\):) (.*)",
        r"(/.*?\.(?:cs|fs|vb))\([\d,]+\): error (.*?)(?: \[/.*\])?",
    )
    def _compiler_error(self, found: Found) -> None:
        heard = self.stream.heard
        if found[1].startswith(f"{heard.root}/"):
            heard.uncompiled.add(found[1].removeprefix(f"{heard.root}/"), "", "unbuilt", found[2])

    @line(r"cache hit\b.*, (?:replaying|suppressing) logs \w+", r"> nx run \S+:test\S* +\[.*cache.*\]")
    def _replayed(self, _: Found) -> None:
        self.stream.is_replayed = True

    @line(r"\[INFO\] --- (?:maven-)?surefire\b.*", r"(?:> Task )?(?::[\w.-]+)*:test(?: [A-Z-]+)?")
    def _test_step(self, _: Found) -> None:
        self._has_test_step = True

    @line(r"\[INFO\] BUILD SUCCESS|BUILD SUCCESSFUL(?: in .*)?")
    def _built(self, _: Found) -> None:
        if self._has_test_step:
            self._note_if_last()

    @line(rf"(?:> )?{_CALL}")
    def _echoed(self, _: Found) -> None:
        """make and npm show the command, which may be all that a quiet build prints."""
        self._note_if_last()

    def _note_if_last(self) -> None:
        """A build may only prepare for tests that Brain does not know."""
        heard = self.stream.heard
        is_followed = re.search(rf"(?<!\S){_TOOL} .*(?:&&|;|\n)", heard.command)
        heard.ends_with_build |= not is_followed and _CLOSING.fullmatch(self.stream.after) is not None
