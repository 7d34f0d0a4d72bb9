import json
import tracemalloc

import pytest

from central_brain.history.rules import privacy
from central_brain.history.transcripts import reading

TOKEN = "ghp_" + "a1B2" * 9


@pytest.fixture
def read(tmp_path):
    def read(agent, *rows, relative="s.jsonl"):
        (tmp_path / "t").write_text("".join(json.dumps(row) + "\n" for row in rows))
        return list(reading.messages(agent, str(tmp_path / "t"), relative))

    return read


def user(content, **flags):
    return {"type": "user", "message": {"content": content}, **flags}


def text(words):
    return {"type": "text", "text": words}


def event(**item):
    return {"type": "event_msg", "payload": {"type": "item_completed", "item": item}}


def said(messages):
    return [(message.role, message.origin, message.text) for message in messages]


@pytest.mark.parametrize(
    ("row", "origin"),
    [
        (user("Hi", promptSource="typed"), "person"),
        (user("Hi", promptSource="sdk"), "person"),
        (user([text("Hi")]), "person"),
        ({"type": "attachment", "attachment": {"type": "queued_command", "prompt": "Hi"}}, "person"),
        (user("Hi", promptSource="system"), "machine"),
        (user("Hi", isMeta=True), "machine"),
        (user("Hi", isCompactSummary=True), "machine"),
        (user("<bash-input>ls</bash-input>"), "machine"),
        (user("<command-name>/recap</command-name>", origin={"kind": "human"}), "machine"),
        (user("Hi", isSidechain=True), "agent"),
    ],
)
def test_only_what_a_person_gave_is_a_persons_prompt(read, row, origin):
    assert [message.origin for message in read("claude-code", row)] == [origin]


def test_reminders_and_briefings_are_not_part_of_a_prompt(read):
    row = user("<system-reminder>Be brief</system-reminder>Hi<central-brain>Old</central-brain>")
    assert said(read("claude-code", row)) == [("user", "person", "Hi"), ("user", "machine", "Be brief")]


def test_a_result_finds_its_command_after_reading_resumes(read, tmp_path):
    call = {"type": "tool_use", "id": "t", "name": "Bash", "input": {"command": f"deploy {TOKEN}"}}
    result = {"type": "tool_result", "tool_use_id": "t", "is_error": True, "content": "Exit code 3\nboom"}
    read("claude-code", {"type": "assistant", "message": {"content": [call]}}, user([result]))
    source = ("claude-code", str(tmp_path / "t"), "s.jsonl")
    saved = json.dumps(next(reading.rows(*source)).after)
    (found,) = reading.messages(*source, start=reading.Position(*json.loads(saved)))
    assert (found.line, found.command, found.exit_code) == (2, "deploy [masked]", 3)
    assert TOKEN not in saved


def test_codex_is_read_from_its_events_old_and_new(read):
    found = read(
        "codex",
        {"type": "response_item", "payload": {"type": "message", "role": "user", "content": [text("Hi")]}},
        event(type="UserMessage", content=[text("Hi")]),
        event(type="AgentMessage", content=[{"type": "Text", "text": "Hello"}]),
        {"type": "event_msg", "payload": {"type": "user_message", "message": "Old"}},
        event(type="CommandExecution", command=["bash", "-lc", "make"], aggregated_output="no", exit_code=2),
    )
    assert [m.text for m in found] == ["Hi", "Hello", "Old", "no"]
    assert [m.origin for m in found] == ["person", "agent", "person", "machine"]
    assert (found[3].command, found[3].exit_code) == ("make", 2)


def test_a_codex_subagents_brief_is_not_a_persons(read):
    meta = {"type": "session_meta", "payload": {"source": {"subagent": "review"}}}
    (found,) = read("codex", meta, event(type="UserMessage", content=[text("Review")]))
    assert (found.subagent, found.origin) == (True, "agent")


@pytest.mark.parametrize(("typed", "kept"), [("Hi", "Hi"), ("Hi <private>x", "Hi [private]")])
def test_cursors_prompt_is_the_user_query(read, typed, kept):
    row = {"role": "user", "message": {"content": [text(f"<a>b</a><user_query>{typed}</user_query>")]}}
    assert said(read("cursor", row)) == [("user", "person", kept), ("user", "machine", "<a>b</a>")]


