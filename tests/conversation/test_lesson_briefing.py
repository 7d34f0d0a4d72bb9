"""What fills the briefing, what is never injected, and the count of what was shown."""

import os
from pathlib import Path

import pytest

from benchmarks import ledgers
from central_brain.conversation import queries
from central_brain.core import clock
from central_brain.ledger.reading import reading
from central_brain.memory.rules.lint import OFTEN_SHOWN
from central_brain.surfaces import caller
from central_brain.surfaces.caller import current_home
from tests.conversation.test_reminders import PNPM, given, run, tracker
from tests.support import contract, sql
from tests.surfaces.hook.support import errors

pytestmark = pytest.mark.usefixtures("repo")
REDIS = "The staging Redis cluster evicts limiter keys"


def briefed(brain):
    return brain("context get")["shown"]


def finish(brain, **options):
    goal = brain("goal create", **contract(), start=True)
    brain("work done", ids=[goal["work"][0]["id"]])
    brain("verify add", criterion="C1", verdict="verified", type="test", actual="3 passed")
    return brain("goal complete", **options)


def test_a_small_projects_agent_is_told_every_entry_with_its_date(brain):
    for number in range(20):
        brain("knowledge add", text=f"Lesson {number}. " + "Some long words. " * 40)
    found = brain("context get")
    assert (len(found["shown"]), found["omitted"], found["bytes"] <= 6000) == (20, 0, True)
    assert found["context"].count(f"[{clock.now()[:10]}]") == 20


def test_a_few_entries_are_given_whole(brain):
    brain("knowledge add", text=(text := "Some long words. " * 40 + "The crux."))
    assert text in brain("context get")["context"]


def test_lessons_come_after_rules_and_before_digests_and_a_tracker(brain, tmp_path):
    brain("knowledge add", text="A lesson", category="learning")
    brain("knowledge add", text="A global fact", **{"global": True})
    brain("knowledge add", text="A summary", category="digest")
    brain("knowledge add", text="A rule", category="convention")
    tracker(brain, tmp_path, *(f"Mend fault {number}" for number in range(300)))
    found = brain("context get")
    assert found["shown"][:5] == ["K4", "K1", "K2", "K3", "K304"]
    assert (found["bytes"] > 5700, found["omitted"] + len(found["shown"])) == (True, 304)


def test_the_order_is_by_trust_and_recency(brain, monkeypatch):
    for text in ("By a person, long ago", "By a person"):
        brain("knowledge add", text=text)
    monkeypatch.setenv("BRAIN_AGENT", "codex")
    for text in ("By an agent, and it helped", "By an agent", "By an agent, of tax.py"):
        brain("knowledge add", text=text)
    brain("knowledge credit", ids=["K3"])
    sql("UPDATE entries SET created_at = ? WHERE id = 1", clock.now(400))
    assert briefed(brain) == ["K2", "K3", "K4", "K5", "K1"]


def test_expired_and_forgotten_entries_are_neither_shown_nor_counted(brain):
    brain("knowledge add", text="Expired", expires="2020-01-01")
    brain("knowledge forget", id=brain("knowledge add", text="Forgotten")["id"])
    assert brain("context get") == {"context": "", "bytes": 0, "shown": [], "omitted": 0}


def test_a_prompt_is_not_given_what_the_briefing_showed(brain):
    brain("knowledge add", text=REDIS)
    given("SessionStart", source="startup")
    assert given("UserPromptSubmit", prompt=f"{REDIS}?") == []
    assert given("UserPromptSubmit", prompt=f"{REDIS}?", session_id="s2") == ["K1"]


def test_a_prompt_is_given_a_lesson_that_the_briefing_cut_short(brain):
    for number in range(20):
        brain("knowledge add", text=f"Lesson {number}. " + "Some long words. " * 40)
    brain("knowledge add", text="Some long words. " * 17 + REDIS)
    assert "K21" in given("SessionStart", source="startup")
    assert given("UserPromptSubmit", prompt=f"{REDIS}?") == ["K21"]


def test_a_lesson_is_recalled_before_tracker_items_that_match_better(brain, tmp_path):
    brain("knowledge add", text=f"{REDIS} whenever its memory runs low, so the policy has to stay noeviction")
    tracker(brain, tmp_path, *[REDIS] * 20, *(f"Mend fault {number}" for number in range(300)))
    assert given("UserPromptSubmit", prompt=f"{REDIS}?")[0] == "K1"


