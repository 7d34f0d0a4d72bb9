"""What conversations teach without a model. A missed lesson costs less than a wrong one."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, Protocol

from central_brain.core.text import one_line
from central_brain.memory.rules.similarity import near_pairs

Citation = tuple[str, int, int]

_INTERRUPTED = (124, 129, 130, 137, 141, 143)
_MOST_STEPS = 8
_FURTHEST = 80
_LOOKS = re.compile(
    r"(?:[ef]?grep|rg|ag|test|\[\[?|diff|cmp|ls|which|type|command -v|cat|head|tail|find|fd|stat|file|wc|pwd"
    r"|cd|echo|printf|sleep|true|false|ps|pgrep|lsof|env$|printenv|date|tree|nl|sort|uniq|cut|awk|jq|sed -n"
    r"|brain|git (?:status|diff|log|show|grep|blame|ls-files|rev-parse|check-ignore|cat-file))(?:\s|$)"
)
_WRITES = re.compile(r"(?<![\d&])>(?!&|\s*/dev/null)")
_QUOTED = re.compile(r"\"[^\"]*\"|'[^']*'")
_EDITS = ("Edit", "MultiEdit", "Write", "NotebookEdit", "StrReplace", "apply_patch", "edit", "write")
_EDITED = re.compile(r"(?:^(?:file_|notebook_)?path|\*\*\* (?:Add|Update|Delete) File): (.+)", re.M)
_ERROR = re.compile(
    r"error|exception|fail|fatal|panic|denied|refused|cannot|missing|not found|no such|no module", re.I
)
_WRAPPING = re.compile(
    r"(?:Error: )?Exit code|Process exited|Wall time|Chunk ID|Original token|Output:$|Traceback|[=_-]{3}"
)
_CAUSE = re.compile(
    r"\b(?:because|cause[ds]?|fix(?:ed)?|missing|needs?|needed|requires?|the problem|the issue)\b", re.I
)
_RETRY = re.compile(r"\b(?:again|retry|retrying|re-?run|flak[ey]|transient|let me|not sure)\b", re.I)
_NOTE = re.compile(r"(?:remember(?:\s+(?:that|this)\b)?(?:\s*[:,]\s*|\s+)|(brain miss:)\s*)(.+)", re.I)
_REMINISCING = re.compile(r"(?:when|how|what|where|why|who|whether|if|me|the time|last time)\b", re.I)
_CORRECTION = re.compile(
    r"(?:(?:no|nope|wrong|again|actually|i (?:said|told you))[,.:!]\s*)+(?:please )?(?=(?:we )?(?:use|run)\b)"
    r"|(?:(?:no|nope|wrong|again|actually|i (?:said|told you))[,.:!]?\s+)*(?:please )?"
    r"(?=(?:we )?(?:don['\u2019]t|do not|never|always|stop using)\b|use\b.*\b(?:not|instead of)\b)",
    re.I,
)
_PASSING = re.compile(
    r"\b(?:never ?mind|worry|bother|know|think|yet|for now|this time|(?:do|change|touch) (?:that|this|it))\b",
    re.I,
)
_NEGATIVE = re.compile(r"\b(?:don['\u2019]t|do not|never|stop)\b", re.I)
_FILLER = frozenset(("the", "a", "an", "please", "we", "here", "in", "this", "repo", "project", "always"))


class Message(Protocol):
    @property
    def line(self) -> int: ...
    @property
    def role(self) -> str: ...
    @property
    def origin(self) -> str: ...
    @property
    def subagent(self) -> bool: ...
    @property
    def text(self) -> str: ...
    @property
    def identity(self) -> str: ...
    @property
    def command(self) -> str | None: ...
    @property
    def exit_code(self) -> int | None: ...


class Signal(NamedTuple):
    kind: Literal["failure", "entry", "convention"]
    text: str
    fix: str | None
    cited: tuple[Citation, ...]
    """Conversation, first line and last line."""


def find(conversations: Mapping[str, Sequence[Message]]) -> list[Signal]:
    """The signals in one project's conversations, each once."""
    found: dict[tuple[str, str], Signal] = {}
    for name, messages in conversations.items():
        own = [message for message in messages if not message.subagent]
        for signal in (*_failures(name, own), *_notes(name, own)):
            key = (signal.kind, signal.text.casefold())
            first = found.get(key)
            found[key] = first._replace(cited=first.cited + signal.cited) if first else signal
    return [*found.values(), *_conventions(conversations)]


def _failures(name: str, messages: Sequence[Message]) -> Iterator[Signal]:
    failing: dict[str, int] = {}
    for at, message in enumerate(messages):
        if not message.command or message.exit_code is None or _only_looks(message.command):
            continue
        command = " ".join(message.command.split())
        if message.exit_code == 0:
            start = failing.pop(command, None)
            if start is None or at - start > _FURTHEST:
                continue
            failed = messages[start]
            symptom, fix = _symptom(failed.text), _fix(messages[start + 1 : at])
            if symptom and fix:
                text = f"`{one_line(command, 200)}` failed: {symptom}"
                yield Signal("failure", text, fix, ((name, failed.line, message.line),))
        elif message.exit_code > 0 and message.exit_code not in _INTERRUPTED:
            # The latest failure, since whatever was tried before it did not work.
            failing[command] = at


