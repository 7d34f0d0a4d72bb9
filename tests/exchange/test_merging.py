"""Export and import between ledgers."""

import json
import random
import re
from pathlib import Path

import pytest

from central_brain import api
from central_brain.exchange import spool
from central_brain.ledger import portable
from central_brain.ledger.schema import Base
from tests.support import contract, git, sql
from tests.surfaces.brief_answers import checked

CHECKED = [{"claim": "It holds", "verify": "command", "check": "true"}]
VERIFIED = {"criterion": "C1", "verdict": "verified", "type": "test", "actual": "1 passed"}


def act(seed, steps):
    """Random operations. Many are refused, which is fine."""
    pick = random.Random(seed)
    for _ in range(steps):
        n, text = pick.randint(1, 3), f"Note {pick.random()} 缓存\n[[Title {pick.randint(1, 3)}]]\u2028"
        text += f"[[K{pick.randint(1, 9)}]]"
        name, arguments = pick.choice(
            [
                ("knowledge add", {"text": text, "title": f"Title {n}", "tags": ["a"]}),
                ("knowledge add", {"text": text, "supersedes": n}),
                ("knowledge add", {"text": text, "propose": True}),
                ("knowledge credit", {"ids": [n]}),
                (pick.choice(["knowledge forget", "knowledge purge"]), {"id": n + 2}),
                ("proposal apply", {"ids": [n]}),
                ("goal create", contract(start=True, **({"criteria": CHECKED} if n == 1 else {}))),
                (
                    "goal requirement add",
                    {"goal": n, "text": f"Line {pick.random()}", "type": "scope", "reason": "r"},
                ),
                ("work create", {"title": text, "goal": n, "depends_on": [n]}),
                ("work done", {"ids": [n], "used": [1]}),
                ("verify add", VERIFIED | {"goal": n, "verdict": pick.choice(["verified", "failed"])}),
                ("goal complete", {"goal": n, "run": True}),
                ("failure add", {"message": text, "standalone": True}),
                ("failure solution add", {"failure": n, "text": text, "reproduction": "Again"}),
            ]
        )
        assert api.call(name, arguments).get("error", {}).get("code") not in ("unavailable", "storage")


def records(path):
    """An export without what is each machine's own: numbers, labels, order and digests."""
    text = re.sub(r"\b([KPGWF])\d+( elsewhere)?", r"\1", Path(path).read_text())
    rows = [json.loads(line) for line in text.split("\n")[1:-1]]
    own = ("id", "label", "subject", "digest")
    return sorted(json.dumps({key: value for key, value in row.items() if key not in own}) for row in rows)


def test_every_table_is_exported_but_those_that_are_derived_or_local():
    of_teams = {"team_shares", "team_unsent", "team_blobs", "team_held", "team_conflicts"}
    local = {"links", "goal_worktrees", "project_clones", *of_teams}
    assert set(Base.metadata.tables) - set(portable.TABLES) == local


@pytest.mark.parametrize("seed", range(3))
def test_a_round_trip_is_identical_and_merging_gives_the_same_in_either_order(
    brain, repo, machine, seed, monkeypatch
):
    monkeypatch.setattr(spool, "CHUNK_RECORDS", 1 + seed * 20)
    with machine("laptop") as laptop:
        act(seed, 60)
        assert brain("export", path=laptop)["total"] > 60
    with machine("desktop") as desktop:
        first = brain("import", path=laptop, accept_checks=False)
        assert (first["problems"], first["conflicts"], first["skipped"]) == ([], [], 0)
        brain("export", path=desktop)
        assert Path(desktop).read_bytes() == Path(laptop).read_bytes()
        act(seed + 100, 25)
        brain("export", path=desktop)
    with machine("laptop"):
        act(seed + 200, 25)
        brain("export", path=laptop)
    for name, other in (("laptop", desktop), ("desktop", laptop)):
        with machine(name):
            assert brain("import", path=other)["problems"] == []
            again = brain("import", path=other)
            assert (again["added"], again["updated"]) == (0, 0)
            brain("export", path=f"{name}-merged.jsonl")
    assert records("laptop-merged.jsonl") == records("desktop-merged.jsonl")


