"""Input past each stated limit is refused by the real command, in a process short of memory."""

import json
import subprocess
import sys

import pytest

from central_brain.rules import limits
from tests.support import BRAIN

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces RLIMIT_AS.")
CAP = 400 * 2**20
LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(28))
DOCUMENTS = {
    "text": lambda: json.dumps({"title": "A", "objective": "x" * (limits.TEXT_BYTES + 1)}),
    "JSON nesting": lambda: '{"title": ' + "[" * 1_000_000,
    "YAML nesting": lambda: "title:\n" + "- " * 1_000_000,
    "aliases": lambda: LAUGHS,
    "criteria": lambda: json.dumps({"title": "A", "criteria": [{"claim": "A"}] * (limits.CRITERIA + 1)}),
}


def capped(*words, stdin=subprocess.DEVNULL):
    script = f'ulimit -v {CAP // 1024} && ulimit -t 20 && exec "$@"'
    done = subprocess.run(
        ["sh", "-c", script, "sh", BRAIN, *words], stdin=stdin, capture_output=True, text=True
    )
    assert "Traceback" not in done.stderr
    return done


@pytest.fixture
def huge(tmp_path):
    """One sparse line, larger than the memory allowed."""
    with open(tmp_path / "huge", "wb+") as file:
        file.truncate(2 * CAP)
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
