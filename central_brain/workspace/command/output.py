"""What is kept of a check's output: its size, its digest, its two ends and the first failure."""

import codecs
import hashlib
import re

from central_brain.core.masking import mask

_HEAD = 8_000
_END = 24_000
_TAIL = 2_000
# More is held than is kept, so that a secret which lies across a cut is masked whole.
_MARGIN = 20_000
_ESCAPE = re.compile(r"\x1b(?:\[[0-?]{0,64}[ -/]?[@-~]|\][^\x07\x1b\n]{0,512}(?:\x07|\x1b\\)|\([A-B])")
_UNFINISHED = re.compile(r"(?:\x1b(?:\[[0-?]{0,64}|\][^\x07\x1b\n]{0,512}\x1b?|\()?|\r)\Z")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_FAILURE = re.compile(
    r"\n(?:E   |not ok |--- FAIL|(?:FAIL|ERROR): |  ● (?!Console)| FAIL  |---- |✖ |panic: "
    r"|\[ERROR\] |Failures:\n|There w(?:as|ere) \d+ (?:fail|err)"
    r"|  (?:\d+ failing|1\) (?:Failure|Error):|✘ |Failed \S))"
)


class Output:
    def __init__(self) -> None:
        self.size = 0
        self.digest = hashlib.sha256()
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._held = ""
        self._length = 0
        self._head = ""
        self._end = ""
        self._failure = ""
        self._failure_at = 0

    def add(self, data: bytes) -> str:
        """Take the next bytes, or none at the end, and give them back as text without colour codes."""
        self.size += len(data)
        self.digest.update(data)
        text, self._held = self._held + self._decoder.decode(data, final=not data), ""
        if data and (unfinished := _UNFINISHED.search(text, max(len(text) - 600, 0))):
            text, self._held = text[: unfinished.start()], unfinished[0]
        if "\x1b" in text:
            text = _ESCAPE.sub("", text)
        if "\r" in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        self._keep(text)
        return text

    def _keep(self, text: str) -> None:
        recent = self._end + text
        if self._failure:
            self._failure += text[: max(self._failure_at + _MARGIN - len(self._failure), 0)]
        elif found := _FAILURE.search(recent, max(len(self._end) - 16, 0)):
            start = max(found.start() - _MARGIN, 0)
            self._failure = recent[start : found.start() + _MARGIN]
            self._failure_at = found.start() - start
        self._length += len(text)
        self._head += text[: _HEAD + _MARGIN - len(self._head)]
        self._end = recent[-(_HEAD + _END + _MARGIN) :]

    def last_line(self) -> str:
        return _safe(self._end[-_MARGIN:]).rstrip().rpartition("\n")[2].strip()[-120:]

    def kept(self) -> str:
        """The masked head and end."""
        head, end = _safe(self._head), _safe(self._end)
        if self._length > len(self._end) or len(end.encode()) > _HEAD + _END:
            head = head.encode()[:_HEAD].decode(errors="ignore")
            end = end.encode()[-_END:].decode(errors="ignore")
            end = f"{head}\n[... cut from {self.size:,} bytes ...]\n{end}"
        return end

    def tail(self) -> str:
        """The end, led by the first failure where later output has pushed that out of sight."""
        end = _safe(self._end).strip()[-_TAIL:]
        around = _safe(self._failure)
        found = _FAILURE.search(around)
        if not found or len(end) < _TAIL or around[found.start() : found.start() + 200].strip() in end:
            return end
        # Go and pytest print the cause just above the line that marks the failure.
        start = around.find("\n", max(found.start() - 400, 0))
        return f"{around[start : start + 1_400].strip()}\n[...]\n{end[-590:]}"


def _safe(text: str) -> str:
    return mask(_CONTROL.sub("\ufffd", text))[0]