def _only_looks(command: str) -> bool:
    bare = _QUOTED.sub("''", command)
    parts = [part.strip() for part in re.split(r"&&|[;|\n]", bare)]
    return not _WRITES.search(bare) and all(_LOOKS.match(part) for part in parts if part)


def _symptom(output: str) -> str:
    lines = [line for line in map(str.strip, output.splitlines()) if line and not _WRAPPING.match(line)]
    errors = list(dict.fromkeys(line for line in lines if _ERROR.search(line)))
    return "\n".join(one_line(line, 200) for line in (errors or lines)[-3:])


def _fix(between: Sequence[Message]) -> str | None:
    steps = list(dict.fromkeys(step for message in between for step in _steps(message)))
    if len(steps) > _MOST_STEPS:
        return None
    causes = [
        one_line(sentence, 300)
        for message in between
        if message.role == "assistant" and message.origin == "agent"
        for sentence in re.split(r"(?<=[.!?])\s+|\n", message.text)
        if _CAUSE.search(sentence) and not _RETRY.search(sentence) and not sentence.endswith("?")
    ]
    return " ".join([*causes[-2:], *steps]) or None


def _steps(message: Message) -> list[str]:
    if message.command and message.exit_code == 0 and not _only_looks(message.command):
        return [f"Ran `{one_line(message.command, 200)}`."]
    if message.role == "tool" and message.text.partition("\n")[0] in _EDITS:
        return [f"Edited {one_line(path, 200)}." for path in _EDITED.findall(message.text)]
    return []


def _typed(message: Message) -> Iterator[str]:
    """A person's lines, apart from code that they pasted."""
    fenced = False
    for line in message.text.splitlines() if message.origin == "person" else ():
        if line.lstrip().startswith(("```", "~~~")):
            fenced = not fenced
        elif not fenced and not line.startswith(("    ", "\t")):
            yield line.strip()


def _notes(name: str, messages: Sequence[Message]) -> Iterator[Signal]:
    for message in messages:
        for line in _typed(message):
            found = _NOTE.fullmatch(line)
            if found and (found[1] or _is_statement(found[2], introduced=":" in line[: found.start(2)])):
                text = one_line(re.sub(r"(?i)^to\s+", "", found[2]), 2000)
                if len(text) > 1:
                    yield Signal("entry", text, None, ((name, message.line, message.line),))


def _is_statement(text: str, *, introduced: bool) -> bool:
    if re.search(r"\?(?:[^\w?]*+$|\s)", text) or text.endswith(":") or not text[0].isprintable():
        return False
    return introduced or (len(text.split()) >= 3 and text[0] != "=" and not _REMINISCING.match(text))


def _corrections(messages: Sequence[Message]) -> Iterator[tuple[str, Message]]:
    answered = False
    for message in messages:
        answered = answered or message.origin == "agent" or message.role == "tool"
        for line in _typed(message) if answered else ():
            found = _CORRECTION.match(line) if len(line) <= 300 and "?" not in line else None
            if found and len(line[found.end() :].split()) >= 3 and not _PASSING.search(line):
                yield line[found.end() :], message


def _conventions(conversations: Mapping[str, Sequence[Message]]) -> Iterator[Signal]:
    said: dict[str, tuple[str, Citation]] = {}
    for name, messages in conversations.items():
        for text, message in _corrections(messages):
            # A resumed conversation copies messages, and a copy was not said twice.
            said.setdefault(message.identity + text, (text, (name, message.line, message.line)))
    texts, cited = [text for text, _ in said.values()], [place for _, place in said.values()]
    first = list(range(len(texts)))
    for earlier, later, _ in near_pairs(texts):
        if _agree(texts[earlier], texts[later]):
            first[later] = first[earlier]
    groups: dict[int, list[Citation]] = {}
    for leader, place in zip(first, cited, strict=True):
        groups.setdefault(leader, []).append(place)
    for leader, places in groups.items():
        if len({name for name, _, _ in places}) > 1:
            yield Signal("convention", texts[leader], None, tuple(places))


def _agree(a: str, b: str) -> bool:
    """One's words are in the other, in order: "npm, not pnpm" is near "pnpm, not npm" but its opposite."""
    short, long = sorted((_meaningful(a), _meaningful(b)), key=len)
    rest = iter(long)
    return bool(_NEGATIVE.search(a)) == bool(_NEGATIVE.search(b)) and all(word in rest for word in short)


def _meaningful(text: str) -> list[str]:
    return [word for word in re.findall(r"\w+", _NEGATIVE.sub("", text).casefold()) if word not in _FILLER]
