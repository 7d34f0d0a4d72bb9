"""Whether lessons reach the agent in time: python -m benchmarks.arrival [SITUATIONS...] [--tracker FILE]

Each file in `situations/` is a project: 20 lessons, each with a prompt and the tool calls that follow it, and
conversations that need none. The last call needs the lesson. Every event goes through the hook's own handler.
"""

import argparse
import json
import os
import subprocess
from contextlib import nullcontext
from pathlib import Path
from uuid import uuid4

from benchmarks import hooks, ledgers, measure
from central_brain.conversation import socket_client
from central_brain.surfaces.caller import current_home
from central_brain.surfaces.hook import events
from central_brain.surfaces.hook.payloads import Event

SITUATIONS = Path(__file__).resolve().with_name("situations")
_FIELDS = ("text", "category", "source", "when_paths", "when_commands")


def send(conversation, name, **fields):
    """The ids of the entries that the agent is given."""
    payload = {"hook_event_name": name, "session_id": conversation, "cwd": os.getcwd(), **fields}
    output = events.handle(Event(json.dumps(payload).encode(), current_home())) or {}
    text = output.get("hookSpecificOutput", {}).get("additionalContext", "")
    return {line.split()[1] for line in text.splitlines() if line.startswith("- K")}


def converse(situation, is_briefed):
    """What the briefing gave, then the prompt, then each step."""
    name = str(uuid4())
    given = [send(name, "SessionStart", source="startup") if is_briefed else set()]
    given.append(send(name, "UserPromptSubmit", prompt=situation["prompt"]))
    for step in situation["steps"]:
        [(verb, what)] = step.items()
        tool = {"read": "Read", "edit": "Edit", "run": "Bash"}[verb]
        tool_input = {"command": what} if verb == "run" else {"file_path": os.path.abspath(what)}
        given.append(send(name, "PostToolUse", tool_name=tool, tool_input=tool_input))
    return given


def play(project, options):
    """Whether each lesson arrived, with and without the briefing, and which other steps got anything."""
    found = {"briefed": [], "unbriefed": [], "prompts": [], "steps": []}
    with measure.scratch() as folder:
        subprocess.run(["git", "init", "-q", "project"], check=True)
        os.chdir(folder / "project")
        os.environ["BRAIN_AGENT"] = "claude-code"
        ids = [
            ledgers.brain("knowledge add", **{key: each[key] for key in _FIELDS if key in each})["id"]
            for each in project["lessons"]
        ]
        if options.tracker:
            ledgers.brain("import", path=str(options.tracker))
        if options.meaning:
            ledgers.install_model()
        with hooks.serving() if options.meaning else nullcontext():
            for name, lesson in zip(ids, project["lessons"], strict=True):
                for key in ("briefed", "unbriefed"):
                    found[key].append(any(name in each for each in converse(lesson, key == "briefed")))
                if options.explain and not found["unbriefed"][-1]:
                    print(f"  missed: {lesson['text']}\n    {lesson['prompt']}\n    {lesson['steps']}")
            for situation in project["unrelated"]:
                _, prompt, *steps = converse(situation, is_briefed=False)
                found["prompts"].append(bool(prompt))
                found["steps"] += map(bool, steps)
                for step, given in zip(
                    [situation["prompt"], *situation["steps"]], [prompt, *steps], strict=True
                ):
                    for name in given if options.explain else ():
                        print(f"  stray: {step}\n    {ledgers.brain('knowledge show', id=name)['title']}")
    return found


def evaluate(label, projects, options, most_missed):
    rows = [play(project, options) for project in projects]

    def report(name, key, counted, at_most=None):
        outcomes = [each == counted for row in rows for each in row[key]]
        name = f"{label}: {name} ({sum(outcomes)} of {len(outcomes)})"
        measure.report(name, 100 * sum(outcomes) / len(outcomes), "%", at_most)

    report("lessons missed", "briefed", False, most_missed)
    report("missed with no briefing", "unbriefed", False)
    report("unrelated steps given anything", "steps", True, 2)
    report("unrelated prompts given anything", "prompts", True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add, path = parser.add_argument, lambda name: Path(name).resolve()
    add("folders", nargs="*", type=path, default=sorted(SITUATIONS.iterdir()))
    add("--tracker", type=path, help="a tracker's export to import beside the lessons")
    add("--meaning", action="store_true", help="match prompts with the model too")
    add("--explain", action="store_true", help="print each miss and each stray entry")
    options = parser.parse_args()
    socket_client.DEADLINE_SECONDS = 10
    together = {"lessons": [], "unrelated": []}
    for folder in options.folders:
        projects = [json.loads(file.read_text()) for file in sorted(folder.glob("*.json"))]
        for key, rows in together.items():
            rows += [each for project in projects for each in project[key]]
        evaluate(folder.name, projects, argparse.Namespace(**vars(options) | {"tracker": None}), 0)
        if options.tracker:
            evaluate(f"{folder.name}, with the tracker", projects, options, 10)
    evaluate("all in one project", [together], options, 10)


if __name__ == "__main__":
    main()
