"""Sending payloads to the real `brain hook`."""

import json
import os
import subprocess
from itertools import count
from pathlib import Path

from central_brain.surfaces.caller import current_home
from tests.support import BRAIN

TURN = count()
CURSOR = {"cursor_version": "3.20", "conversation_id": "s1", "cwd": "", "session_id": None}


def feed(data, **environment):
    done = subprocess.run(
        [BRAIN, "hook"], input=data, capture_output=True, env=os.environ | environment, cwd="/"
    )
    assert (done.returncode, done.stderr) == (0, b"")
    return json.loads(done.stdout) if done.stdout else None


def payload(event, **fields):
    base = {"hook_event_name": event, "session_id": "s1", "cwd": os.getcwd(), "prompt_id": next(TURN)}
    return json.dumps(base | fields).encode()


def hook(event, **fields):
    return feed(payload(event, **fields))


def told(event, **fields):
    output = hook(event, **fields)
    return output and output["hookSpecificOutput"]["additionalContext"]


def stop(message="All done.", **fields):
    return hook("Stop", last_assistant_message=message, **fields)


def errors():
    return Path(current_home().path("logs", "hooks.log")).read_text()
