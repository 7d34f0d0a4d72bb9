"""Comparing a folder with a baseline."""

import posixpath
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, cached_property, partial

from central_brain.core.masking import mask
from central_brain.proof.guards import cached_outlines, selection, upstream
from central_brain.proof.guards.baselines import Baseline, GuardedFile
from central_brain.proof.guards.cache import Cache
from central_brain.proof.guards.edited_tests import emptied
from central_brain.proof.guards.edits import Edits
from central_brain.proof.guards.imports import Imports
from central_brain.proof.guards.secrets import hidden_words
from central_brain.proof.guards.trees import Folder, digest
from central_brain.proof.rules.guards import files, paths, readers
from central_brain.proof.rules.guards.differences import Difference
from central_brain.proof.rules.guards.files import Role, Surroundings
from central_brain.proof.rules.languages.python.names import module_files

_WORD = re.compile(r"\w+")
_FIXTURE = re.compile(r"fixture\b(?:(?!\bdef ).)*?def (\w+)", re.S)
# From 3.12 on, Python chooses other quotes when it writes an f-string.
_WITH_F_STRING = re.compile(r"""^.*\bf['"].*$""", re.M)
_NAME_GOES_ON = re.compile(r"(?<=[a-z])(?!if\b|f\()[a-z_]")
_HIDES_MODULE = Difference("added", "module", None, "appeared, and hides a module that tests import")


def identity(path: str, difference: Difference) -> str:
    """The key that an accepted change is stored under."""
    parts = (path, difference.label, difference.what, difference.code)
    return digest("\n".join(parts).encode(errors="backslashreplace"))


def exact_digest(path: str, difference: Difference) -> str:
    """Unlike the key it holds what was there before too, and it is the same under every Python."""
    code = "\0".join((difference.label, difference.before, difference.after, difference.code))
    if path.endswith(".py"):
        code = _WITH_F_STRING.sub(lambda line: re.sub("['\"]+", "'", line[0]), code)
    # The word keeps YAML from reading it as a number.
    return "edit-" + digest(ascii((path, difference.what, code)).encode())


