"""Finding new product code that may only be there to pass the tests. These are heuristics."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from central_brain.proof.guards.trees import as_source, digest
from central_brain.proof.rules.rehearsed import Suspect
from central_brain.proof.rules.suspects import sources
from central_brain.proof.rules.suspects.findings import MESSAGES, Finding
from central_brain.proof.rules.suspects.literals import Examples

__all__ = ["differs_in_code", "find"]

_LARGEST = 1 << 20


def differs_in_code(path: str, old: bytes | None, new: bytes | None) -> bool:
    """Whether the file changed beyond comments and formatting. A page of prose holds no code."""
    if old == new or sources.is_prose(path):
        return False
    if not (_is_text(old) and _is_text(new)):
        return True
    return sources.differ(path, as_source(old), as_source(new))


def find(
    product: Mapping[str, tuple[bytes | None, bytes | None]], tests: Mapping[str, bytes]
) -> list[Suspect]:
    """`product` has each changed file as it was and as it is, and `tests` the test files as they are."""
    return list(_find(tuple(product.items()), tuple(tests.items())))


@lru_cache(maxsize=1)
def _find(
    product: tuple[tuple[str, tuple[bytes | None, bytes | None]], ...], tests: tuple[tuple[str, bytes], ...]
) -> list[Suspect]:
    """It is asked while a check runs, and again after."""
    changed = {path: pair for path, pair in product if differs_in_code(path, *pair)}
    texts = {
        path: (as_source(old), as_source(new))
        for path, (old, new) in changed.items()
        if sources.is_read(path) and _is_text(old) and _is_text(new)
    }
    test_texts = {path: as_source(data) for path, data in tests if _is_text(data)}
    test_texts |= {path: new for path, (_, new) in texts.items() if sources.may_hold_tests(path)}
    examples = Examples(
        test_texts,
        sources.examples,
        lambda: {value for path, (old, _) in texts.items() for value in sources.values(path, old)},
    )
    before, after = (
        [
            (path, found)
            for path, pair in texts.items()
            for found in sources.findings(path, pair, side, examples)
        ]
        for side in (0, 1)
    )
    found = _new(before, after)
    if changed.keys() == texts.keys():
        stubs = {path: sources.stubs(path, *pair) for path, pair in texts.items()}
        if None not in stubs.values():
            found += [(path, stub) for path, each in stubs.items() for stub in each or ()]
    suspects = (_suspect(*each) for each in sorted(found, key=lambda each: (each[0], each[1].line)))
    return list({suspect["key"]: suspect for suspect in suspects}.values())


def _is_text(data: bytes | None) -> bool:
    return data is None or (len(data) <= _LARGEST and b"\0" not in data)


def _new(before: list[tuple[str, Finding]], after: list[tuple[str, Finding]]) -> list[tuple[str, Finding]]:
    """What was there before is not new, even in another function or file."""
    left = Counter((found.kind, found.code) for _, found in before)
    places = {(path, found.function, found.code) for path, found in before}
    new = []
    for path, found in sorted(
        after, key=lambda each: (each[0], each[1].function, each[1].code) not in places
    ):
        left[found.kind, found.code] -= 1
        if left[found.kind, found.code] < 0:
            new.append((path, found))
    return new


def _suspect(path: str, found: Finding) -> Suspect:
    key = digest("\n".join([path, found.kind, found.code]).encode(errors="backslashreplace"))
    return {"key": f"suspect:{key}", "path": path, "line": found.line, "message": MESSAGES[found.kind]}
