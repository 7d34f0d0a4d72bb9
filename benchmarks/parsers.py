"""How each parser's time grows with hostile input: 1 is linear, and 8 is quadratic."""

import json
import time
from contextlib import suppress

from benchmarks.measure import MISSED, report
from central_brain.conversation.rules import messages
from central_brain.core import documents, masking, words
from central_brain.core.errors import BrainError
from central_brain.exchange import frontmatter
from central_brain.goals.rules import claims
from central_brain.history import queries
from central_brain.history.rules import privacy, tombstones
from central_brain.history.transcripts import reading
from central_brain.learning.rules import signals, statements
from central_brain.ledger.rules import mentions, ties
from central_brain.ledger.rules.statements import Statement
from central_brain.memory.rules import links
from central_brain.proof.guards import selection, trees
from central_brain.proof.rules.guards import files
from central_brain.proof.rules.printed.output import Printed
from central_brain.surfaces.caller import current_home
from central_brain.surfaces.hook.payloads import Event
from central_brain.workspace.command import output as check_output

SMALL, FACTOR = 4_000, 8
AGENTS = ("claude-code", "codex", "cursor", "pi")
GUARDED = {
    **dict.fromkeys(("test_a.py", "a.test.ts", "a_test.go", "tests/a.rs", "ATest.java"), "test"),
    **dict.fromkeys(("a.test.jsx", "a_spec.rb", "ATest.php", "ATests.cs", "ATest.kt"), "test"),
    **dict.fromkeys(("pom.xml", "build.gradle", "phpunit.xml", "a.csproj", ".rspec", "a.sln"), "config"),
    **dict.fromkeys(("Makefile", "package.json", "pyproject.toml", "tox.ini", "jest.config.js"), "config"),
    "check.sh": "script",
    **dict.fromkeys(("app.py", "lib.rs"), "code"),
}
# Each is repeated to fill the input.
UNITS = (
    *" \n\ta1.-?`\"'([{<\\/#:=$完",
    *("a ", "a\n", "a.", "a: ", " \n", "- ", "[[a]] ", "[[a]]\n", "/*", "${", "a(", "a=", "<a>", "\x1b["),
    *(
        "password=",
        "token=a1 ",
        "://a:",
        "eyJ",
        "sk-",
        "-----BEGIN PRIVATE KEY-----",
        "<private>",
        "<private ",
    ),
    *("<system-reminder>", "remember ", "no, ", "is now ", "a.py ", "1 passed ", "it('a', () => {", "```\n"),
    *(">>> a\n", "/// ```\n", "-k [", '."a"'),
)
# What comes before and after the repeats.
FRAMES = (("", ""), ("a", "!x"))


def contract(text):
    with suppress(BrainError):
        documents.parse(text, "goal.yaml")


def header(text):
    with suppress(frontmatter.Malformed):
        frontmatter.parse(f"---\nkey: {text}\n---\n".encode())


def transcripts(text):
    said = {"role": "user", "content": text}
    rows = (
        {"type": "user", "message": said},
        {"type": "event_msg", "payload": {"type": "user_message", "message": text}},
        {"role": "user", "message": said},
        {"type": "message", "message": said},
    )
    for agent, row in zip(AGENTS, rows, strict=True):
        reading.parse(agent, "a.jsonl", 1, json.dumps(row).encode(), {})


def runner_output(text):
    output, tally = check_output.Output(), Printed("pytest")
    for data in (text.encode(), b""):
        tally.feed(output.add(data))
    return output.kept(), output.tail(), tally.finish()


def lessons(text):
    def said(role, origin, words, *command):
        return reading.Message(1, role, origin, False, words, None, "id", *command)

    conversation = [
        said("tool", "machine", text, f"make {text}", 1),
        said("assistant", "agent", text),
        said("user", "person", f"{text}\nremember that {text}"),
        said("tool", "machine", "", f"make {text}", 0),
    ]
    return signals.find({"a": conversation})


def redaction(text):
    line = json.dumps({"type": "summary", "text": text}).encode()
    return tombstones.is_repeat(line, tombstones.phrases(line)), tombstones.tombstone(line)


def search_text(text):
    words.terms(text)
    with suppress(BrainError):
        queries.expression(text)


def guard(path):
    around = files.Surroundings(["test"], lambda _: True, lambda _: True, GUARDED[path] == "code")

    def compare(text):
        files._outline.cache_clear()  # A repeat would be given the last parse.
        # The end is where an edit leaves well-formed text well-formed.
        edited = (f"x\n{text}\ny", f"{text}\n")
        return [files.compare(path, GUARDED[path], text, new, around) for new in edited]

    return compare


def check_plan(text):
    return selection.plan(Uniform(text), "make test; npm test; sh run.sh", None, [])