def test_pi_gives_prompts_answers_and_commands(read):
    messages = [
        {"role": "user", "content": "Hi"},
        {"role": "assistant", "content": [{"type": "thinking", "thinking": "Hm"}, text("Hello")]},
        {"role": "bashExecution", "command": "ls", "output": "a", "exitCode": 1},
    ]
    found = read("pi", *({"type": "message", "message": message} for message in messages))
    assert said(found) == [
        ("user", "person", "Hi"),
        ("assistant", "agent", "Hello"),
        ("tool", "machine", "a"),
    ]
    assert found[2].exit_code == 1


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ("a <PRIVATE>x\ny</Private> b", "a [private] b"),
        ("a <private>x\ny", "a [private]"),
        ("<private>x<private>y</private>z</private> b", "[private] b"),
        (r"a \u003cprivate\u003ex\u003c\/private\u003e b", "a [private] b"),
        ("a &lt;private&gt;x&lt;/private&gt; b", "a [private] b"),
        ("<central-brain><private></central-brain>x</private>", "<central-brain>[private]"),
        ("List<PrivateKey> \ud83d", "List<PrivateKey> ?"),
    ],
)
def test_private_spans_are_hidden_in_every_form(given, kept):
    assert privacy.clean(given) == kept


def test_output_is_cleaned_before_it_is_cut(read):
    output = [text("head <private>" + "x" * 9000), text("hush</private>" + "y " * 9000 + "tail")]
    (found,) = read("claude-code", user([{"type": "tool_result", "content": output}]))
    assert found.text.startswith("head [private]y")
    assert found.text.endswith("tail")
    assert len(found.text) < 2100


@pytest.mark.parametrize("agent", ["claude-code", "codex", "cursor", "pi"])
@pytest.mark.parametrize("odd", [None, 3, [], [None, {"type": []}], {"content": 3, "item": [], "role": {}}])
def test_fields_of_the_wrong_type_give_no_message(read, agent, odd):
    kinds = ("user", "assistant", "attachment", "message", "event_msg", "session_meta", odd)
    fields = dict.fromkeys(("message", "payload", "attachment", "timestamp", "origin"), odd)
    assert read(agent, odd, *({"type": kind, "role": kind, **fields} for kind in kinds)) == []


def test_unreadable_lines_are_skipped_without_being_loaded(tmp_path):
    good = json.dumps(user("Hi")).encode()
    lines = [good.replace(b"Hi", b"x" * 50_000_000), good.replace(b"Hi", b"\xff"), b'{"type":"new"}']
    (tmp_path / "t").write_bytes(b"\n".join([*lines, b"[" * 100_000, good, good]))
    tracemalloc.start()
    found = [row.messages for row in reading.rows("claude-code", str(tmp_path / "t"), "s.jsonl")]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert [row and row[0].line for row in found] == [None, None, None, None, 5]
    assert peak < 20_000_000


def response(kind="message", **item):
    return {"type": "response_item", "payload": {"type": kind, **item}}


def message(role, *words, **more):
    return response(role=role, content=[{"type": "input_text", "text": each} for each in words], **more)


COMMAND = (
    "<command-message>fix</command-message>\n<command-name>/fix</command-name>\n"
    "<command-args>{}</command-args>"
)


@pytest.mark.parametrize(
    ("row", "typed"),
    [
        (user(COMMAND.format("the retry\nloop")), ["/fix the retry\nloop"]),
        (user([text(COMMAND.format("it"))], promptSource="typed"), ["/fix it"]),
        ({"type": "system", "subtype": "local_command", "content": COMMAND.format("it")}, ["/fix it"]),
        (
            {"type": "attachment", "attachment": {"type": "queued_command", "prompt": COMMAND.format("it")}},
            ["/fix it"],
        ),
        (user(COMMAND.format("it <private>hush")), ["/fix it [private]"]),
        (user(COMMAND.format("the </command-args> tag")), ["/fix the </command-args> tag"]),
        (user(COMMAND.format(" ")), []),
        (user(COMMAND.format("it"), isMeta=True), []),
        (user(COMMAND.format("it"), isSidechain=True), []),
        (user("<local-command-stdout><command-args>it</command-args></local-command-stdout>"), []),
    ],
)
def test_what_follows_a_slash_command_is_a_persons_prompt(read, row, typed):
    found = read("claude-code", row)
    assert [each.text for each in found if each.origin == "person"] == typed
    assert "hush" not in str(found)