def test_two_machines_first_entries_stay_two_in_one_project(brain, repo, machine):
    with machine("laptop") as laptop:
        brain("knowledge add", text="From the laptop")
        brain("export", path=laptop)
    brain("knowledge add", text="From the desktop")
    assert brain("import", path=laptop, dry_run=True)["renumbered"] == {"K1": "K2"}
    assert brain("knowledge list")["total"] == 1
    brain("import", path=laptop)
    assert [item["id"] for item in brain("search", query="laptop")["items"]] == ["K2"]


def test_older_state_does_not_replace_newer(brain):
    brain("knowledge add", text="port 80")
    brain("export", path="old.jsonl")
    brain("knowledge add", text="port 81", supersedes="K1")
    assert brain("import", path="old.jsonl")["conflicts"][0]["kept"] == "local"
    assert [item["title"] for item in brain("knowledge list")["items"]] == ["port 81"]


def test_an_older_pass_from_elsewhere_does_not_outrank_a_newer_failure(brain, machine):
    with machine("laptop", "08:00") as laptop:
        brain("goal create", **contract(), start=True)
        brain("work done", ids=["W1"])
        brain("export", path="shared.jsonl")
    with machine("laptop", "09:00"):
        brain("verify add", **VERIFIED)
        brain("export", path=laptop)
    with machine("desktop", "10:00"):
        brain("import", path="shared.jsonl")
        brain("verify add", goal="G1", criterion="C1", verdict="failed")
        brain("import", path=laptop)
        assert brain.error("goal complete", goal="G1")["findings"][0]["kind"] == "contradicting_evidence"


@pytest.mark.parametrize("completion", ["proved", "forced"])
def test_a_status_that_its_evidence_does_not_bear_out_is_not_imported(brain, machine, completion):
    with machine("laptop") as laptop:
        brain("goal create", **contract(), start=True)
        brain("export", path=laptop)
    text = Path(laptop).read_text().replace('"status": "active"', '"status": "completed"')
    Path(laptop).write_text(text.replace('"completion": null', f'"completion": "{completion}"'))
    assert brain("import", path=laptop)["conflicts"][0]["kept"] == "gates"
    assert brain("goal show", goal="G1")["status"] == "active"
    assert brain("import", path=laptop)["updated"] == 0


def test_an_imported_check_runs_only_after_the_owner_accepts_it(brain, repo, machine, monkeypatch):
    with machine("laptop") as laptop:
        brain("goal create", **contract(criteria=CHECKED), start=True)
        brain("export", path=laptop)
    imported = brain("import", path=laptop)
    assert imported["unaccepted_checks"] == 1
    assert imported["notices"][-1].endswith(f"brain import {laptop} --accept-checks")
    tried = brain("import", path=laptop, accept_checks=True, dry_run=True)
    assert checked(tried, "import")["notices"] == ["Would accept 1 imported check."]
    assert "came by import" in brain("status")["goal"]["elsewhere"]
    assert "imported" in brain.error("goal complete", goal="G1", run=True)["message"]
    with monkeypatch.context() as patch:
        patch.setenv("BRAIN_AGENT", "codex")
        assert brain.error("verify accept", goal="G1", criterion="C1", reason="Fine")["code"] == "refused"
    brain("verify accept", goal="G1", criterion="C1", reason="Mine")
    assert brain("verify run", goal="G1")["passed"]
    again = brain("import", path=laptop, accept_checks=True)
    assert again["notices"] == ["No imported check was waiting to be accepted."]


def test_a_purge_travels_and_an_old_export_does_not_undo_it(brain, machine, home):
    with machine("laptop") as laptop:
        brain("knowledge add", text="zebrafish")
        brain("export", path="before.jsonl")
        brain("knowledge purge", id="K1")
        brain("export", path=laptop)
    for path in ("before.jsonl", laptop, "before.jsonl"):
        brain("import", path=path)
    assert not [p for p in home.rglob("*") if p.is_file() and b"zebrafish" in p.read_bytes()]