class Uniform(trees.Folder):
    """A folder in which every file has the same text."""

    def __init__(self, text):
        super().__init__({}, "/nowhere")
        self.content = text.encode()

    def data(self, path):
        return self.content


PARSERS = {
    "contracts": contract,
    "frontmatter": header,
    "hook payloads": lambda text: Event(json.dumps({"prompt": text}).encode(), current_home()).text("prompt"),
    "transcripts": transcripts,
    "search text": search_text,
    "runner output": runner_output,
    "masking": masking.mask,
    "privacy": privacy.clean_lines,
    "claims": claims.compound_because,
    "links": links.targets,
    "messages": messages.kind,
    "statements": statements.claims,
    "ties": lambda text: (list(mentions.of_lesson(text)), ties.readings(text), Statement(text).keys),
    "signals": lessons,
    "tombstones": redaction,
    "commands and settings": check_plan,
    **{f"guard of {path}": guard(path) for path in GUARDED},
}


def seconds(parser, text, runs=1):
    times = []
    for _ in range(runs):
        start = time.process_time()
        parser(text)
        times.append(time.process_time() - start)
    return min(times)


def filled(unit, frame, size):
    return frame[0] + unit * (size // len(unit)) + frame[1]


def growth(parser):
    """The growth of time for each character, on the three inputs that cost most at the larger size."""
    shapes = [(unit, frame) for unit in UNITS for frame in FRAMES]
    shapes.sort(key=lambda shape: seconds(parser, filled(*shape, SMALL * FACTOR)))
    return max(
        seconds(parser, filled(*shape, SMALL * FACTOR), 3)
        / seconds(parser, filled(*shape, SMALL), 3)
        / FACTOR
        for shape in shapes[-3:]
    )


def numbered(part, before="", after=""):
    """A text of about the size asked for, in which `#` counts up and `%` is one ahead."""

    def text(size):
        parts = (part.replace("#", f"{n:05}").replace("%", f"{n + 1:05}") for n in range(size // len(part)))
        return before + "".join(parts) + after

    return text


# Well-formed input, which gets further into a parser than a repeated unit does.
STRUCTURED = {
    "contract of many keys": ("contracts", numbered("key#: [a]\n")),
    "frontmatter of many keys": ("frontmatter", numbered("\nkey#: a")),
    "search of many words": ("search text", numbered("word# ")),
    "transcript of many reminders": ("transcripts", numbered("<system-reminder>#</system-reminder>a")),
    "output of many runs": ("runner output", numbered("=== test session starts ===\n# passed in 1s\n")),
    "many secrets": ("masking", numbered("password=aB3dE6g#\n")),
    "chain of make rules": ("guard of Makefile", numbered("t#: t%\n", "test: t00000\n")),
    "chain of npm scripts": (
        "guard of package.json",
        numbered(',"t#": "npm run t%"', '{"scripts": {"test": "npm run t00000"', "}}"),
    ),
    "one long dotted key": ("guard of pyproject.toml", numbered("a#.", after="a = 1")),
    "keys under a long header": (
        "guard of pyproject.toml",
        lambda size: numbered('"#" . ', "[", "a]\n")(size // 2) + numbered("a# = 1\n")(size // 2),
    ),
    "chain of Python helpers": (
        "guard of test_a.py",
        numbered("def f#():\n    f%()\ndef test_#():\n    f#()\n"),
    ),
    "tests of one title": ("guard of a.test.ts", numbered("it('a', () => { f(#) })\n")),
    "named JavaScript tables": (
        "guard of a.test.ts",
        numbered("const t# = [#]\nfor (const n of t#) it('a', () => f(n))\n"),
    ),
    "methods of a Java class": (
        "guard of ATest.java",
        numbered("@Test void t#() { f(#); }\n", "class A {", "}"),
    ),
    "Ruby examples": ("guard of a_spec.rb", numbered("it('#') { expect(f).to eq # }\n")),
    "Go tables": (
        "guard of a_test.go",
        numbered("func Test#() {\ntests := []row{#}\nfor range tests {}\n}\n"),
    ),
    "rows of a Go table": (
        "guard of a_test.go",
        numbered("{#},\n", "func TestA() {\nfor _, c := range []struct{ n int }{\n", "} {}\n}\n"),
    ),
}


def main():
    for name, (parser, text) in STRUCTURED.items():
        small, large = (seconds(PARSERS[parser], text(SMALL * n), 3) for n in (1, FACTOR))
        report(f"{name}: {FACTOR} times the input", large / small / FACTOR, "x linear", at_most=2.5)
    for name, parser in PARSERS.items():
        report(f"{name}: {FACTOR} times the input", growth(parser), "x linear", at_most=2.5)
    return f"Worse than linear: {', '.join(MISSED)}" if MISSED else 0


if __name__ == "__main__":
    raise SystemExit(main())
