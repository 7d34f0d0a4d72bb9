"""Which of a project's top-level names an edit can reach, going by the words that each definition uses.

Names are not told apart by module, and a word in a string counts, so it errs towards reaching too much.
"""

import ast
import copy
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from central_brain.proof.rules.languages.python import effects, names, outline
from central_brain.proof.rules.languages.python.effects import Function

_FINDS_CODE = ("import_module", "__import__", "entry_points", "pkgutil", "globals", "eval", "exec", "runpy")
_FINDS_CODE_IN_A_TEST = (
    *(
        "subprocess",
        "create_subprocess_exec",
        "create_subprocess_shell",
        "system",
        "popen",
        "pexpect",
        "executable",
        "pytester",
        "testdir",
        "doctest",
    ),
    *("getattr", "getmembers", "getsource", "dir", "vars", "__all__", "glob", "rglob", "walk"),
)
_ANYTHING = "*"
_LEAVES_NO_TRACE = (
    r"(?:\w+\.)*(?:cache|lru_cache|cached_property|contextmanager|dataclass|overload|final|total_ordering|wraps"
    r"|deprecated|composite|fixture|mark\.\w+|patch(?:\.\w+)?|skip\w*|given|settings|example|freeze_time)"
)
_RUNS_UNASKED = r"(?i)pytest_?\w+|set_?up\w*|tear_?down\w*|__getattr__"


class _Statement(NamedTuple):
    path: str
    binds: frozenset[str]
    acts: bool
    """It runs, or is called, without being named."""


class Reached(NamedTuple):
    names: set[str]
    files: set[str]
    """Test files of which every test is reached."""
    on_import: bool
    """The old code may not even import."""


def reached(
    edits: Mapping[str, tuple[str, str]],
    words: Collection[str],
    texts: Mapping[str, str],
    tests: Collection[str],
) -> Reached | None:
    """None if any test may be reached.

    `edits` has the old and new text of each edited module, and `words` name the other edited files. `texts`
    has every Python file as it is now, of which `tests` hold tests.
    """
    waiting, on_import = list(words), False
    for path, texts_of_edit in edits.items():
        before, after = map(outline.syntax, texts_of_edit)
        if before is None or after is None or (edited := _edited(path, before, after)) is None:
            return None
        waiting += edited
        if _on_import(before) != _on_import(after):
            waiting.append(path.removesuffix(".py").rpartition("/")[2])
            on_import = True
    if (users := _users(_imported(texts, [*tests, *edits]), tests)) is None:
        return None
    found = Reached(set(), set(), on_import)
    own = {name for each in users.values() for one in each if one.path not in tests for name in one.binds}
    unnamed = {name for name in own if all(name in statement.binds for statement in users.get(name, ()))}
    if not _follow(waiting, users, tests, found) or not unnamed.isdisjoint(found.names):
        return None  # What nothing names may be found by a framework, as Django finds a view.
    return found if _follow([_ANYTHING], users, tests, found) else None


def _follow(
    waiting: list[str], users: dict[str, list[_Statement]], tests: Collection[str], found: Reached
) -> bool:
    """Adds all that these names reach. False if that is something which acts on every test."""
    while waiting:
        found.names.add(name := waiting.pop())
        for statement in users.pop(name, ()):
            if statement.acts and statement.path not in tests:
                return False
            found.files.update([statement.path] if statement.acts else ())
            waiting += statement.binds - found.names
    return True


def _imported(texts: Mapping[str, str], starts: list[str]) -> dict[str, str]:
    """These files, the tests' helpers, and every package that they import. A script is left out."""
    by_part: defaultdict[str, list[str]] = defaultdict(list)
    for path in texts:
        for part in path.removesuffix(".py").split("/"):
            by_part[part].append(path)
    waiting = [*starts, *filter(names.serves_tests, texts)]
    found: dict[str, str] = {}
    while waiting:
        if (path := waiting.pop()) not in found:
            found[path] = texts.get(path, "")
            for part in re.findall(r"(?m)^[^\S\n]*(?:from|import) \.*(\w+)", found[path]):
                waiting += by_part.pop(part, ())
    return found


