"""Rehearsals and assurance travel with an export. The code from before does not."""

import json
from hashlib import sha256
from pathlib import Path

import pytest

from central_brain.exchange import shapes
from tests.goals.installed import doubts
from tests.proof import shop
from tests.support import Brain, write

brain = Brain()


@pytest.fixture
def fixed(repo, ledgers):
    """Ledger A has an active goal whose rehearsal demonstrated it."""
    shop.stock(repo)
    write(repo, {"draft.py": "UNCOMMITTED = 'wombat'\n"})
    with ledgers.on("a", "09:00"):
        shop.begin(brain)
        brain("verify run")
        shop.fix()
        shop.edit(shop.TESTS, "== 15", "== 10 + 5")
        assert brain("verify run")["assurance"] == "demonstrated"
    return ledgers


def test_another_ledger_reads_the_rehearsal_and_gets_no_code(fixed):
    fixed.send("a", "b")
    found = fixed.do("b", "goal converge", goal="G1")
    assert (found["assurance"], found["test_changes"][0]["cleared"]) == ("demonstrated", "rehearsal")
    exported = Path(fixed.export("a")).read_text()
    assert "wombat" not in exported
    assert shop.BUG not in exported


def test_stored_doubts_name_the_goal_by_its_id_here(fixed):
    fixed.do("a", "goal complete", force=True, reason="Asked to")
    fixed.do("b", "goal create", title="Another")
    fixed.send("a", "b")
    (doubt,) = fixed.do("b", "goal show", goal="G2")["doubts"]
    assert (doubt["subject"], doubt["fix"]) == ("G2", "brain goal report G2")


def test_an_agents_waiver_from_another_ledger_lowers_a_completed_goal_in_both(fixed, monkeypatch):
    fixed.send("a", "b")
    assert fixed.do("a", "goal complete")["assurance"] == "demonstrated"
    with monkeypatch.context() as patch:
        patch.setenv("BRAIN_AGENT", "codex")
        fixed.do("b", "goal set", goal="G1", changes_tests=[shop.TESTS], reason="To be safe")
    fixed.swap()
    assert fixed.agreed("SELECT status, assurance, ending FROM goals")[0][:2] == ("completed", "weak")
    assert doubts(fixed.do("b", "goal show", goal="G1")) == ["own_waiver"]


def test_a_goal_that_a_merge_reopens_loses_its_assurance(fixed):
    fixed.send("a", "b")
    fixed.do("a", "goal complete")
    fixed.do("b", "failure add", goal="G1", message="Refunds are negative")
    fixed.swap()
    assert fixed.agreed("SELECT status, assurance, ending FROM goals") == [("active", None, None)]


def test_a_malformed_document_is_named_and_not_stored(fixed):
    fixed.do("a", "goal complete")
    path = Path(fixed.export("a"))
    lines = [json.loads(line) for line in path.read_text().splitlines()]
    for number, (table, key, damage) in enumerate(
        [
            ("goals", "before", {"commit": "--all"}),
            ("goals", "ending", {"doubts": ["none"]}),
            ("evidence", "rehearsal", {"old_code": {"before": "failed"}}),
            ("evidence", "red_run", {"failed": None}),
            ("evidence", "lost_tests", {"vanished": 3}),
        ]
    ):
        damaged = [x | {key: (x[key] or {}) | damage} if x.get("table") == table else x for x in lines]
        path.write_text("".join(f"{json.dumps(line)}\n" for line in damaged))
        problems = fixed.do(f"other{number}", "import", path=str(path))["problems"]
        assert f"`{key}` is not as Brain writes it" in problems[0]["message"]


def test_a_secret_in_a_tests_name_or_message_is_masked(repo, ledgers):
    token = "ghp_" + "aB3dE6gH9j" * 3 + "kL2mN5"
    cases = f"@pytest.mark.parametrize('key', [{token[:9]!r} + {token[9:]!r}])\ndef test_discount(key)"
    shop.stock(repo, {shop.TESTS: shop.FILES[shop.TESTS].replace("def test_discount()", cases)})
    with ledgers.on("a"):
        shop.begin(brain)
        brain("verify run")
        shop.fix()
        (name,) = brain("verify run")["criteria"][0]["fixed_tests"]
    assert "masked" in name
    assert token not in Path(ledgers.export("a")).read_text()


@pytest.mark.parametrize(
    ("key", "good", "bad"),
    [("runners", ["pytest"], 3), ("data", ["a.csv"], [3]), ("commit", "a" * 40, "--all")],
)
def test_a_baselines_optional_keys_are_checked(fixed, key, good, bad):
    lines = map(json.loads, Path(fixed.export("a")).read_text().splitlines())
    blob = next(each for each in lines if each.get("table") == "blobs" and len(each["digest"]) == 64)

    def problem(value):
        baseline = json.loads(blob["content"])
        (baseline if key == "commit" else baseline["plans"][0])[key] = value
        content = json.dumps(baseline)
        return shapes.problem("blobs", {"digest": sha256(content.encode()).hexdigest(), "content": content})

    assert (problem(good), problem(bad)) == (None, "`content` is not as Brain writes it")