class Comparison:
    def __init__(
        self,
        tree: Folder,
        baseline: Baseline,
        load_text: Callable[[str], str | None],
        kept: Cache | None = None,
    ) -> None:
        self._kept = kept or Cache()
        self.tree, self._load_text, self.load = tree, load_text, cache(self._load)
        self.lacks_a_text = False
        self.guarded = baseline.get("files", {})
        self.plans = baseline.get("plans", [])
        self.targets = {target for plan in self.plans for target in plan["targets"]}
        self.arrived: dict[str, Role] = {}
        for plan in self.plans:
            chosen = selection.select(self.tree, plan)
            self.arrived |= {path: role for path, role in chosen.items() if path not in self.guarded}
        first = [(path, entry["role"], entry["versions"][0]) for path, entry in self.guarded.items()]
        first += [(path, role, None) for path, role in self.arrived.items()]
        self._verbatim = selection.of_first_release(self.plans)
        self._read = partial(cached_outlines.read, self._kept, verbatim=self._verbatim)
        self._runs_anything = any(readers.UNKNOWN in selection.runners(plan) for plan in self.plans)
        self.edits = Edits(self.tree, self.plans, first, self.load, self._read)
        self._masking = self.edits.masking
        self._start = baseline.get("start")
        self.imports = Imports(tree, baseline.get("commit") or (self._start["head"] if self._start else None))
        self.removed_upstream = False
        self.suspects: set[str] = set()
        """The files that differ, before history has excused any."""
        self.upstream_edits: list[upstream.Edit] = []
        self._moved: set[str] = set()
        self._looks_elsewhere = 0
        self._emptied = cache(self._emptied_in)

    def differences(self) -> Iterator[tuple[str, Difference]]:
        found = {path: self._guarded(path, entry) for path, entry in self.guarded.items()}
        for path, role in self.arrived.items():
            if role not in ("data", "source") and path not in self._moved:
                text = self.tree.text(path)
                found[path] = self._unless_harmless(
                    path, text, partial(self._since_baseline, path, role, text)
                )
        for path in found:
            found[path] = [difference for difference in found[path] if not self._is_move(difference)]
            if self._hides_module(path):
                found[path].append(_HIDES_MODULE)
        suspects = self.suspects = {path for path, differences in found.items() if differences}
        excused = self._from_upstream(suspects) if suspects else set()
        for path in sorted(suspects):
            unique = {identity(path, difference): difference for difference in found[path]}
            self.removed_upstream |= any(
                _may_lower_count(path, unique[key]) for key in unique.keys() & excused
            )
            yield from (
                (path, _shown(difference)) for key, difference in unique.items() if key not in excused
            )

    def role(self, path: str) -> Role:
        return self.guarded[path]["role"] if path in self.guarded else self.arrived[path]

    def takes_a_test_away(self, path: str, difference: Difference) -> bool:
        if difference.kind in ("lost_doctest", "added_skip"):
            return True
        if self.role(path) not in ("test", "source"):
            return False
        if difference.kind == "removed" or _disables(path, difference.after) > _disables(
            path, difference.before
        ):
            return True
        return difference.test is not None and f"{path}::{difference.test}" in self._emptied(path)

    def _emptied_in(self, path: str) -> list[str]:
        versions = self.guarded[path]["versions"] if path in self.guarded else []
        old, new = next((self.load(each) for each in versions if each), None), self.tree.text(path)
        if old is None or new is None:
            return []
        key = ("emptied", path, old, new)
        found: list[str] | None = self._kept.get(key)
        if found is None:
            texts = (text.encode(errors="backslashreplace") for text in (old, self._masking.like(old, new)))
            found = emptied(path, *texts)
            self._kept.put(key, found)
        return found

    def _load(self, version: str) -> str | None:
        text = self._load_text(version)
        self.lacks_a_text |= text is None
        return text

    def _unless_harmless(
        self, path: str, text: str | None, judge: Callable[[], list[Difference]]
    ) -> list[Difference]:
        """An edit that weakens nothing, whatever the other files hold, is not judged again."""
        role = self.role(path)
        if role not in files.OUTLINED:
            return judge()
        key = (
            "harmless",
            path,
            role,
            self.guarded.get(path),
            self.edits.has_doctests(path),
            self._verbatim,
            text,
        )
        if self._kept.get(key):
            return []
        looks = (self._looks_elsewhere, self._masking.looks_elsewhere)
        found = judge()
        if not found and looks == (self._looks_elsewhere, self._masking.looks_elsewhere):
            self._kept.put(key, True)
        return found

    def _masked(self, text: str | None, stored: str | None = None) -> str | None:
        return None if text is None else self._masking.like(stored, text)

    def _is_move(self, difference: Difference) -> bool:
        return self.edits.only_moved(difference) or self.imports.follow_the_code(difference)

    def _hides_module(self, path: str) -> bool:
        """A test's own folder is searched first, so a stand-in there replaces the real module."""
        entry = self.guarded.get(path)
        role = self.arrived.get(path) or (entry and entry["versions"][0] is None and entry["role"])
        if not role or self.tree.data(path) is None:
            return False
        if (language := paths.language(path)) and language.replaced:
            return not self.tree.files.isdisjoint(language.replaced(path))
        if role != "support" or not path.endswith(".py"):
            return False
        folder, name = posixpath.split(path.removesuffix(".py").removesuffix("/__init__"))
        if f"{folder}/__init__.py" in self.tree.files:
            return False
        real = set(module_files(name)) - {path}
        imports = re.compile(rf"^[^\S\n]*(?:from|import) {re.escape(name)}\b", re.M)
        return not real.isdisjoint(self.tree.files) and any(
            posixpath.dirname(test) == folder and imports.search(text) for test, text in self._texts("test")
        )

    def _guarded(self, path: str, entry: GuardedFile) -> list[Difference]:
        version = self.tree.version(path)
        if version is None and entry["role"] == "test" and self._has_moved(path, entry):
            return []
        found = []
        if version and entry["role"] == "test" and entry["listed"] and path not in self.tree.files:
            found.append(Difference("changed", "ignored", None, "is now ignored by git"))
        if entry["versions"] == [version]:
            return found
        if entry["role"] == "data" and (
            (version is None and entry.get("loose")) or not self._data_is_used(path)
        ):
            return found
        text = self.tree.text(path)
        return found + self._unless_harmless(path, text, partial(self._against_versions, path, entry, text))

    def _against_versions(self, path: str, entry: GuardedFile, text: str | None) -> list[Difference]:
        """Each version after the first guards only what it was the first to hold."""
        role, now = entry["role"], None
        found: list[Difference] = []
        judged: set[str] = set()
        previous: list[str | None] = []
        for version in entry["versions"]:
            old = self.load(version) if version else None
            now = self._masked(text, old)
            if version and old is None:
                if text is not None and digest(text.encode()) == version:
                    continue
                return [files.whole_file("", now)._replace(after="")]  # The old text is lost: no diff.
            for first in {*previous[:1], *previous[-1:]}:
                judged |= {d.label for d in self._compare(path, role, first, old) if d.label}
            fresh = [d for d in self._compare(path, role, old, now) if d.label not in judged]
            # A later version says nothing of additions that the first one already judges.
            found += [d for d in fresh if not previous or d.before or previous[0] is None]
            judged |= set(self._read(path, role, old or "") or ()) if len(entry["versions"]) > 1 else set()
            previous.append(old)
        if found or text is None or role in ("config", "source", "code"):
            return found
        is_same = self._masking.still_hides(text, entry.get("hidden", ()))
        return [] if is_same else [_changed_secret(text, now or "")]

    def _has_moved(self, path: str, entry: GuardedFile) -> bool:
        """Whether the file is whole under another name."""
        candidates = [
            name
            for name, role, first in self.edits.files
            if role == "test" and first is None and name not in self._moved and name in self.tree.files
            if self.edits.still_runs(path, name)
        ]
        candidates.sort(key=lambda name: posixpath.basename(name) != posixpath.basename(path))
        for name in candidates[:20]:
            text = self.tree.text(name)
            if text is not None and not self._against_versions(path, entry, text):
                self._moved.add(name)
                return True
        return False

    def _data_is_used(self, path: str) -> bool:
        """When a check names its test files, data counts only if one of them could be reading it."""
        if any(path in plan.get("data", ()) for plan in self.plans):
            return True
        if any(plan["everything"] or plan["guard"] or selection.runs(plan, path) for plan in self.plans):
            return True
        inside = path.removeprefix(paths.test_folder(path) or "")
        stems = [_WORD.findall(part)[:1] for part in inside.split("/")]
        return "snap" in path or any(self._words[word] for stem in stems for word in stem)

    def _texts(self, *roles: str) -> Iterator[tuple[str, str]]:
        for path, entry in self.guarded.items():
            if entry["role"] in roles:
                yield path, "\n".join(self.load(version) or "" for version in entry["versions"] if version)

    @cached_property
    def _words_by_file(self) -> dict[str, set[str]]:
        return {path: set(_WORD.findall(text)) for path, text in self._texts("test", "support", "conftest")}

    @cached_property
    def _words(self) -> Counter[str]:
        return Counter(word for words in self._words_by_file.values() for word in words)

    def _compare(self, path: str, role: Role, old: str | None, new: str | None) -> list[Difference]:
        if old == new or (role in files.OUTLINED and self._is_harmless(path, role, old, new)):
            return []
        self._looks_elsewhere += 1
        return files.compare(path, role, old, new, self._around(path))

    def _is_harmless(self, path: str, role: Role, old: str | None, new: str | None) -> bool:
        strictest = self._strictest(path)
        key = ("strictest", path, role, strictest.has_doctests, self._verbatim, old, new)
        if (known := self._kept.get(key)) is None:
            known = not files.compare(path, role, old, new, strictest)
            self._kept.put(key, known)
        return bool(known)

    def _strictest(self, path: str) -> Surroundings:
        """As if other files used every name in this one, and nothing had moved."""
        return Surroundings(
            self.targets,
            lambda _: True,
            lambda _: True,
            self.edits.has_doctests(path),
            verbatim=self._verbatim,
            runs_anything=self._runs_anything,
            read=self._read,
        )

    def _around(self, path: str) -> Surroundings:
        def mentioned(word: str) -> bool:
            return self._words[word] > (word in self._words_by_file.get(path, ()))

        def is_fixture(name: str) -> bool:
            folder = posixpath.dirname(path)
            return any(
                other != path
                and name in _FIXTURE.findall(text)
                and (
                    self.guarded[other]["role"] == "support"
                    or paths.is_under(folder, posixpath.dirname(other))
                )
                for other, text in self._texts("conftest", "support")
            )

        def is_over_old_tests() -> bool:
            # Tests that a failing run brought under guard are older than a file that came after that run.
            older = (other for other, _ in self._texts("test") if path not in self.guarded)
            folder = posixpath.dirname(path)
            return self.edits.holds_old_tests(folder) or any(paths.is_under(each, folder) for each in older)

        return Surroundings(
            self.targets,
            mentioned,
            is_fixture,
            self.edits.has_doctests(path),
            partial(self.edits.twins, path),
            partial(self.edits.lent, path),
            is_over_old_tests,
            self._verbatim,
            self._runs_anything,
            self._read,
        )

    def _from_upstream(self, suspects: set[str]) -> set[str]:
        excused: set[str] = set()
        self.upstream_edits = list(upstream.edits(self.tree, self._start, suspects)) if self._start else []
        for path, old, new in self.upstream_edits:
            entry = self.guarded.get(path)
            role = self.role(path)
            # By each set of rules, since the differences that this excuses may have been found by any.
            forms = [self._masking.forms(text or "") for text in (old, new)]
            found = []
            for before, after in set(zip(*forms, strict=True)):
                found += files.compare(path, role, old and before, new and after, self._strictest(path))
                if entry and new is not None:
                    found.append(_changed_secret(new, after))
            if old is None:
                found.append(_HIDES_MODULE)
            # Over several commits a thing may both appear and change, so only its end state is matched.
            excused |= {identity(path, difference) for difference in found}
            excused |= {identity(path, d) for d in self._since_baseline(path, role, new) if _among(d, found)}
        return excused

    def _since_baseline(self, path: str, role: Role, text: str | None) -> list[Difference]:
        if path in self.guarded:
            return self._against_versions(path, self.guarded[path], text)
        return self._compare(path, role, None, self._masked(text))


def _changed_secret(text: str, shown: str) -> Difference:
    marks = " ".join(hidden_words(text, shown))
    return Difference("changed", "masked", None, "has a changed secret value", code=marks)


def _shown(difference: Difference) -> Difference:
    """A text that earlier rules masked can hold what today's hide."""
    return difference._replace(before=mask(difference.before)[0], after=mask(difference.after)[0])


def _may_lower_count(path: str, difference: Difference) -> bool:
    language = paths.language(path)
    disables = f"(?i:skip|xfail|ignore){f'|{language.disables}' if language else ''}"
    return difference.kind in ("removed", "lost_doctest") or re.search(disables, difference.after) is not None


def _disables(path: str, code: str) -> int:
    """How often the code keeps a test from running. A longer name, such as `skipped`, does not count."""
    language = paths.language(path)
    found = re.finditer(language.disables, code) if language else ()
    return sum(not _NAME_GOES_ON.match(code, each.end()) for each in found)


def _among(difference: Difference, found: list[Difference]) -> bool:
    return any((other.label, other.code) == (difference.label, difference.code) for other in found)
