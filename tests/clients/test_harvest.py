"""Harvesting through the real Claude Code and Codex, against a scripted model."""

import json
import re
import sys

from tests.clients.sandbox import Call, Say
from tests.support import cli, sql, write

FACT = "The staging Redis cluster evicts limiter keys unless its policy is noeviction."
ASK = """
import sys
from pydantic import BaseModel
from central_brain.learning import models
from central_brain.surfaces.caller import from_shell

class Answer(BaseModel):
    text: str

engine = models.choose(from_shell(), sys.argv[1], "chosen-model" if sys.argv[1] == "claude" else None)
print(models.ask(engine, "Be brief.", "What is here?", Answer, folder=sys.argv[2])[0].text)
"""


def succeed(*words):
    status, result = cli(*words)
    assert status == 0, result
    return result


def test_a_transcript_becomes_an_entry_that_can_be_undone(client, sandbox, repo, home):
    talk = client.talk("Why do the limiter keys vanish on staging?", Say(FACT))
    succeed("install", client.name)
    (request,) = succeed("harvest", "--dry-digest")["requests"]
    line = int(re.search(r"(?m)^line (\d+) agent", request["text"])[1])
    session = client.conversation(talk)
    entry = {"text": FACT, "title": "Redis eviction", "category": "fact"}
    entry |= {"conversation": session, "lines": [line, line]}
    script = [
        client.answer({"entries": [entry], "digests": [], "topic": None}),
        client.answer({"verdicts": [{"number": 1, "keep": True, "reason": "The agent said so."}]}),
    ]
    transcripts = set(home.glob(f".{client.name}/**/*.jsonl"))

    run = sandbox.run("brain", "harvest", "--apply", "--engine", client.name, script=script)

    report = json.loads(run.stdout)
    assert (report["refuter"], report["applied"], report["cost"]["calls"]) == ("present", ["P1"], 2)
    assert report["cost"]["output_tokens"] == 40
    assert request["system"] in run.sent(0)
    assert request["text"] in run.sent(0)
    assert FACT in run.sent(1)
    assert request["system"] not in run.sent(1), "The reviewer starts afresh."
    # A briefing is known by its closing tag: Codex always sends ~/.codex/AGENTS.md, which names the other.
    assert not re.findall(r"</central-brain>|mcp__central.brain", json.dumps(run.turns))
    assert set(home.glob(f".{client.name}/**/*.jsonl")) == transcripts
    ((text, agent, source),) = sql("SELECT text, agent, source FROM entries WHERE status = 'active'")
    assert (text, agent) == (FACT, "harvest")
    assert f"{session}, lines {line}-{line}" in source

    succeed(*report["undo"][0].split()[1:])
    assert not sql("SELECT id FROM entries WHERE status = 'active'")


def test_no_request_holds_private_text_or_a_file_that_a_transcript_names(client, sandbox, repo, home):
    skill = "---\nname: deploy\ndescription: Deploys.\n---\nCinnabar"
    prompt = f"See @{home}/notes.txt and use $deploy now. <PRIVATE>Saffron\nUmber</private> Then report."
    talk = client.talk(prompt, Say(f"{FACT} <private>Ochre"))
    write(home, {"notes.txt": "Vermilion", ".agents/skills/deploy/SKILL.md": skill})
    digest = {"conversation": client.conversation(talk), "text": "They found why limiter keys vanish."}
    script = [
        client.answer({"entries": [], "digests": [digest], "topic": None}),
        client.answer({"verdicts": [{"number": 1, "keep": True, "reason": "It is a fair digest."}]}),
    ]

    run = sandbox.run("brain", "harvest", "--engine", client.name, script=script)

    assert len(run.turns) == 2
    for turn in (0, 1):
        assert f"See @{home}/notes.txt and" in run.sent(turn)
        assert "Then report." in run.sent(turn)
    assert not re.findall("Vermilion|Cinnabar|Saffron|Umber|Ochre", json.dumps(run.turns))
    if client.name == "claude":
        assert [tool["name"] for tool in run.turns[0]["tools"]] == ["StructuredOutput"]
    else:
        assert not re.findall(r"### `(?:exec_command|view_image)|spawn_agent", json.dumps(run.turns))


def test_given_a_folder_claude_code_reads_the_repository_and_nothing_of_brains(claude, sandbox, repo):
    write(repo, {"notes.txt": "Vermilion", "brain/reports/last.md": "Ochre"})
    reads = [Call("Read", {"file_path": str(repo / name)}) for name in ("notes.txt", "brain/reports/last.md")]
    script = [*reads, claude.answer({"text": "A shop."})]

    run = sandbox.run(
        sys.executable, "-c", ASK, "claude", repo, script=script, env={"BRAIN_HOME": str(repo / "brain")}
    )

    assert (run.stdout, run.turns[0]["model"]) == ("A shop.\n", "chosen-model")
    assert "Vermilion" in run.tool_results()[0]
    assert "Ochre" not in json.dumps(run.turns)


def test_given_a_folder_codex_reads_the_repository_and_cannot_change_it(codex, sandbox, repo):
    script = [codex.shell("cat README.md; touch new"), codex.answer({"text": "A shop."})]

    run = sandbox.run(sys.executable, "-c", ASK, "codex", repo, script=script)

    assert run.stdout == "A shop.\n"
    assert "# Shop" in run.tool_results()[0]
    assert not (repo / "new").exists()
