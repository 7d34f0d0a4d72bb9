import shutil

from tests.history.keepsakes import ID, append, archived, converse, corrupt, delete, row
from tests.support import cli


def claude(brain):
    (agent,) = brain("history health")["agents"]
    return agent


def test_unknown_is_never_healthy(brain, home):
    result = brain("history health", strict=True)
    assert (result["ok"], result["status"], result["captured_at"]) == (False, "unknown", None)
    assert not (home / ".central-brain/archive").exists()
    converse(home)
    assert (claude(brain)["status"], claude(brain)["holds_all_deleted"]) == ("unknown", None)
    brain("history record")
    shutil.rmtree(home / ".claude")
    assert claude(brain)["status"] == "unknown"
    assert not brain("history health", strict=True)["ok"]


def test_strict_exits_1_until_a_pass_has_taken_everything(brain, home):
    transcript = converse(home)
    brain("history record")
    status, result = cli("history", "health", "--strict")
    assert (status, result["status"], result["not_installed"]) == (0, "fresh", ["codex", "cursor", "pi"])
    assert result["captured_at"]
    append(transcript, row("More."))
    assert (claude(brain)["status"], claude(brain)["waiting"]) == ("stale", 1)
    assert brain("history health")["ok"]
    assert cli("history", "health", "--strict")[0] == 1
    brain("history record")
    assert claude(brain)["status"] == "fresh"


def test_a_pass_leaves_nothing_waiting_whatever_the_files_are(brain, home):
    transcript = converse(home)
    brain("history record")
    transcript.touch()
    transcript.with_name("empty.jsonl").touch()
    transcript.with_name("half.jsonl").write_text('{"type":')
    brain("history record")
    assert claude(brain)["status"] == "fresh"


def test_what_the_host_deleted_is_counted_and_its_copy_is_hashed(brain, home):
    transcript = converse(home)
    brain("history record")
    delete(transcript)
    agent = claude(brain)
    assert (agent["deleted_ids"], agent["deleted_files"], agent["holds_all_deleted"]) == ([ID], 3, True)
    assert agent["status"] == "fresh"
    corrupt(archived(home))
    agent = claude(brain)
    assert (agent["status"], agent["holds_all_deleted"]) == ("stale", False)
    assert agent["incomplete"] == [str(archived(home))]


def test_a_file_deleted_with_half_a_line_is_not_held_in_full(brain, home):
    transcript = converse(home)
    append(transcript, '{"type":')
    brain("history record")
    delete(transcript)
    assert claude(brain)["holds_all_deleted"] is False


def test_doctor_fails_on_an_archived_file_that_changed_or_is_missing(brain, home):
    def status():
        return [check["status"] for check in brain("doctor")["checks"] if check["name"] == "archive"]

    assert status() == []
    converse(home)
    brain("history record")
    assert status() == ["ok"]
    corrupt(archived(home))
    assert status() == ["fail"]
    archived(home).unlink()
    assert status() == ["fail"]


def test_a_muted_project_does_not_make_its_agent_stale(brain, home, repo):
    transcript = converse(home)
    transcript.write_text(transcript.read_text().replace("/work/shop", str(repo)))
    brain("knowledge add", text="The limiter keeps its keys in Redis.")
    brain("project mute")
    assert brain("history record")["muted"] == 3
    assert (claude(brain)["status"], claude(brain)["on_host"]) == ("fresh", 3)


def test_a_copy_that_was_changed_while_its_source_is_there_waits_for_a_pass(brain, home):
    converse(home)
    brain("history record")
    append(archived(home), row("Not from the host."))
    assert (claude(brain)["status"], claude(brain)["waiting"]) == ("stale", 1)
    brain("history record")
    assert claude(brain)["status"] == "fresh"
