"""Which goal a command means, and picking a goal up again."""

from central_brain.core import clock
from central_brain.surfaces.cli.text import render
from tests.goals.steps import ids, ready_to_complete, refused, start, verify
from tests.support import commit, contract, git, make_repository, sql, write
from tests.surfaces.brief_answers import checked


def current(brain):
    return brain("goal current").get("id")


def idle_for(days):
    sql("UPDATE goals SET active_at = ?", clock.now(days_ago=days))


def test_the_current_goal_is_the_open_one_last_worked_on(brain, repo):
    first, second = start(brain), start(brain, title="Second")
    assert current(brain) == second
    brain("goal show", goal=first)
    assert current(brain) == second
    verify(brain, goal=first)
    assert current(brain) == first
    brain("goal cancel", goal=first, reason="Dropped.")
    assert current(brain) == second


def test_another_worktree_reads_the_projects_goal_but_must_name_it_to_write(brain, repo, monkeypatch):
    goal = start(brain)
    git(repo, "worktree", "add", "-q", repo.with_name("side"))
    monkeypatch.chdir(repo.with_name("side"))
    assert brain("goal show")["id"] == goal
    assert goal in str(refused(brain, "verify add", criterion="C1", verdict="failed", actual="1 failed"))
    verify(brain, goal=goal)
    verify(brain)


def test_another_worktrees_goal_is_placed_and_status_does_not_judge_it_here(brain, repo, monkeypatch):
    side = repo.with_name("side")
    git(repo, "worktree", "add", "-q", side)
    write(repo, {"tests/test_limit.py": "def test_limit():\n    assert 1 + 1 == 2\n"})
    commit(repo)
    goal = brain("goal create", title="Limit it", check="pytest -q", start=True)["id"]
    at_home = brain("goal converge")
    assert "elsewhere" not in at_home | brain("status")["goal"] | brain("goal current")
    assert "notices" not in brain("goal report")

    monkeypatch.chdir(side)
    where = f"{goal} is being worked on in another worktree, {repo}."
    status = brain("status")
    assert (status["findings"], status["waiting"], status["next"]) == ([], [], "brain setup")
    assert where in checked(status, "status")["goal"]["elsewhere"]
    assert "is being worked on in another worktree" in render(status, "status")
    for name in ("goal current", "goal show", "goal converge"):
        answer = checked(brain(name), name)
        assert (where in answer["elsewhere"], answer["next"]) == (True, "brain goal create --help"), name
    # Asked outright, it judges the files that the caller is looking at, and no others.
    assert brain("goal converge")["findings"] == brain("goal converge", goal=goal)["findings"]
    assert brain("goal converge")["findings"] != at_home["findings"]
    assert where in refused(brain, "goal resume")["message"]
    assert where in brain("context get")["context"]
    assert where in brain("goal report")["notices"][0]

    resumed = brain("goal resume", goal=goal)
    assert str(repo) in resumed["notices"][0]
    assert "check_weakened" in [each["kind"] for each in brain("status")["findings"]]


def test_a_goal_with_no_worktree_here_is_not_said_to_be_in_one(brain, repo):
    start(brain)
    sql("UPDATE goal_worktrees SET worktree = ?", f"{repo}-removed")
    assert f"in {repo}-removed, which is gone." in brain("status")["goal"]["elsewhere"]
    sql("DELETE FROM goal_worktrees")
    assert "came by import or sync" in brain("status")["goal"]["elsewhere"]
    assert "another worktree" not in brain("context get")["context"]


def test_each_worktree_has_its_own_current_goal(brain, repo, monkeypatch):
    first = start(brain)
    git(repo, "worktree", "add", "-q", repo.with_name("side"))
    monkeypatch.chdir(repo.with_name("side"))
    assert start(brain, title="Second") == current(brain)
    (repo / "api").mkdir()
    monkeypatch.chdir(repo / "api")
    assert current(brain) == first


def test_another_projects_goal_is_neither_current_nor_listed(brain, repo, monkeypatch):
    goal = start(brain)
    monkeypatch.chdir(make_repository(repo.with_name("blog"), {"index.md": "Hello\n"}))
    assert current(brain) is None
    assert refused(brain, "goal show")["code"] == "not_found"
    assert (ids(brain("goal list")), ids(brain("goal list", all_projects=True))) == ([], [goal])


def test_an_idle_goal_is_skipped_until_it_is_resumed(brain, repo, monkeypatch):
    goal = start(brain)
    idle_for(6)
    assert current(brain) == goal
    idle_for(8)
    assert current(brain) is None
    assert goal in str(refused(brain, "verify add", criterion="C1", verdict="failed", actual="1 failed"))
    with monkeypatch.context() as patch:
        patch.setenv("BRAIN_STALE_DAYS", "30")
        assert current(brain) == goal
    brain("goal resume", goal=goal)
    assert current(brain) == goal


def test_a_blocked_goal_cannot_complete_until_it_is_resumed(brain):
    goal = ready_to_complete(brain)
    assert brain("goal block", goal=goal, reason="Waiting for a key.")["status"] == "blocked"
    assert "Waiting for a key." in str(brain("goal show", goal=goal))
    assert ids(brain("goal list", status="blocked")) == [goal]
    assert "resume" in refused(brain, "goal complete", goal=goal)["fix"]
    assert brain("goal resume", goal=goal)["status"] == "active"
    assert brain("goal complete")["status"] == "completed"


def test_blocking_and_resuming_is_no_way_round_the_lock(brain):
    brain("goal create", **contract(objective=None))
    brain("goal block", goal="G1", reason="Waiting for the owner.")
    assert brain("goal resume", goal="G1")["status"] == "draft"


def test_resume_tells_a_newcomer_everything(brain, repo, monkeypatch):
    brain("knowledge add", text="Never add a service.", category="principle")
    lines = {"constraints": ["Stay under 5 ms"], "exclusions": ["Billing"], "assumptions": ["One region"]}
    start(brain, **lines, principles=[{"id": "K1", "mode": "honoured"}])
    brain("work claim", id="W1")
    brain("work abandon", id="W1", reason="The clock drifts.")
    brain("failure add", message="KeyError: bucket")
    brain("failure solution add", failure="F1", text="Use defaultdict", verdict="failed")
    monkeypatch.setenv("BRAIN_AGENT", "codex")
    resumed = brain("goal resume")
    expected = [
        *("One client cannot starve", "101st request", "429 with Retry-After", "Never add a service."),
        *("Stay under 5 ms", "Billing", "One region", "Token bucket", "The clock drifts."),
        *("KeyError: bucket", "Use defaultdict", "missing_evidence"),
    ]
    assert [text for text in expected if text not in str(resumed)] == []
    assert resumed["next"].startswith("brain ")
