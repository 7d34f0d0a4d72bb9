"""A damaged export is imported or refused record by record, and what is imported can be used."""

import json
import os
import tempfile
import zlib
from base64 import b64encode
from hashlib import sha256
from pathlib import Path

import pytest
from hypothesis import given

from tests.fuzz.generators import ABSENT, answer, changed, examples, mutations
from tests.support import contract

USES = (
    ("context get", {}),
    ("search", {"query": "rate limit"}),
    ("log", {}),
    ("lint", {}),
    ("goal show", {"goal": "G1"}),
    ("goal converge", {"goal": "G1"}),
    ("goal report", {"goal": "G1"}),
    ("work list", {}),
    ("failure show", {"id": "F1"}),
    ("knowledge show", {"id": "K1"}),
    ("proposal show", {"id": "P1"}),
    ("proposal apply", {"ids": ["P1"]}),
    ("proposal undo", {"id": "P1"}),
    ("knowledge purge", {"id": "K1"}),
)


@pytest.fixture
def records(repo, brain, tmp_path):
    brain("knowledge add", text="The rate limit is 100", tags=["api"], expires="30d", source="README.md")
    brain("knowledge add", text="The rate limit is 200", tags=["api"], supersedes="K1", propose=True)
    criterion = {"claim": "It works", "verify": "command", "check": "true", "guard": ["README.md"]}
    brain("goal create", **contract(criteria=[criterion], start=True))
    brain("verify run")
    brain("failure add", message="The rate limit was ignored")
    brain("export", path=str(tmp_path / "real.jsonl"))
    return [json.loads(line) for line in (tmp_path / "real.jsonl").read_text().splitlines()]


def imported(records, folder):
    """Import into a new ledger, and use what arrived."""
    os.environ["BRAIN_HOME"] = tempfile.mkdtemp(dir=folder)
    path = Path(folder, "damaged.jsonl")
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    result = answer("import", path=str(path))
    refused = [operation for operation, arguments in USES if "error" in answer(operation, **arguments)]
    return result | {"refused": refused}


def test_the_undamaged_export_is_whole_and_every_use_is_valid(records, tmp_path):
    result = imported(records, tmp_path)
    assert (result["problems"], result["refused"]) == ([], [])


def test_a_damaged_export_never_crashes_a_command(records, tmp_path):
    @examples(3)
    @given(mutations(records))
    def check(damaged):
        imported(damaged, tmp_path)

    check()


def test_each_record_that_could_not_be_used_is_named_and_left_out(records, tmp_path):
    last = {record.get("table"): record for record in records}
    damaged = [
        changed(last["entries"], ("created_at",), "9999-99-99T99:99:99Z"),
        changed(last["proposals"], ("change", "replaces"), ABSENT),
        changed(last["proposals"], ("change", "keep"), []),
        changed(last["proposals"], ("change", "failure"), {"x": 1}),
        changed(last["proposals"], ("change", "entry", "text"), 0),
        changed(last["proposals"], ("change", "entry", "id"), 1),
    ]
    problems = imported([*records, *damaged], tmp_path)["problems"]
    assert [problem["line"] - len(records) for problem in problems] == [1, 2, 3, 4, 5, 6]


def test_half_a_surrogate_pair_in_a_proposal_can_be_applied(records, tmp_path):
    at = [record.get("table") for record in records].index("proposals")
    imported(changed(records, (at, "change", "entry", "title"), "\ud800"), tmp_path)
    assert answer("knowledge show", id="K2")["title"] == "\\ud800"


def test_a_goal_whose_baseline_did_not_arrive_cannot_converge(records, tmp_path):
    imported([record for record in records if record.get("table") != "blobs"], tmp_path)
    assert answer("goal converge", goal="G1")["error"]["code"] == "storage"


def test_a_malformed_document_inside_a_record_is_named_and_left_out(records, tmp_path):
    last = {record.get("table"): record for record in records}
    (baseline,) = [each for each in records if each.get("content", "").startswith("{")]
    document = json.loads(baseline["content"])

    def blob(path, value):
        content = json.dumps(changed(document, path, value))
        return {"table": "blobs", "digest": sha256(content.encode()).hexdigest(), "content": content}

    def packed(value):
        return b64encode(zlib.compress(json.dumps(value).encode())).decode()

    damaged = [
        baseline | {"content": "[]"},
        baseline | {"content": baseline["content"].replace("README", "OTHER")},
        blob(("plans", 0, "guard"), ABSENT),
        blob(("files", "README.md", "versions"), []),
        blob(("start", "head"), "--all"),
        last["requirements"] | {"baseline": "0" * 32},
        last["goals"] | {"lock_manifest": packed(["", [], [], 1])},
        last["evidence"] | {"manifest": "%"},
        last["evidence"] | {"duration": float("nan")},
        last["work"] | {"claimed_in": {"worktree": []}},
        last["events"] | {"data": {"verdict": float("inf")}},
    ]
    problems = imported([*records, *damaged], tmp_path)["problems"]
    assert [problem["line"] - len(records) - 1 for problem in problems] == list(range(len(damaged)))