def _users(texts: Mapping[str, str], tests: Collection[str]) -> dict[str, list[_Statement]] | None:
    """The statements that each word reaches. None if a file does not parse."""
    users: defaultdict[str, list[_Statement]] = defaultdict(list)
    gathering = (
        text for text in texts.values() if re.search("__(?:init_subclass|subclasses)__|metaclass=", text)
    )
    registries = {name for text in gathering for name in re.findall(r"(?m)^class (\w+)", text)}
    for path, text in texts.items():
        if (tree := outline.parse(text)) is None:
            return None
        finders = (
            *_FINDS_CODE,
            *(_FINDS_CODE_IN_A_TEST if path in tests or names.serves_tests(path) else ()),
        )
        imports = (
            node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom) and node.module in finders
        )
        finders += tuple(each.asname or each.name for node in imports for each in node.names)
        for node in tree.body:
            statement, used = _read(path, node)
            # A class may be found through a base of the project's own, as plugins are.
            bases = {word for base in getattr(node, "bases", ()) for word in _words(base)}
            statement = statement._replace(binds=statement.binds | (bases & registries))
            for word in used | ({_ANYTHING} if statement.binds and not used.isdisjoint(finders) else set()):
                users[word].append(statement)
    return users


def _edited(path: str, before: ast.Module, after: ast.Module) -> set[str] | None:
    """The names that the edit binds differently. None if it changes a statement that acts."""
    old, new = ({ast.dump(node): node for node in tree.body} for tree in (before, after))
    found: set[str] = set()
    exported: set[str] = set()
    for node in (node for code, node in (old | new).items() if (code in old) != (code in new)):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            found.add("__doc__")
        elif "__all__" in (binds := set(effects.bound(node))):
            exported ^= set(_words(node))
        elif isinstance(node, ast.Import) and any("." in each.name for each in node.names):
            return None  # It may be imported for its effect.
        elif "*" in binds or _read(path, node)[0].acts:
            return None
        else:
            found |= binds.union(effects.mutated(node))
    return found | exported


def _on_import(tree: ast.Module | ast.ClassDef) -> list[object]:
    found: list[object] = []
    for node in tree.body:
        if isinstance(node, Function | ast.ClassDef):
            (head := copy.copy(node)).body = []
            found += [ast.dump(head), _on_import(node) if isinstance(node, ast.ClassDef) else None]
        elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
            found.append(ast.dump(node))
    return found


def _read(path: str, node: ast.stmt) -> tuple[_Statement, set[str]]:
    """The statement, and the words that reach it."""
    binds = {*effects.bound(node), *effects.mutated(node)}
    if "__all__" in binds or (isinstance(node, ast.If) and "'__main__'" in ast.unparse(node.test)):
        return _Statement(path, frozenset(), False), set()
    if isinstance(node, ast.Import | ast.ImportFrom):
        renamed = [alias for alias in node.names if alias.asname]
        given = frozenset(alias.asname or "" for alias in renamed)
        return _Statement(path, given, False), {alias.name for alias in renamed}
    used = set(_words(node))
    if isinstance(node, Function | ast.ClassDef):
        marks = [ast.unparse(getattr(each, "func", each)) for each in node.decorator_list]
        options = " ".join(map(ast.unparse, node.decorator_list))
        is_registered = not all(re.fullmatch(_LEAVES_NO_TRACE, mark) for mark in marks)
        is_implicit = re.search(r"fixture\(.*\b(?:autouse|name)=", options) or re.fullmatch(
            _RUNS_UNASKED, node.name
        )
        return _Statement(path, frozenset(binds), is_registered or bool(is_implicit)), used | {node.name}
    calls = any(isinstance(part, ast.Expr) for part in effects.executed(node))
    return _Statement(path, frozenset(binds), calls or not binds or "pytestmark" in binds), used


def _words(node: ast.AST) -> Iterator[str]:
    for part in ast.walk(node):
        if isinstance(part, ast.Constant):
            yield from re.findall(r"\w+", part.value) if isinstance(part.value, str) else ()
        elif isinstance(part, ast.Name | ast.Attribute | ast.arg | ast.alias | ast.ImportFrom):
            name = next(
                getattr(part, key) for key in ("id", "attr", "arg", "name", "module") if hasattr(part, key)
            )
            yield from (name or "").split(".")
