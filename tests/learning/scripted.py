"""A stand-in `claude` program that gives queued answers and records what it was sent."""

import json
import shutil
import sys

_PROGRAM = """
import fcntl, json, os, sys, time

os.environ["STARTED_IN"] = os.getcwd()
text = sys.stdin.buffer.read().decode()
os.chdir(os.path.dirname(os.path.abspath(__file__)))
with open("calls", "a+") as calls:
    fcntl.flock(calls, fcntl.LOCK_EX)
    calls.seek(0)
    number = len(calls.readlines())
    print(json.dumps({"text": text, "arguments": sys.argv[1:], "cwd": os.environ["STARTED_IN"]}), file=calls)
with open("answers") as file:
    answers = json.load(file)
answer = answers[number] if number < len(answers) else "fail"
if answer == "hang":
    time.sleep(120)
elif answer == "fail":
    sys.exit("The scripted call failed.")
else:
    result = {"type": "result", "subtype": "success", "is_error": False, "result": "Lovely weather."}
    result |= {"total_cost_usd": 0.01, "usage": {"input_tokens": 100, "output_tokens": 10}}
    print(json.dumps(result if answer == "rubbish" else result | {"structured_output": answer}))
"""


class Scripted:
    """Leaves only the stand-in and git on PATH. A call with no answer left fails."""

    def __init__(self, tmp_path, monkeypatch):
        self.folder = tmp_path / "scripted"
        self.folder.mkdir()
        (self.folder / "git").symlink_to(shutil.which("git"))
        self.program = self.folder / "claude"
        self.program.write_text(f"#!{sys.executable} -IS{_PROGRAM}")
        self.program.chmod(0o755)
        (self.folder / "calls").touch()
        self._answers = []
        self.answer()
        monkeypatch.setenv("PATH", str(self.folder))

    def answer(self, *answers):
        """Queue answers: a dict is the structured output; "rubbish", "fail" and "hang" do as they say."""
        self._answers += ["fail"] * (len(self.calls) - len(self._answers))
        self._answers += answers
        (self.folder / "answers").write_text(json.dumps(self._answers))

    @property
    def calls(self):
        """Each call's `text`, `arguments` and `cwd`."""
        return [json.loads(line) for line in (self.folder / "calls").read_text().splitlines()]

    @property
    def requests(self):
        return [call["text"] for call in self.calls]
