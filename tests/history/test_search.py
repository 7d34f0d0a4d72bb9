import json
import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from central_brain.core import masking
from central_brain.core.masking import first_release
from central_brain.history import archive
from central_brain.history.index import index_file
from central_brain.ledger import driver
from central_brain.surfaces.caller import current_home
from tests.support import git

TOKEN = "ghp_" + "a1B2" * 9


def row(text, day=1, kind="user", **flags):
    stamp = f"2026-03-{day:02}T10:00:00.000Z"
    return {"type": kind, "uuid": text[:40], "timestamp": stamp, "message": {"content": text}, **flags}


@pytest.fixture
def talk(home, repo):
    def talk(session, *rows, cwd=repo, mode="a"):
        path = home / ".claude/projects/shop" / f"{session}.jsonl"
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open(mode) as file:
            file.writelines(json.dumps({**row, "cwd": str(cwd)}) + "\n" for row in rows)
        return path

    return talk


@pytest.fixture
def found(brain):
    return lambda query, **options: [
        i["text"] for i in brain("history search", query=query, **options)["items"]
    ]


def test_a_citation_is_reproduced_by_sed_and_outlives_its_source(brain, talk):
    source = talk("s1", row("Hello"), row("We deploy on port 5057"))
    brain("history record")
    source.unlink()
    (item,) = brain("history search", query="deploying port")["items"]
    assert (item["conversation"], item["agent"], item["lines"]) == ("s1", "claude-code", [2, 2])
    shell = subprocess.check_output(["sh", "-c", 'sed -n 2,2p "$0" | sha256sum', item["file"]], text=True)
    assert shell.split()[0] == item["sha256"]
    cited = {"file": item["file"], "lines": "2-2"}
    got = brain("history get", **cited, expect_sha256=item["sha256"])
    assert (got["verified"], got["items"][0]["text"]) == (True, item["text"])
    assert brain("history get", **cited)["verified"]
    Path(item["file"]).write_text(Path(item["file"]).read_text().replace("5057", "5058"))
    assert not brain("history get", **cited, expect_sha256=item["sha256"])["verified"]
    assert not brain("history get", **cited)["verified"]


def test_filters_choose_by_role_origin_and_date(brain, talk, found):
    extra = row("port hook", 3, isMeta=True), row("port brief", 4, isSidechain=True)
    talk("s1", row("port asked", 1), row("port told", 2, "assistant"), *extra)
    brain("history record")
    assert found("port", order="newest") == ["port told", "port asked"]
    assert found("port", order="oldest", offset=1) == found("port", since="2026-03-02") == ["port told"]
    assert found("port", role="user") == found("port", until="2026-03-01T10:00:00Z") == ["port asked"]
    assert found("hook", include_machine=True) == ["port hook"]
    assert found("brief", include_subagents=True) == ["port brief"]
    assert found('"told port"') == found("port* OR (NEAR") == []
    assert [item["text"] for item in brain("history recent")["items"]] == ["port told", "port asked"]
    (session,) = brain("history sessions")["items"]
    assert (session["id"], session["title"], session["messages"]) == ("s1", "port asked", 2)
    (searched,) = brain("history search", query="zebra")["searched"]["agents"]
    assert (searched["agent"], searched["last_at"][:10]) == ("claude-code", "2026-03-02")


def test_forked_and_rewritten_rows_count_once(brain, talk, found):
    talk("s1", row("port one"), row("port two"))
    assert brain("history record")["indexed"] == 2
    talk("fork", row("port one"), row("port three"), {"type": "novel"})
    talk("s1", row("port four"), row("port two"), mode="w")
    passes = [brain("history record") for _ in range(2)]
    assert [(done["indexed"], done["skipped"]) for done in passes] == [(2, 1), (0, 0)]
    assert sorted(found("port")) == ["port four", "port one", "port three", "port two"]


def test_secrets_and_private_text_reach_neither_index_nor_result(brain, talk, found):
    prompt = f"deploy {TOKEN} <Private>\nzanzibar</PRIVATE> now"
    source = talk(
        "s1", row(prompt, uuid="u"), {"type": "last-prompt", "lastPrompt": "…zanzibar</PRIVATE> now"}
    )
    output = source.with_suffix("") / "tool-results/a.txt"
    output.parent.mkdir(parents=True)
    output.write_text(f"<private>\nzanzibar\n</private>\nkept {TOKEN}\n")
    brain("history record")
    assert found("deploy") == ["deploy [masked] [private] now"]
    transcript, saved = sorted(archive.load(current_home()).files)
    shown = json.dumps(
        [brain("history get", file=transcript, lines="1-2"), brain("history get", file=saved, lines="2-4")]
    )
    assert "kept [masked]" in shown
    assert not re.search(
        b"(?i)zanzibar|a1B2a1B2", shown.encode() + Path(index_file.path(current_home())).read_bytes()
    )
    assert Path(index_file.path(current_home())).stat().st_mode & 0o777 == 0o600


