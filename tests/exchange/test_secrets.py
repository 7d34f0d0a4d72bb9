"""A password in a check stays in its own ledger."""

import json
from hashlib import sha256
from pathlib import Path

import pytest

from central_brain import api
from tests.exchange.ledgers import lost
from tests.support import contract, write

CHECK = "DB_PASSWORD=test12345 sh t.sh postgres://app:wombat77@localhost/test -k 'test_in[password=short1]'"
AMENDED = CHECK.replace("t.sh", "t.sh -v")
SECRETS = ("test12345", "wombat77", "short1")
HELD = (
    "SELECT command, expect, imported, baseline FROM requirements WHERE label = 'C1' "
    "UNION ALL SELECT command, output_sha256, seq, NULL FROM evidence "
    "UNION ALL SELECT command, NULL, imported, NULL FROM failures "
    "UNION ALL SELECT before, after, NULL, NULL FROM waivers"
)


@pytest.fixture
def proved(ledgers, repo):
    script = 'echo "password=short1"; echo "1 passed in 0.01s"\n'
    write(repo, {"t.sh": script, "tests/test_in.py": "def test_in():\n    assert log_in()\n"})
    criterion = {"claim": "It holds", "verify": "test", "check": CHECK, "guard": ["tests/*.py"]}
    ledgers.do("a", "goal create", **contract(criteria=[criterion]), start=True)
    ledgers.do("a", "verify run", goal="G1")
    change = {"check": AMENDED, "expect": "password=short1"}
    ledgers.do("a", "goal requirement edit", goal="G1", id="C1", reason="Louder", **change)
    ledgers.do("a", "work done", ids=["W1"])
    assert ledgers.do("a", "verify run", goal="G1")["passed"]
    ledgers.do("a", "failure add", message="Broke", check="DB_PASSWORD=test12345 test -e ok", standalone=True)
    ledgers.do("a", "failure solution add", failure="F1", text="Tried")
    assert ledgers.sql("a", HELD)[0][:2] == (AMENDED, "password=short1")
    return ledgers


def test_an_export_holds_no_password_and_no_hash_of_one_and_says_so(proved, tmp_path):
    result = proved.do("a", "export", path="../all.jsonl")
    assert result["masked"] > 10
    assert "masked" in result["notices"][0]
    proved.do("a", "export", path="../vault", **{"as": "vault"})
    text = "".join(path.read_text() for path in (tmp_path / "all.jsonl", *tmp_path.glob("vault/**/*.md")))
    hashes = [sha256(each.encode()).hexdigest() for each in (CHECK, AMENDED)]
    hashes += [each for (each,) in proved.sql("a", "SELECT output_sha256 FROM evidence")]
    assert [each for each in (*SECRETS, *hashes) if each[:16] in text] == []


def test_the_stamps_of_edits_are_the_same_whatever_the_password(proved):
    def stamps(password):
        proved.forget_edits("a")
        proved.sql("a", f"UPDATE requirements SET command = 'DB_PASSWORD={password} sh t.sh', revision = 9")
        proved.do("a", "goal requirement edit", goal="G1", id="C1", check="sh t.sh", reason="Shorter")
        ((stored,),) = proved.sql("a", "SELECT edits FROM requirements WHERE label = 'C1'")
        return json.loads(stored)["fields"]["command"]["overwritten"]

    assert stamps("test12345") == stamps("other6789") != {}


@pytest.mark.parametrize("route", ["its own export", "another ledger", "a ledger of the release"])
def test_a_masked_copy_that_comes_back_changes_nothing(proved, route):
    before = proved.sql("a", HELD)
    proved.send("a", "b")
    path = proved.export("a" if route == "its own export" else "b", released="release" in route)
    result = proved.take("a", path)
    assert [result[key] for key in ("added", "updated", "conflicts", "unaccepted_checks")] == [0, 0, [], 0]
    assert proved.sql("a", HELD) == before
    assert proved.do("a", "goal complete", goal="G1")["completion"] == "proved"


def test_an_edit_made_beside_a_masked_check_arrives_and_the_check_still_runs(proved):
    proved.send("a", "b")
    proved.do("b", "goal requirement edit", goal="G1", id="C1", timeout=60, reason="Slow")
    assert proved.send("b", "a")["conflicts"] == []
    assert proved.sql("a", HELD)[0][:3] == (AMENDED, "password=short1", None)
    assert proved.do("a", "goal complete", goal="G1", run=True)["completion"] == "proved"


def test_a_run_of_the_same_check_in_another_ledger_counts_as_a_run_of_it(proved):
    proved.send("a", "b", accept_checks=True)
    change = {"check": AMENDED, "expect": "password=short1"}
    proved.do("b", "goal requirement edit", goal="G1", id="C1", reason="Typed it in", **change)
    proved.do("b", "verify run", goal="G1")
    assert proved.swap() == [[], []]
    assert proved.agreed("SELECT command FROM requirements WHERE label = 'C1'") == [(AMENDED,)]
    assert proved.agreed("SELECT command FROM evidence ORDER BY id DESC LIMIT 1") == [(AMENDED,)]


def test_a_check_that_loses_is_listed_and_exported_masked(proved):
    proved.send("a", "b")
    proved.do("a", "goal requirement edit", "10:00", goal="G1", id="C1", check=CHECK, reason="Quieter")
    proved.do("b", "goal requirement edit", "11:00", goal="G1", id="C1", check="sh t.sh", reason="Plain")
    conflicts = proved.send("b", "a")["conflicts"]
    assert lost(conflicts)[0][1].startswith("DB_PASSWORD=[masked] sh t.sh")
    shown = json.dumps(conflicts) + Path(proved.export("a")).read_text()
    assert [each for each in SECRETS if each in shown] == []


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_check_that_arrives_with_a_password_is_never_run_in_another_form(proved, repo, by_hand):
    path = Path(proved.export("a"))
    if by_hand:
        path.write_text(path.read_text().replace("DB_PASSWORD=[masked]", "DB_PASSWORD=test12345"))
    assert bool(proved.take("b", str(path), accept_checks=True)["masked"]) == by_hand
    write(repo, {"t.sh": "touch ran\n"})
    with proved.on("b"):
        assert "[masked]" in api.call("verify run", {"goal": "G1"})["error"]["message"]
    assert not (repo / "ran").exists()
