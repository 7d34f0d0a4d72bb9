"""Choosing the files that define a check."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from typing import NotRequired, TypedDict

from central_brain.core import globs
from central_brain.core.masking import mask
from central_brain.proof.guards.trees import Folder
from central_brain.proof.rules.guards import doctests, paths, readers
from central_brain.proof.rules.guards.commands import Reach
from central_brain.proof.rules.guards.files import OUTLINED, Role
from central_brain.proof.rules.languages.python.names import serves_tests

_PYTEST_SETTINGS = ("pyproject.toml", "pytest.ini", "pytest.toml", "setup.cfg", "tox.ini")
_PYTHON_FILES = re.compile(r"^python_files\s*=(\s*\[[^\]]*|.*(?:\n[ \t].*)*)", re.M)
_IMPORTED = re.compile(r"^[ \t]*(?:from|import) ([\w.]+)(?: import (\([^)]*|.*))?", re.M)
_HOLDS_TESTS = re.compile(r"^[ \t]*(?:async )?def test|^class .*TestCase|^assert |^def load_tests", re.M)
_PLUGINS = re.compile(r"^pytest_plugins\s*=\s*([\[(][^\])]*|.*)", re.M)
_FILTERS = re.compile(
    r"(?:(?<![\w-])(?:-[kt]|--(?:ignore(?:-glob)?|deselect|exclude|grep|test-name-pattern|testNamePattern))\b"
    r"|norecursedirs|collect_ignore\w*|testPathIgnorePatterns|cargo test|[.:](?=Test))"
    r"[ =:\"']*(\[[^\]]*|.*(?:\n[ \t].*)*)"
)


class Plan(TypedDict):
    """What a check reaches. It is stored, so that a later edit to a script cannot narrow it."""

    guard: list[str]
    """The criterion's own `guard` patterns."""
    names: list[str]
    """The patterns of pytest's `python_files`."""
    doctests: NotRequired[list[str]]
    """Globs of the files whose doctests run."""
    filters: NotRequired[list[str]]
    """The words by which tests are chosen or left out."""
    named: list[str]
    """The test files and folders that the commands name."""
    everything: bool
    """Whether the check may run any test of the project."""
    scripts: list[str]
    targets: list[str]
    """The npm scripts and make goals that run."""
    folders: list[str]
    """Where the commands run."""
    languages: list[str]
    runners: NotRequired[list[str]]
    """The programs that may run tests. A plan of the first release has no such key, and keeps its rules."""
    data: NotRequired[list[str]]
    """The tests' data that the commands themselves read."""


def plan(
    tree: Folder, check: str | None, cwd: str | None, guard: list[str], earlier: Sequence[Plan] = ()
) -> Plan:
    """It follows the same rules as the `earlier` plans that it joins."""
    reach = Reach(tree.root, tree.text, tree.is_folder, paths.known_to(of_first_release(earlier)))
    if check:
        reach.add(check, cwd)
    folders = {folder for folder in reach.folders if not folder.startswith(("/", ".."))}
    settings = _texts(tree, folders, _PYTEST_SETTINGS)
    others = _texts(tree, folders, ("conftest.py", "tests/conftest.py", "package.json", "jest.config.js"))
    by_pytest = doctests.patterns(reach.commands, settings, sorted(reach.named), sorted(folders))
    found: Plan = {
        "guard": guard,
        "names": re.findall(r"[\w*?./-]+\.py", " ".join(_PYTHON_FILES.findall(settings))),
        "doctests": sorted({*reach.doctests, *(by_pytest if "python" in reach.languages else ())}),
        "filters": _filters(mask("\n".join([reach.commands, settings, others]))[0]),
        "named": sorted(reach.named),
        "everything": reach.everything,
        "scripts": sorted(reach.scripts),
        "targets": sorted(reach.targets),
        "folders": sorted(folders),
        "languages": sorted(reach.languages),
    }
    if not of_first_release(earlier):
        found["runners"] = sorted(reach.runners) if check else [readers.UNKNOWN]
        found["data"] = sorted(reach.data)
    return found


