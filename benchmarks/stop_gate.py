"""Each hook with standing checks, in a 50,000-file repository that has uncommitted files."""

import itertools
import os
import time

from benchmarks import fingerprint, hooks, measure

STANDING = '[[checks]]\nname = "tests"\nrun = "pytest -q"\n'
EDITED = "package0/module0/file0.py"
DONE = {"last_assistant_message": "Done. The rate is set in limits.py. Want me to change it?"}


def shell(command, output=""):
    given = {"tool_input": {"command": command}, "tool_response": {"stdout": output}}
    return {"tool_name": "Bash", "duration_ms": 50, "session_id": "working", **given}


def time_hook(name, event, fields, target=2):
    outputs = []
    hooks.time_hook(name, hooks.hook(event, itertools.repeat(fields), outputs), target)
    return outputs


def main():
    with measure.scratch() as folder:
        root = folder / "repository"
        root.mkdir()
        (root / ".brain.toml").write_text(STANDING)
        fingerprint.build(root)
        os.chdir(root)
        for number in range(10):
            (root / f"new{number}.py").write_text("value = None\n")
        measure.command([measure.BRAIN, "knowledge", "add", "The rate limit is set in limits.py"])()
        assert all(b"brain check" in each for each in time_hook("session start", "SessionStart", {}))
        began = time.perf_counter()
        for name in ("asking", "working"):
            hooks.hook("SessionStart", iter([{"session_id": name}]), [])()
            hooks.await_captures()
        measure.report("  with its detached capture", (time.perf_counter() - began) / 2, "s")
        time_hook(
            "prompt", "UserPromptSubmit", {"session_id": "asking", "prompt": "Where is the rate limit set?"}
        )
        assert not any(
            time_hook("Stop, with no edit and no command", "Stop", {"session_id": "asking", **DONE})
        )
        (root / EDITED).write_text("value = None\n")
        edit = {"tool_name": "Edit", "tool_input": {"file_path": EDITED}, "session_id": "working"}
        time_hook("tool hook, an edit", "PostToolUse", edit)
        time_hook("tool hook, a command", "PostToolUse", shell("cd api && ./generate | tail -3"))
        time_hook(
            "tool hook, a test run", "PostToolUse", shell("uv run pytest -q", "." * 4000 + "\n9 passed")
        )
        stops = time_hook("Stop, after an edit", "Stop", {"session_id": "working", **DONE}, None)
        assert b"Next: brain check" in stops[0]
        measure.command([measure.BRAIN, "goal", "create", "Raise the limit", "--check", "true", "--start"])()
        assert all(b"G1" in each for each in time_hook("session start, with a goal", "SessionStart", {}))


if __name__ == "__main__":
    main()
