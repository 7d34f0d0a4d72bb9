"""The real Claude Code continues a deleted conversation once Brain has put it back."""

import os
import time

from tests.clients.sandbox import Say

PROMPT = "Remember that the limiter's burst size is 417."
ANSWER = "Noted: bursts of four hundred and seventeen."


def test_claude_code_resumes_a_conversation_that_was_deleted_and_restored(claude, brain, repo):
    first = claude.talk(PROMPT, claude.shell("seq 1 20000"), Say(ANSWER))
    session, transcript = claude.conversation(first), claude.transcript(first)
    files = [transcript, *(path for path in transcript.with_suffix("").rglob("*") if path.is_file())]
    written = {path: path.read_bytes() for path in files}
    assert any("tool-results" in path.parts for path in written)
    long_ago = time.time() - 40 * 86400
    for path in written:
        os.utime(path, (long_ago, long_ago))
    brain("history record")

    for path in written:
        path.unlink()
    assert not claude.talk("What was the size?", resume=session, status=1).turns
    (listed,) = [item for item in brain("history restore", list=True)["items"] if item["deleted"]]
    brain("history restore", session=listed["id"])
    assert {path: path.read_bytes() for path in written} == written

    resumed = claude.talk("What was the size?", Say("It was 417."), resume=session)
    assert claude.conversation(resumed) == session
    assert PROMPT in resumed.sent(0)
    assert ANSWER in resumed.sent(0)
    assert transcript.read_bytes().startswith(written[transcript])
    assert b"It was 417." in transcript.read_bytes()
