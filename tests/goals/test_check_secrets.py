"""A check runs as it was written. Its passwords stay in the local ledger, and a masked one never runs."""

import json

import pytest

from tests.goals.checks import start
from tests.support import cli, contract, kinds, sql, write

TOKEN = "ghp_" + "aB3" * 12
KEY = "-----BEGIN RSA PRIVATE KEY-----\n" + "MIIEow1B" * 8 + "\n-----END RSA PRIVATE KEY-----"
NO_LEAK = "! grep -q 'password=hunter2' app.log"


def criterion(check, **settings):
    return contract(criteria=[{"claim": "It holds", "verify": "command", "check": check, **settings}])


def test_a_check_for_a_leaked_password_fails_while_it_is_in_the_log(brain, repo):
    write(repo, {"app.log": "password=hunter2\n"})
    start(brain, NO_LEAK)
    assert "contradicting_evidence" in kinds(brain.error("goal complete", run=True))
    write(repo, {"app.log": "signed in\n"})
    assert brain("goal complete", run=True)["completion"] == "proved"


@pytest.mark.parametrize(
    "text",
    ["postgres://postgres:postgres@localhost/test", "DB_PASSWORD=test12345", "test_login[password=short1]"],
)
@pytest.mark.parametrize("route", ["create", "add", "edit", "failure"])
def test_an_ordinary_password_reaches_the_shell_unchanged(brain, repo, tmp_path, text, route):
    check = f"echo '{text}' > {tmp_path}/seen"
    start(brain, check if route == "create" else "true")
    if route == "add":
        brain("goal requirement add", text="It connects", verify="command", check=check, reason="Missed")
    if route == "edit":
        brain("goal requirement edit", id="C1", check=check, reason="Missed")
    if route == "failure":
        brain("failure add", message="No connection", check=f"{check}; false")
    brain("verify run")
    assert (tmp_path / "seen").read_text() == text + "\n"


@pytest.mark.parametrize(
    ("output", "expect", "passed"),
    [
        ("password=hunter2", "password=hunter2", True),
        ("password=m", "password=hunter2", False),
        ("10 failed", " 0 failed", False),
        ("3 passed, 0 failed", " 0 failed\n", True),
    ],
)
def test_expect_is_matched_as_written(brain, repo, output, expect, passed):
    start(brain, f"printf '{output}'", expect=expect)
    assert brain("verify run")["passed"] == passed


@pytest.mark.parametrize("secret", [TOKEN, KEY])
def test_the_ledger_refuses_a_vendors_secret_and_names_the_cure(brain, repo, home, secret):
    start(brain, "true")
    for operation, arguments in (
        ("goal create", criterion(f"echo '{secret}'")),
        ("goal create", criterion("true", expect=secret)),
        ("goal requirement add", {"text": "It signs in", "check": f"echo '{secret}'", "reason": "Missed"}),
        ("goal requirement edit", {"id": "C1", "check": f"echo '{secret}'", "reason": "Missed"}),
        ("failure add", {"message": "401", "check": f"echo '{secret}'; false"}),
    ):
        error = brain.error(operation, **arguments)
        assert (error["code"], "environment variable" in error["message"]) == ("invalid_input", True)
        assert secret[-40:] not in json.dumps(error)
    assert secret[-40:].encode() not in b"".join(f.read_bytes() for f in home.rglob("*") if f.is_file())


def test_brain_check_runs_any_secret_and_prints_none(repo):
    write(repo, {"key": TOKEN, "goal.json": json.dumps(criterion(f"grep -x {TOKEN} key", expect=TOKEN))})
    status, result = cli("check", "goal.json")
    assert (status, TOKEN in json.dumps(result)) == (0, False)


@pytest.mark.parametrize("kind", ["markdown", "junit", "contract"])
def test_a_report_masks_a_checks_password_and_says_so(brain, repo, kind):
    start(brain, "DB_PASSWORD=first12345 true", expect="^|password=hunter2")
    brain("goal requirement edit", id="C1", check="DB_PASSWORD=later12345 true", reason="It changed")
    brain("goal complete", run=True)
    result = brain("goal report", **{"as": kind})
    assert not [word for word in ("first12345", "later12345", "hunter2") if word in json.dumps(result)]
    assert result["masked"]
    assert result["notices"][0] in result["report"]
    assert brain("goal show", goal="G1")["criteria"][0]["check"] == "DB_PASSWORD=later12345 true"


def test_a_masked_contract_neither_runs_nor_passes(brain, repo, tmp_path):
    start(brain, f"touch {tmp_path}/ran; {NO_LEAK}", "true")
    brain("goal report", out="goal.yaml", **{"as": "contract"})
    status, result = cli("check", "goal.yaml")
    assert (status, [each["verdict"] for each in result["results"]]) == (1, ["failed", "verified"])
    assert "[masked]" in cli("goal", "create", "--from", "goal.yaml")[1]["error"]["message"]
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("column", ["command", "expect"])
def test_a_check_that_was_stored_masked_proves_nothing_until_it_is_amended(brain, repo, tmp_path, column):
    start(brain, f"echo ran | tee -a {tmp_path}/runs", expect="ran")
    brain("verify run")
    sql(f"UPDATE requirements SET {column} = {column} || ' # [masked]' WHERE label = 'C1'")
    assert brain.error("verify run")["code"] == "refused"
    assert kinds(brain.error("goal complete", run=True))[0] == "masked_check"
    assert (tmp_path / "runs").read_text() == "ran\n"
    brain("goal requirement edit", id="C1", check="echo ran", expect="ran", reason="It was masked")
    assert brain("goal complete", run=True)["completion"] == "proved"


def test_a_recheck_and_a_solution_leave_a_masked_check_alone(brain, repo, tmp_path):
    start(brain, "true")
    brain("goal complete", run=True)
    brain("failure add", message="No connection", check="false")
    for table in ("requirements", "failures"):
        sql(f"UPDATE {table} SET command = 'touch {tmp_path}/ran # [masked]' WHERE command IS NOT NULL")
    assert brain.error("goal recheck")["code"] == "refused"
    assert "masked" in brain("goal recheck", all=True)["notices"][0]
    assert not brain("failure solution add", failure="F1", text="Restarted")["resolved"]
    assert not (tmp_path / "ran").exists()


def test_a_solution_and_a_guard_do_not_repeat_a_checks_password(brain, repo):
    write(repo, {"test_a.py": "def test_login(): pass\n"})
    start(brain, "echo 1 passed in 0.1s # pytest -k 'test_login[password=short1]'", guard=["test_a.py"])
    brain("goal requirement edit", id="C1", check="pytest -k 'test_login[password=short1]'", reason="Real")
    brain("failure add", message="No config", check="DB_PASSWORD=test12345 test -f config")
    write(repo, {"config": ""})
    assert brain("failure solution add", failure="F1", text="Added it")["resolved"]
    kept = str(sql("SELECT content FROM blobs UNION ALL SELECT reproduction FROM solutions"))
    assert "test_login" in kept
    assert "short1" not in kept
    assert "test12345" not in kept