def of_first_release(plans: Sequence[Plan]) -> bool:
    """Such plans select and compare files as they did then, so that their accepted keys still match."""
    return any("runners" not in plan for plan in plans)


def _known(plan: Plan) -> paths.Languages:
    return paths.known_to(of_first_release([plan]))


def runners(plan: Plan) -> list[str]:
    return plan.get("runners", [readers.UNKNOWN])


def _texts(tree: Folder, folders: set[str], names: Iterable[str]) -> str:
    files = (posixpath.join(folder, name) for folder in sorted({"", *folders}) for name in names)
    return "\n".join(tree.text(path) or "" for path in files)


def _filters(text: str) -> list[str]:
    """The words by which commands and settings choose tests or leave them out."""
    words = re.findall(r"\w{3,}", " ".join(_FILTERS.findall(text)).lower())
    return sorted(set(words) - {"and", "not"})


def covers_a_file(tree: Folder, patterns: list[str]) -> bool:
    return any(tree.data(path) is not None for path in patterns) or any(
        globs.matches(path, patterns) for path in tree.files
    )


def runs(plan: Plan, path: str) -> bool:
    """Whether the check would find a test file at this path."""
    return globs.matches(path, plan["named"]) if plan["named"] else bool(plan["everything"])


def runs_doctests(plan: Plan, path: str) -> bool:
    return globs.matches(path, plan.get("doctests", ()))


def is_loose(tree: Folder, path: str) -> bool:
    """Whether a data file may as well be something that a run of the tests left behind."""
    return path in tree.untracked and not paths.is_kept_data(path)


def is_for_tests(tree: Folder, path: str, role: Role | None) -> bool:
    """`role` is the one that a check gives the file. It may be a test of some other check."""
    if role in ("source", "code", None):
        return paths.is_named_for_tests(path) and not is_product(tree, path)
    return role not in ("test", "support") or not is_product(tree, path)


def is_product(tree: Folder, path: str) -> bool:
    """Whether a module that is named for testing is part of what a package offers, as `click.testing` is.

    It is if it holds no test, and either has tests of its own or is imported by the rest of the package.
    """
    folder, _, name = path.removesuffix(".py").rpartition("/")
    in_package = folder.startswith("src/") or f"{folder}/__init__.py" in tree.files
    if not (path.endswith(".py") and in_package) or paths.test_folder(path) or paths.settings(path):
        return False
    if _HOLDS_TESTS.search(tree.text(path) or "def test"):
        return False
    if any(posixpath.basename(other) in (f"test_{name}.py", f"{name}_test.py") for other in tree.files):
        return True
    package = [other for other in tree.files if other.endswith(".py") and paths.is_under(other, folder)]
    package = [other for other in package if not (serves_tests(other) or paths.is_test(other))]
    tree.prefetch(package)
    own = {f"{posixpath.basename(folder)}.{name}", f".{name}"}
    imported = (module for other in package for module in _imported(tree.text(other) or ""))
    return any(".".join(module.split(".")[-2:]) in own for module in imported)


def select(tree: Folder, plan: Plan) -> dict[str, Role]:
    if not (plan["guard"] or plan["folders"]):
        return {}
    tests = _tests(tree, plan)
    chosen = _support(tree, plan, tests) | tests
    chosen |= _configuration(tree, plan, chosen)
    modules = _modules_for_tests(tree, chosen)
    chosen = {path: role for path, role in modules.items() if not _is_spared(tree, plan, path, role)} | chosen
    for path in plan.get("data", ()):
        chosen.setdefault(path, "data")
    for path in plan["scripts"]:
        if path not in chosen and tree.data(path) is not None:
            chosen[path] = "script"
    return _code(tree, plan, tests) | _without_leftovers(tree, plan, chosen)


def _is_foreign(plan: Plan, path: str) -> bool:
    """A check that runs in such a folder, or names one, makes it its own."""
    if not paths.is_foreign(path):
        return False
    own = (*plan["folders"], *plan["named"]) if "runners" in plan else ()
    return all(paths.is_foreign(path.removeprefix(f"{folder}/")) for folder in own)