def test_redaction_leaves_no_byte_in_the_index(brain, talk, found):
    talk("s1", row("call qxzanzibar today"), *(row(f"port {n}") for n in range(300)))
    brain("history record")
    (item,) = brain("history search", query="qxzanzibar")["items"]
    brain("history redact", file=item["file"], lines="1-1", reason="A name")
    index = Path(index_file.path(current_home()))
    assert not any(b"xzanzibar" in file.read_bytes() for file in index.parent.glob(f"{index.name}*"))
    assert (found("qxzanzibar"), found("port 299")) == ([], ["port 299"])


def test_get_is_bounded_and_reads_only_the_archive(brain, talk):
    source = talk("s1", row("word " * 30_000))
    brain("history record")
    (file,) = archive.load(current_home()).files
    got = brain("history get", file=file, lines="1-1")
    assert got["truncated"]
    assert len(json.dumps(got)) < 22_000
    assert brain.error("history get", file=file, lines="1-2")["code"] == "invalid_input"
    for other in (str(source), "../history.db", "manifest.jsonl"):
        assert brain.error("history get", file=other, lines="1-1")["code"] == "not_found"


def test_scope_is_the_project_with_its_worktrees_and_subfolders(brain, talk, found, repo, home, monkeypatch):
    git(repo, "worktree", "add", "-q", repo.parent / "tree")
    folders = {"sub": repo / "src", "tree": repo.parent / "tree", "other": repo.parent / "shop-api"}
    (repo / "src").mkdir()
    for name, folder in folders.items():
        talk(name, row(f"port {name}"), cwd=folder)
        slug = re.sub(r"[^A-Za-z0-9]+", "-", str(folder)).strip("-")
        path = home / f".cursor/projects/{slug}/agent-transcripts/{name}.jsonl"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps({"role": "user", "message": {"content": f"port {name}"}}) + "\n")
    brain("history record")
    assert sorted(found("port")) == ["port sub", "port sub", "port tree", "port tree"]
    assert found("port", project=str(folders["other"])) == ["port other"] * 2
    assert len(found("port", all_projects=True)) == 6
    monkeypatch.chdir(home)
    assert len(found("port")) == 6


@pytest.mark.parametrize("kept", [None, 0, 10, 8192])
def test_a_deleted_or_damaged_index_is_rebuilt(brain, talk, found, kept):
    talk("s1", row("port one"))
    brain("history record")
    assert found("port") == ["port one"]
    index = Path(index_file.path(current_home()))
    data = index.read_bytes()
    index.unlink()
    if kept is not None:
        index.write_bytes(data[:kept].ljust(len(data), b"\x07"))
    assert found("port") == ["port one"]


def test_damage_to_any_one_page_is_repaired_by_a_search_that_must_catch_up(brain, talk, found):
    talk("s1", row("port one"))
    brain("history record")
    index = Path(index_file.path(current_home()))
    sound = index.read_bytes()
    for at in range(0, len(sound), 4096):
        index.write_bytes(sound[:at] + b"\x07" * 4096 + sound[at + 4096 :])
        assert found("port") == ["port one"], at


def test_a_dry_run_that_meets_damage_says_to_delete_the_index(brain, talk):
    talk("s1", row("port one"))
    brain("history record")
    index = Path(index_file.path(current_home()))
    with closing(driver.connect(str(index))) as db:
        query = "SELECT rootpage FROM sqlite_master WHERE tbl_name = 'messages'"
        pages = [page for (page,) in db.execute(query)]
    with index.open("r+b") as file:
        for page in pages:
            file.seek((page - 1) * 4096)
            file.write(b"\x07" * 4096)
    talk("s1", row("port two"))
    assert brain.error("history record", dry_run=True)["fix"] == f"rm {index}"


def test_an_index_made_under_the_first_rules_of_masking_is_rebuilt(brain, talk, found, monkeypatch):
    talk("s1", row("mail SMTP_PASS=hunter2"))
    with monkeypatch.context() as patch:
        patch.setattr(masking, "mask", lambda text: (first_release.mask(text), 0))
        brain("history record")
        assert found("hunter2") == ["mail SMTP_PASS=hunter2"]
    with closing(driver.connect(index_file.path(current_home()))) as index:
        index.execute("PRAGMA user_version = 1")
    assert (found("hunter2"), found("mail")) == ([], ["mail SMTP_PASS=[masked]"])
    assert b"hunter2" not in Path(index_file.path(current_home())).read_bytes()


def test_killed_and_concurrent_passes_lose_and_repeat_nothing(brain, talk):
    talk("s1", *(row(f"port {n} " + "filler " * 300) for n in range(1200)))
    brain("history record")
    Path(index_file.path(current_home())).unlink()
    script = (
        "import os; from central_brain.history.index import index_file; "
        "from central_brain.history import archive; from central_brain.surfaces.caller import current_home; "
        "index_file.update(current_home(), archive.load(current_home()), lambda _: os.kill(os.getpid(), 9))"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == -signal.SIGKILL
    with ThreadPoolExecutor() as pool:
        counts = list(
            pool.map(
                lambda _: index_file.update(current_home(), archive.load(current_home()), print)["indexed"],
                range(3),
            )
        )
    assert 0 < sum(counts) < 1200
    assert brain("history search", query="port")["total"] == 1200


def test_searching_before_recording_creates_nothing(found, home):
    assert found("port") == []
    assert not (home / ".central-brain").exists()
