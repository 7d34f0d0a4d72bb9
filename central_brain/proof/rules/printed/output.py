"""Handing a run's colourless output to every runner's reader, in bounded memory."""

import re
from functools import reduce

from central_brain.proof.rules.printed import builds, cargo, dotnet, go, java, javascript, php, python, ruby
from central_brain.proof.rules.printed.reader import Heard, Reader, Stream
from central_brain.proof.rules.results import LONGEST_RAW_MESSAGE, Count

_READERS: tuple[type[Reader], ...] = (
    python.Pytest,
    python.Unittest,
    javascript.JestAndVitest,
    javascript.Node,
    javascript.MochaAndAva,
    go.Go,
    cargo.Cargo,
    java.Maven,
    java.Gradle,
    ruby.RspecAndMinitest,
    php.Phpunit,
    dotnet.Dotnet,
    builds.Builds,
)
# A log line may begin like any of these, so each is looked for only where the check names its tool.
_PREFIXES = {
    "turbo": r"[\w@/.-]++(?::[\w.-]++)++: ",
    "pnpm|bun": r"[\w@/.-]++ [\w:.-]+: ",
    "lerna|nx": r"[\w@/.-]++: ",
    "concurrently|conc|npm-run-all|run-[ps]|yarn": r"\[(?!INFO|WARN|ERROR|gw\d)[^\]\n]{1,80}\]:? ",
    "compose|foreman": r"(?:[\d:]{8} )?[\w.-]++ ++\| ",
}
_LONGEST_LINE = 2048
_MOST_STREAMS = 1000
_LINES = [
    [(pattern, read) for read in vars(reader).values() for pattern in getattr(read, "patterns", ())]
    for reader in _READERS
]
_START = re.compile("|".join(reader.starts for reader in _READERS))
_CANDIDATE = re.compile(rf"\n(?={_START.pattern})(.{{0,{_LONGEST_LINE}}})")


class Printed:
    def __init__(self, command: str, root: str = "/", folder: str = ".", scripts: str = "") -> None:
        """`folder` is where the check runs, from the root. `scripts` is the text of those that it starts."""
        self.heard = Heard(command, root, folder)
        text = f"{command}\n{scripts}"
        shapes = [shape for tools, shape in _PREFIXES.items() if re.search(rf"\b(?:{tools})\b", text)]
        self._prefix = re.compile("|".join(shapes)) if shapes else None
        self._scanners = {"": _Scanner(Stream(self.heard, ""))}
        self._rest = ""

    def feed(self, text: str) -> None:
        self._scanners[""].feed(text)
        if self._prefix:
            *lines, rest = (self._rest + text).split("\n")
            self._rest = rest[:_LONGEST_LINE]
            for line in lines:
                # One such tool may start another.
                if outer := self._prefix.match(line):
                    self._sort(line, outer.end())
                    if inner := self._prefix.match(line, outer.end()):
                        self._sort(line, inner.end())

    def _sort(self, line: str, start: int) -> None:
        """Tasks that run side by side mix their lines, so each prefix has readers of its own."""
        prefix = line[:start]
        if prefix not in self._scanners and len(self._scanners) < _MOST_STREAMS and _START.match(line, start):
            self._scanners[prefix] = _Scanner(Stream(self.heard, prefix))
        if scanner := self._scanners.get(prefix):
            scanner.feed(f"{line[start : start + _LONGEST_LINE]}\n")

    def finish(self) -> Count | None:
        """The total, or None if no known runner reported."""
        self.feed("\n")
        for scanner in self._scanners.values():
            scanner.finish()
        totals = [each.stream.total() for each in self._scanners.values() if each.stream.is_counted]
        return reduce(Count.plus, totals) if totals else None

    @property
    def is_replayed(self) -> bool:
        """Some tests did not run again, because a cache had their output."""
        streams = (scanner.stream for scanner in self._scanners.values())
        return any(each.is_replayed and (each.is_counted or ":test" in each.prefix) for each in streams)


class _Scanner:
    def __init__(self, stream: Stream) -> None:
        self.stream = stream
        self._readers = [reader(stream) for reader in _READERS]
        self._rest = "\n"

    def feed(self, text: str) -> None:
        # The end is held back, so that a line is read together with the message below it.
        self._rest += text
        if len(self._rest) > 4 * LONGEST_RAW_MESSAGE:
            self._read(len(self._rest) - _LONGEST_LINE - LONGEST_RAW_MESSAGE)

    def finish(self) -> None:
        self._read(len(self._rest))
        for reader in self._readers:
            reader.finish()

    def _read(self, end: int) -> None:
        text, self._rest = self._rest, self._rest[end:]
        for found in _CANDIDATE.finditer(text):
            if found.start() >= end:
                break
            self.stream.position, line = (text, found.end()), found[1].rstrip()
            for reader, lines in zip(self._readers, _LINES, strict=True):
                for pattern, read in lines:
                    if matched := pattern.fullmatch(line):
                        read(reader, matched)
                        break
        self.stream.position = ("", 0)
