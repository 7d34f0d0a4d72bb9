import json
import shlex
import subprocess

import pytest

from central_brain import api
from central_brain.surfaces import registry
from central_brain.surfaces.brief import excerpts, table
from central_brain.workspace.fingerprint import advice
from tests.proof import shop
from tests.support import BRAIN, cli, contract, write
from tests.surfaces.brief_answers import checked, left_out, size

NOISE = "".join(f"INFO step {n} went well\n" for n in range(80))


def test_every_operation_has_a_brief_answer():
    assert table.SHAPES.keys() == {each.name for each in registry.everything()}


def test_the_test_of_a_projection_sees_a_new_key_a_changed_value_and_an_unmarked_cut():
    whole = {"id": "G1", "title": "One two", "items": [{"id": "C1"}, {"id": "C2"}]}
    assert left_out({"title": "One…", "items": [{"id": "C2"}]}, whole) == {"items": 1}
    for part in ({"name": "x"}, {"id": "G2"}, {"title": "One"}, {"items": [{"id": "C2"}, {"id": "C1"}]}):
        assert left_out(part, whole) is None


def test_a_red_run_names_the_failing_test_and_a_weak_completion_its_doubt(brain, repo, monkeypatch):
    monkeypatch.setenv("BRAIN_AGENT", "codex")
    noisy = shop.FILES[shop.TESTS].replace(
        "def test_discount():", f"def test_discount():\n    print({NOISE!r})"
    )
    shop.stock(repo, {shop.TESTS: noisy})
    shop.begin(brain)

    status, refused = cli("goal", "complete", "--run", "--brief")
    assert (status, refused["error"]["code"]) == (1, "refused")
    assert size(refused) < 2500
    assert "FAILED tests/test_cart.py::test_discount - assert 18 == 12" in refused["error"]["message"]
    status, red = cli(*shlex.split(refused["error"]["fix"])[1:])
    assert (status, red["passed"], red["more"]["see"]) == (1, False, "brain goal converge G1")
    assert size(red) < 2500
    assert red["results"][0]["failed_tests"] == ["tests/test_cart.py::test_discount"]
    assert "assert 18 == 12" in red["results"][0]["tail"]

    shop.edit(shop.TESTS, "== 12", "== 18")
    accepted = checked(brain("verify accept", criterion="C1", reason="It is a surcharge"), "verify accept")
    done = checked(brain("goal complete", run=True), "goal complete")
    assert "waits for the owner as P1" in accepted["notices"][0]
    assert (done["assurance"], "own_waiver" in json.dumps(done["doubts"])) == ("weak", True)
    assert max(size(accepted), size(done)) < 600


def test_two_hundred_criteria_fit_whether_they_pass_or_fail(brain, repo):
    criteria = [{"claim": f"Limit № {n} holds", "verify": "command", "check": "cat ok"} for n in range(200)]
    work = [{"title": "Add it", "serves": [f"C{n + 1}" for n in range(200)]}]
    made = checked(brain("goal create", **contract(criteria=criteria, work=work), start=True), "goal create")
    assert made["work"] == [{"id": "W1"}]
    brain("work done", ids=["W1"])

    refused = checked(api.call("goal complete", {"run": True}), "goal complete")
    assert size(refused) < 2500
    assert "No such file" in refused["error"]["message"]
    assert len(refused["error"]["findings"]) + refused["more"]["error.findings"] >= 200

    write(repo, {"ok": "yes"})
    green = [checked(brain(name), name) for name in ("verify run", "goal converge", "goal complete")]
    assert green[-1]["status"] == "completed"
    assert max(map(size, [made, *green])) < 600


@pytest.mark.parametrize(
    "failure",
    [
        "--- FAIL: TestTotal (0.00s)\n    cart_test.go:9: got 18, want 12",
        "  ● total › subtracts\n    Expected: 12\n    Received: 18",
        "---- total stdout ----\nthread 'total' panicked at src/lib.rs:9:5:\n  left: 18\n right: 12",
        "not ok 2 - subtracts\n  error: 18 !== 12",
        "FAIL: test_total (test_cart.Cart)\nAssertionError: 18 != 12",
    ],
)
def test_an_excerpt_finds_the_failure_in_the_middle_of_a_log(failure):
    cut = excerpts.of_output(f"{NOISE}{failure}\n{NOISE}Ran in 1s", 400)
    assert failure in cut
    assert cut.startswith("…\n")
    assert cut.endswith("Ran in 1s")
    assert len(cut.encode()) <= 400