@pytest.mark.parametrize("is_imported", [False, True])
def test_a_waiver_is_found_by_search_and_never_injected(brain, tmp_path, monkeypatch, is_imported):
    reason = f"{REDIS}, so `npm install` is skipped"
    brain("goal create", **contract(), start=True)
    brain("goal complete", force=True, reason=reason)
    if is_imported:
        brain("export", path=str(tmp_path / "all.jsonl"))
        monkeypatch.setenv("BRAIN_HOME", str(tmp_path / "second"))
        brain("import", path=str(tmp_path / "all.jsonl"))
    assert [item["id"] for item in brain("search", query=REDIS, kind="entry")["items"]] == ["K1"]
    assert briefed(brain) == given("UserPromptSubmit", prompt=reason) == run("npm install") == []
    brain("goal create", title=REDIS)
    assert brain("goal intake")["related"] == []


def test_a_completed_goal_lists_what_its_conversation_was_shown_and_only_naming_earns(brain, monkeypatch):
    pnpm, redis = (brain("knowledge add", text=text)["ref"] for text in (PNPM, REDIS))
    given("SessionStart", source="startup")
    run("npm install")
    brain("knowledge add", text="Shown elsewhere")
    given("SessionStart", source="startup", session_id="s2")
    monkeypatch.setenv("CLAUDECODE", "1")
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ID", "s1")
    done = finish(brain)
    assert (done["shown"], done["credited"]) == (
        [{"id": "K1", "ref": pnpm, "title": PNPM}, {"id": "K2", "ref": redis, "title": REDIS}],
        [],
    )
    assert "brain knowledge credit ID -g G1" in str(done["notices"])
    assert [brain("knowledge credit", ids=["K1"], goal="G1")["credited"] for _ in "12"] == [["K1"], []]
    counts = [brain("knowledge show", id=name) for name in ("K1", "K2", "K3")]
    assert [(each["times_shown"], each["credits"]) for each in counts] == [(2, 1), (2, 0), (1, 0)]


def test_a_goal_earns_an_entry_one_credit_and_only_if_it_was_finished(brain):
    brain("knowledge add", text=PNPM)
    assert finish(brain, used=["K1"])["credited"] == ["K1"]
    assert brain("knowledge credit", ids=["K1"], goal="G1")["credited"] == []
    brain("goal create", **contract(), start=True)
    assert "is active" in brain.error("knowledge credit", ids=["K1"], goal="G2")["message"]
    brain("goal complete", force=True, reason="No time")
    assert "was forced" in brain.error("knowledge credit", ids=["K1"], goal="G2")["message"]


def test_lint_names_what_is_shown_often_and_never_helps(brain):
    def named():
        return [each["subject"] for each in brain("lint")["findings"] if each["kind"] == "never_helps"]

    for text, category in (("Idle", "fact"), ("Helpful", "fact"), ("A rule", "convention")):
        brain("knowledge add", text=text, category=category)
    brain("knowledge credit", ids=["K2"])
    for number in range(OFTEN_SHOWN):
        assert named() == []
        given("SessionStart", source="startup", session_id=f"c{number}")
    assert named() == ["K1"]


def test_the_count_outlasts_its_conversations(brain):
    brain("knowledge add", text=PNPM)
    for name in ("s1", "s2"):
        run("npm install", session_id=name)
        os.utime(current_home().of_conversation(name, "shown"), (0, 0))
        given("SessionEnd")
    run("npm install", session_id="s3")
    assert [path.name for path in Path(current_home().path("conversations")).glob("*.shown")] == ["s3.shown"]
    assert brain("knowledge show", id="K1")["times_shown"] == 3


def test_a_count_that_fails_is_unknown_and_costs_no_lesson(brain, monkeypatch):
    brain("knowledge add", text=PNPM)
    os.makedirs(current_home().of_conversation("s1", "shown"))
    assert run("npm install") == ["K1"]
    assert "not counted" in errors()
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ID", "s1")
    assert (brain("knowledge show", id="K1")["times_shown"], finish(brain)["shown"]) == (None, None)
    assert "cannot be read" in str(brain("lint")["notices"])


def test_the_count_of_rules_leaves_out_those_that_expired_or_are_tied_to_paths(repo):
    with ledgers.writing() as db:
        kept, expired, tied, both = (
            ledgers.add_entry(db, None, f"Rule {n}", category="convention") for n in range(4)
        )
        db.execute("UPDATE entries SET expires_at = '2999-01-01T00:00:00Z' WHERE id = ?", (kept,))
        db.execute(
            "UPDATE entries SET expires_at = '2001-01-01T00:00:00Z' WHERE id IN (?, ?)", (expired, both)
        )
        db.execute("""UPDATE entries SET when_paths = '["src/**"]' WHERE id IN (?, ?)""", (tied, both))
    with reading(caller.from_shell()) as reader:
        assert queries.count_entries(reader.db, ("principle", "convention"), ()) == 1
        assert queries.count_entries(reader.db, ("topic",), ()) == 0
