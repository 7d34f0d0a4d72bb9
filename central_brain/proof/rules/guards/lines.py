"""Comparing tests by their lines, where no grammar reads the language or the file does not parse."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from central_brain.proof.rules.languages import known
from central_brain.proof.rules.languages.syntax import CLOSING

_COMMENTS = {
    "//": "c h cc cpp cxx hpp m mm kt kts scala groovy swift dart zig fs sol v d proto",
    "#": "sh bash zsh bats pl t ex exs r R jl cr nim ps1 feature robot tcl pyi yml yaml toml cfg ini mk",
    "--": "lua hs elm purs",
    "%": "erl",
    ";": "clj cljs cljc el lisp rkt scm",
    "'": "vb",
}
_COMMENT_OF = {suffix: mark for mark, suffixes in _COMMENTS.items() for suffix in suffixes.split()}
_NOT_CODE = ("yml", "yaml", "toml", "cfg", "ini", "mk", "pyi", "proto")
_STRING = r'"(?:\\.|[^"\\\n])*+"|\'(?:\\.|[^\'\\\n])*+\''
_BEGINS_A_TEST = (
    r"(?:@(?:\w*Test|test|pytest\.mark\.parametrize)\b|#?\[<?(?:Fact|Theory|Test\w*|test)\b|TEST\w*\("
    r"|(?:test|it|describe|testWidgets|test_that|Scenario(?: Outline)?|subtest)\b ?[(\"':]"
    r"|\((?:ert-)?deftest\b"
    r"|(?:(?:public|async|def|fun|func|function|void) )*[tT]est\w* ?\()"
)
_ENDS_A_TEST = r"[)\]}]|end\b|\{$"
_IMPORT = r"(?:import|using|use|alias|require|open|load|from|#include) "
_DISABLES = (
    r"(?i:\b(?:skip(?:_?(?:if|unless|test))?|focus|exit|xfail|autouse|ignored?|disabled|pending)\b)"
    r"|\.only\b|_SKIP\b|XCTSkip|DISABLED_"
)


def is_code(path: str) -> bool:
    """Whether it is named as a program in a language that no grammar here reads."""
    suffix = path.rpartition(".")[2]
    return suffix in _COMMENT_OF and suffix not in _NOT_CODE


def without_comments(path: str, text: str) -> list[str]:
    """The lines that hold code."""
    language = known.of(path)
    is_make = path.endswith(("Makefile", "Dockerfile"))
    mark = "#" if is_make else language.comment if language else _COMMENT_OF.get(path.rpartition(".")[2])
    if mark:
        comment = r"//(?!go:).*|/\*(?s:.*?)(?:\*/|\Z)" if mark == "//" else rf"(?<!\S){mark}(?!!).*"
        text = re.sub(f"{comment}|({_STRING})", lambda found: found[1] or "", text)
    return [line.rstrip() for line in text.splitlines() if line.strip()]


def words(lines: list[str]) -> list[str]:
    found = [word for line in lines for word in re.findall(rf"{_STRING}|\w+|\S", line)]
    return [word for word, after in zip_longest(found, found[1:]) if word != "," or after not in CLOSING]


def weakens(path: str, old: str, new: str) -> bool:
    """Layout, comments, new imports and new tests are free. In a known language, so is code at the end."""
    before, after = (without_comments(path, text) for text in (old, new))
    language = known.of(path)
    disables = f"{_DISABLES}|{language.disables}" if language else _DISABLES
    was, now = words(before), words(after)
    if now[: len(was)] == was and (was == now or (language and _is_harmless(now[len(was) :], disables))):
        return False
    spelled = f" {' '.join(was)} "

    def is_new(lines: list[str]) -> bool:
        """A test that takes an old one's name may replace it."""
        head = next((line for line in lines if not re.match(r"\s*(?:@\w+$|#?\[)", line)), lines[0])
        return f" {' '.join(words([head]))} " not in spelled and _is_harmless(words(lines), disables)

    return (
        words([line for part, is_free in _parts(after) if not (is_free and is_new(part)) for line in part])
        != was
    )


def _is_harmless(added: list[str], disables: str) -> bool:
    is_closed = all(added.count(opening) == added.count(closing) for opening, closing in ("()", "[]", "{}"))
    code = re.sub(r" ?([^\w ]) ?", r"\1", " ".join(word for word in added if word[0] not in "\"'"))
    return is_closed and not re.search(disables, code)


def _parts(lines: list[str]) -> Iterator[tuple[list[str], bool]]:
    """Each test or import, and each other line, with whether it is one of the first two."""
    at = 0
    while at < len(lines):
        first, end = lines[at].lstrip(), at + 1
        is_test = re.match(_BEGINS_A_TEST, first) is not None
        while is_test and end < len(lines):
            deeper = _indent(lines[end]) - _indent(lines[at])
            follows_mark = re.fullmatch(r"\s*(?:@[\w.]+(?:\(.*\))?|#?\[.*\])", lines[end - 1])
            if not (
                deeper > 0 or (deeper == 0 and (follows_mark or re.match(_ENDS_A_TEST, lines[end].lstrip())))
            ):
                break
            end += 1
        yield lines[at:end], is_test or re.match(_IMPORT, first) is not None
        at = end


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