def test_a_suggested_command_stays_brief_and_still_runs(brain, repo):
    full = {"id": "G1", "status": "draft", "next": "brain goal block -- G1 '-a b'"}
    assert checked(full, "goal set")["next"] == "brain goal block --brief -- G1 '-a b'"
    for command in ("brain proposal apply P1", "brain goal create --help", "brain check && git push"):
        assert checked(full | {"next": command}, "goal set")["next"] == command


def test_the_option_goes_before_the_command_too_and_with_text(brain, repo):
    brain("goal create", **contract())
    assert cli("--brief", "goal", "converge") == cli("goal", "converge", "--brief")
    printed = subprocess.check_output([BRAIN, "goal", "lock", "--brief", "--format", "text"], text=True)
    assert "brain goal show G1" in printed
    assert "Next: brain goal start G1 --brief" in printed


def test_doubts_do_not_crowd_out_what_blocks_a_goal(brain, repo):
    brain("goal create", title="Keep it up", check="true", start=True)
    brain("failure add", message="The server crashes at start")
    for words in (["verify", "run"], ["goal", "converge"], ["status"]):
        _, answer = cli(*words, "--brief")
        assert "open_failure" in [each["kind"] for each in answer["findings"]], words
        assert size(answer) < 2500


@pytest.mark.parametrize("others", [[], ["own_waiver"], ["own_waiver", "suspect_change"]])
def test_a_weak_goal_keeps_its_advice_and_its_next_step(others):
    fix = "brain prove 'Subtract the discount from the total' --check '.venv/bin/python -m pytest -q'"
    cure = "Add a test that fails without it."
    message = f"Every required check passed before as well, so none shows the work. {cure}"
    doubts = [{"kind": "passed_before", "subject": "G1", "message": message, "fix": fix}]
    accept = "brain verify accept C1 -g G1 --reason REASON"
    doubts += [{"kind": kind, "subject": "C1", "message": "Why " * 30, "fix": accept} for kind in others]
    full = {"id": "G1", "status": "completed", "completion": "proved", "assurance": "weak", "doubts": doubts}
    answer = checked(full | {"title": "Subtract", "next": None}, "prove")
    first = answer["doubts"][0]
    assert (first["fix"], first["message"].endswith(cure)) == (f"{fix} --brief", True)
    assert size(answer) < 600


@pytest.mark.parametrize("limit", [300, 2000])
def test_an_excerpt_spends_nothing_on_passing_tests(limit):
    passing = "".join(f" ✓ a.test.ts > handles error {n}\n" for n in range(14))
    failing = " FAIL  a.test.ts > base\nAssertionError: expected 1 to be 2\n Tests  1 failed"
    assert excerpts.of_output(passing + failing, limit) == f"…\n{failing}"


def test_an_excerpt_keeps_what_a_failure_quotes():
    failing = "FAIL: test_cli\nAssertionError: output differs, got:\nmigrating ... ok\nPASS 3 of 4\nFAILED"
    assert excerpts.of_output(f"test_api ... ok\n{failing}", 2000) == f"…\n{failing}"


def test_a_list_that_is_dropped_for_room_is_counted():
    others = [{"id": f"G{n}", "status": "active"} for n in range(2, 6)]
    full = {"other_goals": others, "next": f"brain prove {'x' * 480}"}
    answer = checked(full, "status")
    assert ("other_goals" in answer, answer["more"]["other_goals"]) == (False, 4)


def test_a_brief_goals_snippet_does_not_repeat_its_title(brain, repo):
    brain("goal create", title="Keep the fragment", check="true")
    (hit,) = [each for each in brain("search", query="fragment")["items"] if each["kind"] == "goal"]
    assert (hit["title"], hit["snippet"]) == ("Keep the fragment", "")


@pytest.mark.parametrize(
    ("kind", "message", "kept"),
    [
        (
            "before_unknown",
            "It is not known whether C1 failed before. In a copy, it fails too. ",
            "In a copy",
        ),
        (
            "other_checkout",
            "The check of C1 loads the project from /code/shop, so it may not. ",
            "/code/shop",
        ),
    ],
)
def test_a_doubt_that_is_cut_keeps_its_cause(kind, message, kept):
    doubt = {"kind": kind, "subject": "C1", "message": message + "It said more. " * 60, "fix": "brain check"}
    full = {"id": "G1", "status": "completed", "assurance": "weak", "doubts": [doubt], "next": None}
    assert kept in checked(full, "prove")["doubts"][0]["message"]


def test_the_advice_on_a_large_file_outlasts_the_cut():
    notice = advice.sentence({"big.bin": "300 MiB"}) + " To do so: " + "x" * 600
    answer = checked({"id": "G1", "status": "active", "notices": [notice], "next": None}, "goal lock")
    assert answer["notices"][0].startswith("Have git ignore big.bin")
