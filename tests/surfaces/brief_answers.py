"""What holds of every brief answer. The compatibility story puts each of its results through `examine`."""

import json
import re
from collections import Counter

from central_brain.surfaces import registry
from central_brain.surfaces.brief import answers, table
from central_brain.surfaces.cli import text

# What these were asked for is given whole, at any size.
DOCUMENTS = ("goal report", "context get", "history get", "install (dry run)", "harvest (dry digest)")
DOCUMENTS += ("team share (dry run)",)
CONTRACTS = ("goal show", "goal current", "goal resume", "goal intake")
LISTS = r".* (list|show)|search|log|lint|history (search|recent|sessions)"


def examine(case, results):
    name = case.partition(" (")[0]
    for full in results if name != "hook" else ():
        operation = registry.find(name)
        brief = checked(full, name)
        has_failed = operation.passes and not full[operation.passes]
        blocking = [each for each in full.get("findings") or () if each["severity"] in ("CRITICAL", "HIGH")]
        obstacles = {each["kind"] for each in blocking} - {"unfinished_work", "missing_evidence"}
        if name in ("status", "goal converge", "verify run"):
            assert obstacles <= {each["kind"] for each in brief.get("findings", ())}, (case, brief)
            has_failed = has_failed or obstacles
        limit = 6000 if name in CONTRACTS else 2500 if has_failed or re.fullmatch(LISTS, name) else 600
        counted = {key: value for key, value in brief.items() if key != "notices" or not operation.owner}
        assert name in DOCUMENTS or case in DOCUMENTS or size(counted) < limit, (case, brief)


def size(answer):
    return len(json.dumps(answer, ensure_ascii=False).encode()) + 1


def checked(full, name):
    """The brief answer, which is a projection of the full one and hides nothing that must be known."""
    before = json.dumps(full)
    brief = answers.of(full, registry.find(name))
    assert json.dumps(full) == before
    assert text.render(brief)
    kept, more = {key: value for key, value in brief.items() if key != "more"}, dict(brief.get("more", {}))
    assert kept == full or more.pop("see")
    missing = left_out(kept, full)
    assert missing is not None, (name, brief)
    assert all(more.get(path) == count for path, count in missing.items()), (name, missing, more)
    for key in (
        "id",
        "assurance",
        "next",
        "folder",
        "masked",
        "notices",
        "waiting",
        "proposal_ids",
        "approves",
    ):
        assert key in brief or not full.get(key), (name, key)
    if isinstance(full.get("doubts"), list) and name != "goal report":
        assert {each["kind"] for each in brief["doubts"]} == {each["kind"] for each in full["doubts"]}
    assert proposals(full.get("notices")) <= proposals(brief), name
    assert name in table.SHAPES
    return brief


def proposals(value):
    return set(re.findall(r"\bP\d+\b", json.dumps(value)))


def left_out(part, whole, path=""):
    """The number of rows that each of its lists lacks, or None if it is no part of the whole."""
    if isinstance(part, dict):
        inner = [
            left_out(value, whole[key], f"{path}.{key}".lstrip(".")) if key in whole else None
            for key, value in part.items()
        ]
        return None if None in inner else sum(inner, Counter())
    if isinstance(part, list):
        found, rest = Counter({path: len(whole) - len(part)}), iter(whole)
        for row in part:
            tried = (left_out(row, each, path) for each in rest)
            if (match := next((each for each in tried if each is not None), None)) is None:
                return None
            found += match
        return +found
    if isinstance(part, str) and isinstance(whole, str) and part != whole:
        if path.endswith(("next", "fix")):
            return Counter() if part.replace(" --brief", "", 1) == whole else None
        pieces = [re.escape(piece.strip("\n")) for piece in part.split("…")]
        return Counter() if len(pieces) > 1 and re.fullmatch(".*?".join(pieces), whole, re.DOTALL) else None
    return Counter() if part == whole else None