def _is_spared(tree: Folder, plan: Plan, path: str, role: Role) -> bool:
    return "runners" in plan and role != "conftest" and is_product(tree, path)


def _code(tree: Folder, plan: Plan, tests: dict[str, Role]) -> dict[str, Role]:
    """The files under test that hold doctests, or that can skip a test."""
    listed = tree.files if plan.get("doctests") else ()
    documented = [path for path in listed if runs_doctests(plan, path) and not _is_foreign(plan, path)]
    tree.prefetch(documented)
    found = [path for path in documented if doctests.examples(path, tree.text(path) or "")]
    if any(path.endswith(".py") for path in tests):
        found += tree.skipping
    return dict.fromkeys(found, "code")


def _without_leftovers(tree: Folder, plan: Plan, chosen: dict[str, Role]) -> dict[str, Role]:
    """Loose data counts only if `guard` or a test names it."""
    loose = {path for path, role in chosen.items() if role == "data" and is_loose(tree, path)}
    if loose := loose.difference(plan["guard"]):
        texts = (tree.text(path) or "" for path, role in chosen.items() if role in OUTLINED)
        words = {word for text in texts for word in re.findall(r"[\w-]+", text)}
        loose = {path for path in loose if posixpath.basename(path).partition(".")[0] not in words}
    return {path: role for path, role in chosen.items() if path not in loose}


def _tests(tree: Folder, plan: Plan) -> dict[str, Role]:
    patterns, among = plan["guard"] or plan["named"], _known(plan)
    everything = plan["everything"] and not plan["guard"]
    named = {path for path in patterns if tree.data(path) is not None}
    found: dict[str, Role] = {}
    for path in tree.files | named:
        language = paths.language(path, among)
        is_unread = (
            not language and "runners" in plan and paths.is_unread_test(path) and path not in plan["scripts"]
        )
        custom = any(fnmatchcase(posixpath.basename(path), name) for name in plan["names"])
        is_test = custom or is_unread or paths.is_test(path, among)
        may_hold_tests = language is not None and language.combine is not None
        if not (plan["guard"] or path in named or is_test or may_hold_tests):
            continue
        if path not in named and (_is_foreign(plan, path) and not plan["guard"]):
            continue
        if not (everything or globs.matches(path, patterns)) or "__pycache__" in path:
            continue
        is_run = (
            readers.run_unread(runners(plan), path)
            if is_unread
            else readers.run_language(runners(plan), language)
        )
        if not (plan["guard"] or path in named) and (not is_run or _is_spared(tree, plan, path, "test")):
            continue
        if is_test or (path in named and _is_run_as_tests(tree, plan, path)):
            found[path] = "test"
        elif may_hold_tests:
            text = tree.text(path) or ""
            if "cfg(test)" in text or "test]" in text:
                found[path] = "source"
        elif plan["guard"] and (path in named or not paths.is_litter(path)):
            helps = paths.test_folder(path, among) is not None
            found[path] = "data" if not language else "support" if helps else "script"
    return found


def _support(tree: Folder, plan: Plan, tests: dict[str, Role]) -> dict[str, Role]:
    """Helpers and data in the folders of the guarded tests."""
    among = _known(plan)
    homes = {paths.test_folder(path, among) for path in (*tests, *plan["named"])}
    for folder in {posixpath.dirname(path) for path in tests}:
        homes |= {posixpath.join(folder, name, "") for name in ("testdata", "__snapshots__", "__mocks__")}
    found: dict[str, Role] = {}
    for path in tree.files - tests.keys():
        home = paths.test_folder(path, among)
        if home is None or home not in homes or _is_foreign(plan, path) or paths.is_litter(path):
            continue
        if language := paths.language(path, among):
            # A file in a language that the check does not run is data to its tests.
            is_data = not (language in paths.known_to(True) or readers.run_language(runners(plan), language))
            if is_data or not paths.is_test(path):
                found[path] = "data" if is_data else "support"
        elif not plan["guard"]:
            found[path] = "data"
    return found