def test_bad_lines_are_named_and_the_rest_arrives_from_utf16(brain, machine):
    with machine("laptop") as laptop:
        brain("knowledge add", text="Kept 缓存")
        brain("export", path=laptop)
    header, entry, *_ = Path(laptop).read_text().splitlines()
    lines = [header, "{broken", entry.replace('"fact"', '"rumour"'), entry]
    Path(laptop).write_text("\r\n".join(lines), encoding="utf-16")
    assert [problem["line"] for problem in brain("import", path=laptop)["problems"]] == [2, 3, 4]
    assert brain("knowledge show", id="K1")["text"] == "Kept 缓存"


def test_export_replaces_neither_another_file_nor_an_export_with_nothing(brain, machine):
    with machine("laptop") as laptop:
        brain("knowledge add", text="Kept")
        brain("export", path=laptop)
    Path("notes.txt").write_text("mine")
    assert brain.error("export", path="notes.txt")["code"] == "conflict"
    assert brain.error("export", path=laptop)["code"] == "refused"
    assert "Kept" in Path(laptop).read_text()


def test_a_clone_at_another_path_sees_the_imported_memory(brain, repo, machine, tmp_path, monkeypatch):
    with machine("laptop") as laptop:
        brain("knowledge add", text="From the laptop")
        brain("export", path=laptop)
    git(tmp_path, "clone", "-q", repo, "code/shop")
    monkeypatch.chdir(tmp_path / "code/shop")
    brain("import", path=laptop)
    assert brain("knowledge list")["total"] == 1
    brain("knowledge add", text="From the desktop")
    assert [project["path"] for project in brain("project list")["items"]] == [str(tmp_path / "code/shop")]


def test_the_same_change_in_the_same_second_on_both_machines_converges(brain, machine):
    with machine("laptop", "08:00"):
        brain("work create", title="Review", standalone=True)
        brain("export", path="shared.jsonl")
    for name in ("laptop", "desktop"):
        with machine(name, "09:00") as own:
            brain("import", path="shared.jsonl")
            brain("work done", ids=["W1"])
            brain("export", path=own)
    for name, other in (("laptop", "desktop"), ("desktop", "laptop")):
        with machine(name):
            brain("import", path=f"../{other}.jsonl")
            brain("export", path=f"{name}-merged.jsonl")
    assert records("laptop-merged.jsonl") == records("desktop-merged.jsonl")


def linked(brain, id):
    return [link["title"] for link in brain("knowledge show", id=id)["links"]]


def test_links_follow_renumbered_entries_and_swaps_settle(brain, machine):
    with machine("laptop") as laptop:
        brain("knowledge add", text="Queue")
        brain("knowledge add", text="See [[K1]], [[k3#Why|it]], [[K4]] and `[[K1]]`\n```\n[[K1]]\n```")
        brain("knowledge add", text="Cache")
        brain("knowledge add", text="Wait for [[K1]]", propose=True)
        brain("export", path=laptop)
    with machine("desktop") as desktop:
        for number in range(4):
            brain("knowledge add", text=f"Unrelated {number}")
        assert brain("import", path=laptop)["renumbered"] == {"K1": "K5", "K2": "K6", "K3": "K7"}
        assert linked(brain, "K6") == ["Queue", "Cache", None]
        text = "See [[K5]], [[K7#Why|it]], [[K4 elsewhere]] and `[[K1]]`\n```\n[[K1]]\n```"
        assert brain("knowledge show", id="K6")["text"] == text
        assert brain("knowledge add", text=text)["id"] == "K6"
        assert [each["id"] for each in brain("knowledge show", id="K7")["backlinks"]] == ["K6"]
        brain("proposal apply", ids=["P1"])
        assert linked(brain, "K8") == ["Queue"]
        brain("export", path=desktop)
    for turn, (name, theirs) in enumerate([("laptop", desktop), ("desktop", laptop)] * 2):
        with machine(name) as own:
            result = brain("import", path=theirs)
            assert result["conflicts"] == []
            assert not turn or not (result["added"] or result["updated"])
            brain("export", path=own)
    with machine("laptop"):
        assert linked(brain, "K2")[:2] == ["Queue", "Cache"]
        assert linked(brain, "K8") == ["Queue"]


