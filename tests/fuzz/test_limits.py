"""Input past each stated limit is refused by the real command, in a process short of memory."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from central_brain.core import limits
from tests.support import BRAIN, contract

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces RLIMIT_AS.")
CAP = 400 * 2**20
SIZE = 2 * CAP
LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(28))
DOCUMENTS = {
    "text": lambda: json.dumps({"title": "A", "objective": "x" * (limits.TEXT_BYTES + 1)}),
    "JSON nesting": lambda: '{"title": ' + "[" * 1_000_000,
    "YAML nesting": lambda: "title:\n" + "- " * 1_000_000,
    "aliases": lambda: LAUGHS,
    "criteria": lambda: json.dumps({"title": "A", "criteria": [{"claim": "A"}] * (limits.CRITERIA + 1)}),
}


def capped(*words, stdin=subprocess.DEVNULL, program=BRAIN):
    script = f'ulimit -v {CAP // 1024} && ulimit -t 20 && exec "$@"'
    done = subprocess.run(
        ["sh", "-c", script, "sh", program, *words], stdin=stdin, capture_output=True, text=True
    )
    assert "Traceback" not in done.stderr
    return done


@pytest.fixture
def huge(tmp_path):
    """One sparse line, larger than the memory allowed."""
    with open(tmp_path / "huge", "wb+") as file:
        file.truncate(SIZE)
        yield file


@pytest.mark.parametrize("limit", DOCUMENTS)
def test_a_contract_past_a_limit_is_refused(limit, tmp_path):
    (tmp_path / "goal.yaml").write_text(DOCUMENTS[limit]())
    done = capped("goal", "create", "--from", tmp_path / "goal.yaml")
    assert json.loads(done.stdout)["error"]["code"] == "too_large"


def test_a_file_or_stream_larger_than_memory_is_refused(huge):
    for source in (huge.name, "-"):
        done = capped("goal", "create", "--from", source, stdin=huge)
        assert json.loads(done.stdout)["error"]["code"] == "too_large"


def test_a_hook_payload_larger_than_memory_is_ignored(huge, home):
    done = capped("hook", stdin=huge)
    assert (done.returncode, done.stdout) == (0, "")
    assert not any("MemoryError" in log.read_text() for log in home.rglob("*.log"))


def test_an_import_line_larger_than_memory_is_one_problem(huge):
    huge.write(b'{"format": "central-brain", "version": 1}\n')
    huge.seek(0, 2)
    huge.write(b'\n{"end": true}\n')
    huge.flush()
    assert [problem["line"] for problem in json.loads(capped("import", huge.name).stdout)["problems"]] == [2]


def test_another_tools_line_larger_than_memory_is_one_problem(huge, tmp_path):
    huge.write(b'{"id": "bd-1", "title": "Kept"}\n')
    huge.flush()
    result = json.loads(capped("import", Path(huge.name).rename(tmp_path / "issues.jsonl")).stdout)
    assert (result["added"], [problem["line"] for problem in result["problems"]]) == (1, [2])


def test_a_vault_note_larger_than_memory_is_one_problem_and_is_left_alone(brain, huge, tmp_path):
    brain("knowledge add", text="Kept")
    brain("export", path=str(vault := tmp_path / "vault"), **{"as": "vault"})
    (note,) = (vault / "entries").iterdir()
    Path(huge.name).replace(note)
    assert [each["file"] for each in json.loads(capped("import", vault).stdout)["problems"]] == [str(note)]
    assert json.loads(capped("export", vault, "--as", "vault").stdout)["left_alone"] == [
        f"entries/{note.name}"
    ]


def test_a_guarded_file_larger_than_memory_is_seen_to_change(brain, repo, huge):
    (repo / "test_a.py").write_text("def test_a(): pass\n")
    criterion = {"claim": "It holds", "verify": "command", "check": "true", "guard": ["test_a.py"]}
    brain("goal create", **contract(criteria=[criterion]), start=True)
    Path(huge.name).replace(repo / "test_a.py")
    assert "check_weakened" in capped("goal", "converge").stdout


def test_a_transcript_line_larger_than_memory_is_passed_over(huge):
    huge.seek(0, 2)
    huge.write(b"\n")
    huge.flush()
    script = (
        "import sys; from central_brain.history.transcripts.reading import next_line; "
        "print(next_line(open(sys.argv[1], 'rb')))"
    )
    assert capped("-c", script, huge.name, program=sys.executable).stdout == f"(b'', {SIZE + 1}, True)\n"
