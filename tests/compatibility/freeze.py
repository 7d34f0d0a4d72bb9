"""`pytest tests/compatibility/freeze.py` stores a ledger, an export and an archive in today's formats."""

import json
from pathlib import Path

import zstandard

from central_brain.ledger import database
from central_brain.surfaces.caller import current_home
from tests.compatibility import scenario
from tests.support import sql, write

ROLLOUT = "22222222-bbbb-4bbb-8bbb-000000000002"


def dump():
    """The ledger as SQL. `iterdump` is not used: it treats full-text tables differently in each Python."""
    objects = sql("SELECT type, name, sql FROM sqlite_master WHERE sql IS NOT NULL ORDER BY rowid")
    objects = [each for each in objects if not each[1].startswith(("sqlite_", "search_text_"))]
    tables = {name: text for kind, name, text in objects if kind == "table"}
    yield from (f"PRAGMA application_id = {sql('PRAGMA application_id')[0][0]}", "PRAGMA foreign_keys = OFF")
    yield "BEGIN"
    yield from tables.values()
    for name in [*tables, "sqlite_sequence"]:
        if name == "sqlite_sequence":
            yield "DELETE FROM sqlite_sequence"
        columns = [f'"{row[1]}"' for row in sql(f"PRAGMA table_info({name})")]
        columns = ["rowid", *columns] if "VIRTUAL" in tables.get(name, "") else columns
        target = f"{name} ({', '.join(columns)})" if columns[0] == "rowid" else name
        for row in sql(f"SELECT {', '.join(f'quote({column})' for column in columns)} FROM {name}"):
            yield f"INSERT INTO {target} VALUES ({', '.join(row)})"
    yield from (text for kind, _, text in objects if kind != "table")
    yield "COMMIT"


def _redact_a_compressed_rollout(brain):
    """It leaves a `drop` line in the manifest."""
    rows = [
        {"type": "session_meta", "payload": {"id": ROLLOUT, "cwd": "/example/shop"}},
        {"type": "event_msg", "payload": {"type": "user_message", "message": "The passphrase is wombat."}},
    ]
    path = Path.home() / f".codex/sessions/rollout-{ROLLOUT}.jsonl.zst"
    path.parent.mkdir(parents=True)
    path.write_bytes(zstandard.compress("".join(f"{json.dumps(row)}\n" for row in rows).encode()))
    brain("history record")
    (hit,) = brain("history search", query="wombat", all_projects=True)["items"]
    brain("history redact", file=hit["file"], lines="2-2", reason="A passphrase")


def test_the_present_formats_are_stored_once(brain, tmp_path, monkeypatch):
    folder = Path(__file__).with_name("stored") / database.REVISIONS[-1]
    assert not folder.exists(), f"{folder} exists, and stored data is never rewritten."
    call = scenario.Recorder()
    scenario.fill(call, repo := scenario.shop(tmp_path, monkeypatch))
    write(repo, scenario.FILES)
    brain("verify add", goal="G3", criterion="C1", verdict="verified", type="test", actual="1 passed")
    scenario.converse("/example/shop")
    _redact_a_compressed_rollout(brain)
    scenario.redact(call)
    brain("export", path=str(tmp_path / "export.jsonl"))
    archive = Path(current_home().path("archive"))
    held = {
        str(p.relative_to(archive)): p.read_text("utf-8") for p in sorted(archive.rglob("*")) if p.is_file()
    }
    files = {
        "ledger.sql": "".join(f"{statement};\n" for statement in dump()),
        "export.jsonl": (tmp_path / "export.jsonl").read_text(encoding="utf-8"),
        "archive.json": json.dumps(held, indent=1) + "\n",
        "repository.json": json.dumps(scenario.FILES, indent=1) + "\n",
    }
    write(folder, {name: text.replace(str(tmp_path), "/example") for name, text in files.items()})