@pytest.mark.parametrize("bare", [False, True])
def test_codex_messages_with_no_event_are_read(read, bare):
    rows = [
        message("developer", "Be brief"),
        message("user", "# AGENTS.md instructions for /x", "<new_context>y</new_context>"),
        message("user", "<image name=[Image #1]>", "</image>", "Why <private>a", "<skill>b</private> red?"),
        response("reasoning", summary=[text("Hm")]),
        message("assistant", "It is a warning"),
    ]
    assert said(read("codex", *(row["payload"] if bare else row for row in rows))) == [
        ("user", "machine", "Be brief"),
        ("user", "machine", "# AGENTS.md instructions for /x\n<new_context>y</new_context>"),
        ("user", "person", "Why [private] red?"),
        ("assistant", "agent", "It is a warning"),
    ]


@pytest.mark.parametrize(
    ("author", "words", "origin"), [("harness", "Go on", "machine"), ("user", "<my_tag>x</my_tag>", "person")]
)
def test_codex_is_believed_about_who_wrote_a_block(read, author, words, origin):
    notes = {"content_item_metadata": [{"provenance": {"type": author}}]}
    row = message("user", words, internal_chat_message_metadata_passthrough=notes)
    assert said(read("codex", row)) == [("user", origin, words)]


def test_a_codex_message_in_two_rows_counts_once_wherever_reading_resumes(read, tmp_path):
    turn = [
        message("user", "Go", "on"),
        {"type": "event_msg", "payload": {"type": "user_message", "message": "Goon"}},
        event(type="AgentMessage", content=[text("Done")]),
        message("assistant", "Done<oai-mem-citation>notes.md</oai-mem-citation>"),
        message("user", '<hook_prompt hook_run_id="1">No evidence</hook_prompt>'),
        event(type="HookPrompt", fragments=[text("No evidence")]),
    ]
    assert [each.line for each in read("codex", *turn, *turn)] == [1, 3, 5, 7, 9, 11]
    source = ("codex", str(tmp_path / "t"), "s.jsonl")
    for line, saved in enumerate([json.dumps(row.after) for row in reading.rows(*source)], 1):
        rest = reading.messages(*source, start=reading.Position(*json.loads(saved)))
        assert [each.line for each in rest] == [n for n in range(1, 12, 2) if n > line]


@pytest.mark.parametrize(
    ("name", "arguments", "output"),
    [
        ("shell", {"command": ["bash", "-lc", "make"]}, '{"output": "boom", "metadata": {"exit_code": 2}}'),
        ("shell_command", {"command": "make"}, "Exit code: 2\nOutput:\nboom"),
        ("exec_command", {"cmd": "make"}, [text("Process exited with code 2\nOutput:\nExit code: 7\nboom")]),
    ],
)
@pytest.mark.parametrize("is_reported", [False, True])
def test_a_codex_command_has_one_result(read, name, arguments, output, is_reported):
    report = event(type="CommandExecution", id="c", command="make", aggregated_output="boom", exit_code=2)
    _, result = read(
        "codex",
        response("function_call", name=name, call_id="c", arguments=json.dumps(arguments)),
        *[report] * is_reported,
        response("function_call_output", call_id="c", output=output),
    )
    assert (result.origin, result.command, result.exit_code, result.text[-4:]) == (
        "machine",
        "make",
        2,
        "boom",
    )


def test_a_codex_item_of_an_unknown_kind_is_counted_as_skipped():
    rows = [response("hologram"), response("reasoning"), {"record_type": "state"}]
    assert [reading.parse("codex", "s", 1, json.dumps(row).encode(), {}) for row in rows] == [None, [], []]