def test_a_later_import_names_an_entry_that_an_earlier_one_renumbered(brain, machine):
    brain("knowledge add", text="Unrelated")
    for text, more in (("Queue", {}), ("Use [[K1]]", {}), ("Queues", {"supersedes": "K1"})):
        with machine("laptop") as laptop:
            brain("knowledge add", text=text, **more)
            brain("export", path=laptop)
        brain("import", path=laptop)
    assert brain("knowledge show", id="K3")["text"] == "Use [[K2]]"
    ((subject, data),) = sql("SELECT subject, data FROM events WHERE kind = 'knowledge.superseded'")
    assert (subject, list(json.loads(data).values())) == ("K2", ["K4"])


@pytest.mark.parametrize("spelling", ["2026-01-01T17:00+09:00", "2026-01-01 03:00:00.250-05:00"])
def test_a_time_with_an_offset_is_read_as_its_instant(brain, machine, spelling):
    with machine("laptop", "08:00") as laptop:
        brain("knowledge add", text="Kept")
        brain("export", path=laptop)
    plain = Path(laptop).read_text()
    Path(laptop).write_text(plain.replace("2026-01-01T08:00:00Z", spelling))
    assert brain("import", path=laptop)["problems"] == []
    brain("export", path="again.jsonl")
    assert Path("again.jsonl").read_text() == plain


def test_a_line_in_another_encoding_is_named_and_not_garbled(brain, machine):
    with machine("laptop") as laptop:
        brain("knowledge add", text="café")
        brain("export", path=laptop)
    Path(laptop).write_text(Path(laptop).read_text(), encoding="cp1252")
    assert [problem["line"] for problem in brain("import", path=laptop)["problems"]] == [2]
    assert brain("knowledge list")["total"] == 0


def test_an_export_is_not_moved_into_a_project(brain, repo):
    brain("knowledge add", text="Kept")
    brain("export", path="all.jsonl")
    assert brain.error("import", path="all.jsonl", project="shop")["code"] == "invalid_input"


def test_every_format_gives_the_same_keys_and_counts_are_numbers(brain, repo):
    brain("knowledge add", text="Kept")
    exports = [brain("export", path="all.jsonl"), brain("export", path="vault", **{"as": "vault"})]
    imports = [brain("import", path=path) for path in ("all.jsonl", "vault", "README.md")]
    for results in (exports, imports):
        shapes = [{key: type(value) for key, value in result.items()} for result in results]
        assert all(shape == shapes[0] for shape in shapes)
    assert {type(imports[0][key]) for key in ("added", "updated", "unchanged", "skipped")} == {int}


@pytest.mark.parametrize("before", ["// From the laptop\n", "```json\n", "["])
def test_an_export_with_something_above_its_header_is_not_read_as_another_format(brain, machine, before):
    with machine("laptop") as laptop:
        brain("knowledge add", text="Kept")
        brain("export", path=laptop)
    text = Path(laptop).read_text()
    Path(laptop).write_text(before + text)
    assert "first line" in brain.error("import", path=laptop)["message"]
    Path(laptop).write_text(text.partition("\n")[2])
    assert "no format" in brain.error("import", path=laptop)["message"]


def test_numbers_that_a_tool_wrote_with_a_point_are_read_and_quoted_ones_are_named(brain, machine):
    with machine("laptop") as laptop:
        brain("knowledge add", text="Kept")
        brain("export", path=laptop)
    text = Path(laptop).read_text().replace('"id": 1', '"id": 7').replace('"title": "Kept"', '"title": ""')
    Path(laptop).write_text(text.replace('"version": 1', '"version": "1"'))
    assert brain.error("import", path=laptop)["code"] == "invalid_input"
    Path(laptop).write_text(text.replace('"id": 7', '"id": "7"'))
    assert "`id`" in brain("import", path=laptop, dry_run=True)["problems"][0]["message"]
    Path(laptop).write_text(re.sub(r'(": \d+)', r"\1.0", text))
    assert brain("import", path=laptop)["problems"] == []
    assert brain("knowledge show", id="K7")["title"] == "Kept"
