"""Whatever they are given, the parsers answer or refuse clearly."""

import json
from contextlib import suppress

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from benchmarks import parsers
from central_brain.core import decoding, documents, masking
from central_brain.core.errors import BrainError
from central_brain.exchange import frontmatter
from central_brain.history.rules import tombstones
from central_brain.history.transcripts import reading
from central_brain.learning.rules import signals
from central_brain.surfaces.caller import current_home
from central_brain.surfaces.hook import events
from central_brain.surfaces.hook.payloads import Event
from central_brain.workspace.command import output as check_output
from tests.fuzz.generators import answer, examples, mutations, texts
from tests.support import contract

SAID = [{"type": "text", "text": "Remember that we use pnpm here"}]
CALL = {"id": "1", "name": "Bash", "input": {"command": "make"}, "arguments": {"command": "make"}}
RESULT = {"type": "tool_result", "tool_use_id": "1", "is_error": True, "content": "Exit code 1"}
ITEMS = [
    {"type": "UserMessage", "id": "1", "content": SAID},
    {"type": "CommandExecution", "command": ["sh", "-c", "make"], "aggregated_output": "no", "exit_code": 1},
    {"type": "McpToolCall", "tool": "a", "arguments": {"a": 1}, "result": {"content": SAID}},
    {"type": "HookPrompt", "fragments": SAID},
]
TRANSCRIPTS = {
    "claude-code": [
        {"type": "user", "uuid": "1", "timestamp": "2026-01-01T00:00:00+01:00", "message": {"content": SAID}},
        {"type": "assistant", "message": {"content": [{"type": "tool_use", **CALL}]}},
        {"type": "user", "toolUseResult": {}, "message": {"content": [RESULT]}},
        {"type": "attachment", "attachment": {"type": "queued_command", "prompt": "Go on"}},
    ],
    "codex": [
        {"type": "session_meta", "payload": {"source": {}}},
        *({"type": "event_msg", "payload": {"type": "item_completed", "item": item}} for item in ITEMS),
    ],
    "cursor": [
        {"role": "user", "message": {"content": SAID}},
        {"role": "assistant", "message": {"content": [{"type": "tool_use", **CALL}]}},
    ],
    "pi": [
        {"type": "message", "message": message}
        for message in (
            {"role": "user", "content": SAID},
            {"role": "assistant", "content": [{"type": "toolCall", **CALL, "name": "bash"}]},
            {"role": "toolResult", "toolCallId": "1", "isError": True, "content": SAID},
            {"role": "bashExecution", "command": "make", "exitCode": 1, "output": "no"},
        )
    ],
}
HUGE_EXIT_CODES = [
    {"type": "event_msg", "payload": {"type": "exec_command_end", "command": "make", "exit_code": 2**70}},
    {"type": "message", "message": {"role": "bashExecution", "command": "make", "exitCode": 2**70}},
]
PAYLOAD = {
    **dict.fromkeys(("prompt", "error", "tool_response"), "The rate limit failed with an error"),
    "session_id": "one",
    "agent_id": "",
    "transcript_path": "",
    "workspace_roots": ["."],
    "tool_name": "Bash",
    "last_assistant_message": "All done.",
}
CLAUDE_PAYLOAD = {key: value for key, value in PAYLOAD.items() if key != "workspace_roots"} | {"cwd": "."}
EVENTS = ("SessionStart", "UserPromptSubmit", "PostToolUse", "PostToolUseFailure", "Stop", "SessionEnd")
CRITERION = {"claim": "It works", "check": "true", "expect": "a", "cwd": ".", "timeout": 5, "watch": ["*.md"]}
CONTRACT = contract(
    criteria=[{**CRITERION, "verify": "command", "guard": ["*.md"]}],
    work=[{"title": "One", "serves": ["C1"]}, {"title": "Two", "depends_on": ["1"]}],
    paths=["src/**"],
)


@examples(15)
@given(texts)
def test_no_parser_raises_on_any_text(text):
    for parser in parsers.PARSERS.values():
        parser(text)


@examples(25)
@given(st.binary(max_size=30) | st.builds(str.encode, texts, st.sampled_from(["utf-8", "utf-16"])))
def test_bytes_are_read_or_refused_clearly(data):
    with suppress(BrainError):
        documents.parse(decoding.saved_text(data), "goal.yaml")
    with suppress(frontmatter.Malformed):
        assert isinstance(frontmatter.parse(b"---\na: " + data + b"\n---\n")[0], dict)
    assert tombstones.is_tombstone(tombstones.tombstone(data))


@examples(15)
@given(texts, texts)
def test_frontmatter_reads_back_what_it_wrote(title, tag):
    fields = {"title": title, "tags": [tag]}
    assert frontmatter.parse(frontmatter.render(fields, "Body").encode()) == (fields, "Body")


@examples(25)
@given(texts, texts)
def test_a_token_is_masked_whatever_surrounds_it(before, after):
    masked, _ = masking.mask(f"{before} ghp_{'aB3' * 12} {after}")
    assert "aB3aB3" not in masked
    assert masking.mask(masked) == (masked, 0)


@examples(15)
@given(texts, st.integers(1, 9))
def test_runner_output_does_not_depend_on_how_it_arrives(text, step):
    def kept(pieces):
        output = check_output.Output()
        for piece in (*filter(None, pieces), b""):
            output.add(piece)
        return output.kept()

    data = text.encode()
    assert kept(data[at : at + step] for at in range(0, len(data), step)) == kept([data])


@pytest.mark.parametrize("agent", TRANSCRIPTS)
def test_a_damaged_transcript_gives_messages_that_can_be_stored(agent):
    @examples(12)
    @given(mutations(TRANSCRIPTS[agent]))
    @example([*TRANSCRIPTS[agent], *HUGE_EXIT_CODES])
    def check(rows):
        state, found = {}, []
        for number, row in enumerate(rows, 1):
            found += reading.parse(agent, "a.jsonl", number, json.dumps(row).encode(), state) or []
        assert found
        for message in found:
            assert f"{message.text}{message.command or ''}".encode()
            assert abs(message.exit_code or 0) < 2**63
        signals.find({"a": found})

    check()


def test_a_damaged_hook_payload_is_handled(repo, brain):
    brain("goal create", **contract(start=True))

    @examples(15)
    @given(st.sampled_from(EVENTS), mutations(PAYLOAD) | mutations(CLAUDE_PAYLOAD))
    @example("SessionStart", {"workspace_roots": ["\0\ud800"]})
    def check(name, payload):
        output = events.handle(
            Event(json.dumps({**payload, "hook_event_name": name}).encode(), current_home())
        )
        assert output is None or json.dumps(output, ensure_ascii=False).encode()

    check()


def test_a_damaged_contract_is_stored_or_refused(repo):
    @examples(8)
    @given(mutations(CONTRACT))
    def check(fields):
        if "id" in (goal := answer("goal create", **fields)):
            answer("goal lock", goal=goal["id"])

    check()


def test_any_search_text_is_answered(repo, brain):
    brain("knowledge add", text="A password is never logged")

    @examples(8)
    @given(texts)
    def check(text):
        for operation in ("search", "history search"):
            result = answer(operation, query=text)
            assert "items" in result or result["error"]["code"] == "invalid_input", result

    check()