def _is_run_as_tests(tree: Folder, plan: Plan, named: str) -> bool:
    """A module may be named only for its doctests."""
    if plan["guard"] or not paths.language(named, _known(plan)):
        return False
    return not (named.endswith(".py") and runs_doctests(plan, named)) or "def test" in (
        tree.text(named) or ""
    )


def _imported(text: str) -> Iterator[str]:
    for module, names in _IMPORTED.findall(text):
        yield module
        yield from (f"{module}.{name}" for name in re.findall(r"\w+", names))


def _named_modules(text: str) -> list[list[str]]:
    """The helpers that a test imports, and its plugins."""
    plugins = (name for line in _PLUGINS.findall(text) for name in re.findall(r"[\w.]+", line))
    return [sorted(set(filter(serves_tests, _imported(text)))), sorted(set(plugins))]


def _modules_for_tests(tree: Folder, guarded: dict[str, Role]) -> dict[str, Role]:
    """Plugins, and imported modules that are named for testing, wherever they are kept."""
    helpers: set[str] = set()
    plugins: set[str] = set()
    for path, role in guarded.items():
        if role in ("test", "conftest") and path.endswith(".py"):
            imported, loaded = tree.modules_for_tests(path, _named_modules)
            helpers.update(imported)
            plugins.update(loaded)
    return {
        path: "conftest" if name in plugins else "test" if paths.is_test(path) else "support"
        for name in helpers | plugins
        for top in ("", "src/")
        if (path := f"{top}{name.replace('.', '/')}.py") in tree.files
    }


def _configuration(tree: Folder, plan: Plan, guarded: dict[str, Role]) -> dict[str, Role]:
    """Runners read these whether or not git ignores them, so the folders themselves are listed."""
    starts = [path for path, role in guarded.items() if role in ("test", "source")]
    starts += [f"{folder}/" for folder in (*plan["folders"], *plan["named"]) if folder]
    if plan["everything"]:
        starts += [
            path for path in tree.files if path.endswith("/conftest.py") and not _is_foreign(plan, path)
        ]
        starts += [f"{name}/" for name in tree.entries("") if name.startswith("test")]
    starts += [path for path in plan["scripts"] if "runners" in plan and paths.settings(path)]
    languages = [each for each in _known(plan) if each.name in plan["languages"] or not plan["languages"]]
    runs_python = any(
        each.name == "python" and readers.run_language(runners(plan), each) for each in languages
    )
    importable = {"", "src", *plan["folders"]}
    folders = {"", *(folder for path in starts for folder in paths.ancestors(path))}
    kinds = [
        kind for each in languages for kind in each.settings if readers.read_settings(runners(plan), kind)
    ]
    below = {kind.folder for each in languages for kind in each.settings if kind.folder}
    found: dict[str, Role] = {}
    for folder in {posixpath.join(folder, name) for folder in folders for name in below}:
        for path in (posixpath.join(folder, name) for name in tree.entries(folder)):
            if (kind := paths.settings(path, languages)) and kind[1] in kinds:
                found[path] = "config"
    if scattered := "|".join(kind.name for kind in kinds if kind.is_anywhere):
        is_named = re.compile(scattered).fullmatch
        elsewhere = (path for path in tree.files if is_named(path.rpartition("/")[2]))
        found |= {
            path: "config" for path in elsewhere if not (_is_foreign(plan, path) or paths.test_folder(path))
        }
    for folder in folders | importable:
        entries = tree.entries(folder)
        for name in entries:
            path = posixpath.join(folder, name)
            if folder in folders and (kind := paths.settings(name, languages)):
                if kind[1] in kinds and ("runners" in plan or not kind[1].is_new):
                    found[path] = "conftest" if name == "conftest.py" else "config"
            elif runs_python and (folder in importable or "__init__.py" not in entries):
                for tail in ("", "/__init__.py", "/__main__.py") if folder in importable else ("",):
                    if paths.RUNNER_SHADOWS.fullmatch(name + tail) and tree.data(path + tail) is not None:
                        found[path + tail] = "shadow"
    return found
