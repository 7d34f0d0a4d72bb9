"""The claims in a statement that can be looked up. Whatever is in doubt is no claim."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

_URL = re.compile(r"\b[a-z][a-z+]{1,15}://\S+|\bwww\.\S+|\b[\w.-]{1,64}@\S+", re.I)
_CLAUSE = re.compile(
    r"(?<=[.!?;])\s+|\n|,? (?:but|whereas|while) |, (?:and|so) |(?=, not )"
    r"| (?=when \w+ing |and (?:needs?|wants?|will) )"
)
_UNSURE = re.compile(
    r"(?<![\w/.-])(?:no|not|never|neither|nor|without|cannot|missing|absent|lacks?|instead|rather|avoid"
    r"|if|unless|until|once|when|before|will|would|should|could|might|may|must|plans?|planned|proposed?|todo"
    r"|wants?|needs?|example|such as|e\.g|create|add|generates?|generated|writes|outputs?|produces?|creates"
    r"|upstream|\w+n['\u2019]t)(?![\w/-]|\.\w)|\?$",
    re.I,
)
_EXTENSION = (
    "py|pyi|js|jsx|mjs|cjs|ts|tsx|go|rs|rb|java|kt|swift|c|h|cc|cpp|hpp|cs|php|sh|sql|md|rst|txt|toml|yaml"
    "|yml|json|ini|cfg|lock|html|css|scss|vue|svelte|proto|tf|xml|csv|ex|exs|lua"
)
_TOKEN = re.compile(r"(?:\{[^\s{}]{0,200}\}|[^\s`'\"(),;\u201c\u201d])+")
_PATH = re.compile(rf"(?:\./)?((?:[\w.-]+/)*[\w.-]*\w\.(?:{_EXTENSION}))(?::\d+(?:[:-]\d+)?)?")
_HOST = re.compile(r"[\w-]+(?:\.[\w-]+)+/")
# Node.js, socket.io.js and response.json are as likely a library or an attribute as a file.
_AMBIGUOUS = re.compile(
    r"[^/]*\.(?:js|json|c|h|cpp|lock|sql|html|css|csv|xml|sh|rs)|(?:\w+\.js/)+\w+\.js"
    r"|ruamel\.yaml|(?:discord|web3)\.py"
)
_GONE = r"(?:deleted|removed)"
_GONE_BEFORE = re.compile(rf"\b{_GONE} (?:the )?(?:(?:old|unused) )?(?:file )?[`'\"]?$", re.I)
_GONE_AFTER = re.compile(
    rf"[`'\"]? (?:file )?(?:was|is|has been|got) (?:now )?{_GONE}\b(?! (?:from|by|on))", re.I
)
_WHOLE_FILE = re.compile(r"[`'\"]?(?: file)?(?:[.,;]?$|,| (?:and|because|in commit)\b)")
_COMMIT = re.compile(r"\bcommit(?:ted)?(?: (?:as|in|at|hash))?:? `?([0-9a-f]{7,40})\b(?!-)", re.I)
_DONE = "(?:finished|completed?|done|closed|achieved)"
_GOAL = re.compile(
    rf"\b(?i:finished|completed|closed|achieved) (?:goal )?(G\d{{1,9}})\b(?!['\u2019])"
    rf"|(?<!of )(?<!for )(?<!in )\b(G\d{{1,9}})(?: \([^)]{{0,200}}\))? (?:is|was|has been) (?:now )?{_DONE}\b"
)


class Claim(NamedTuple):
    kind: Literal["file", "deleted", "commit", "finished"]
    subject: str


def claims(text: str) -> list[Claim]:
    found: list[Claim] = []
    for clause in _CLAUSE.split(_URL.sub("URL", text)):
        if not _UNSURE.search(clause):
            found += _files(clause)
            found += (Claim("commit", name.lower()) for name in _COMMIT.findall(clause))
            found += (Claim("finished", before or after) for before, after in _GOAL.findall(clause))
    return list(dict.fromkeys(found))


def _files(clause: str) -> Iterator[Claim]:
    for token in _TOKEN.finditer(clause):
        word = token[0].rstrip(".:!")
        path = _PATH.fullmatch(word) if len(word) < 256 else None
        if not path or ".." in word or _HOST.match(word):
            continue
        before, after = clause[max(0, token.start() - 40) : token.start()], token.start() + len(word)
        if _GONE_AFTER.match(clause, after) or (
            _GONE_BEFORE.search(before) and _WHOLE_FILE.match(clause, after)
        ):
            yield Claim("deleted", path[1])
        elif not _AMBIGUOUS.fullmatch(word) or re.search(r"\bfile [`'\"]?$", before):
            yield Claim("file", path[1])
