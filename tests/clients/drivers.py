"""Claude Code and Codex behind one interface, so that a test can script either."""

import json

from tests.clients.sandbox import Call, Say


class Claude:
    name = "claude"

    def __init__(self, sandbox):
        self.sandbox = sandbox

    def mcp(self, tool, /, **arguments):
        return Call(f"mcp__central-brain__{tool}", arguments)

    def shell(self, command):
        return Call("Bash", {"command": command})

    def delegate(self, task, **options):
        """The turns that start a subagent and wait for it. Its lane is named `task`."""
        return [Call("Agent", {"description": task, "prompt": task, "run_in_background": False, **options})]

    def answer(self, value):
        """The turn that answers a request with a schema."""
        return Call("StructuredOutput", value)

    def talk(self, prompt, *script, args=(), resume=None, **options):
        """One prompt, with the tools of the script approved. `resume` takes an id from `conversation`."""
        lanes = [script, *options.get("lanes", {}).values()]
        tools = sorted({step.name for lane in lanes for step in lane if isinstance(step, Call)})
        words = ["claude", "-p", "--output-format", "json", *args]
        words += ["--resume", resume] if resume else []
        words += ["--allowedTools", ",".join(tools)] if tools else []
        return self.sandbox.run(*words, stdin=prompt, script=script, **options)

    def conversation(self, run):
        return json.loads(run.stdout)["session_id"]

    def transcript(self, run):
        (path,) = self.sandbox.home.glob(f".claude/projects/*/{self.conversation(run)}.jsonl")
        return path


class Codex:
    name = "codex"

    def __init__(self, sandbox):
        self.sandbox = sandbox

    def mcp(self, tool, /, **arguments):
        return self._tool(f"mcp__central_brain__{tool}", arguments)

    def shell(self, command, **options):
        # A login shell would reset PATH, and a short wait would return before a slow command ends.
        return self._tool("exec_command", {"cmd": command, "login": False, "yield_time_ms": 30_000} | options)

    def patch(self, changes):
        return self._tool("apply_patch", f"*** Begin Patch\n{changes}\n*** End Patch")

    def delegate(self, task):
        """The turns that start a subagent and wait for it. Its lane is named `task`."""
        spawn = {"task_name": "errand", "message": task, "fork_turns": "none"}
        return [Call("collaboration.spawn_agent", spawn), Call("collaboration.wait_agent", {})]

    def answer(self, value):
        """The turn that answers a request with a schema."""
        return Say(json.dumps(value))

    def talk(self, prompt, *script, args=(), resume=None, mode="workspace-write", **options):
        """One prompt, with the hooks trusted. `mode` is Codex's own sandbox for shell commands."""
        words = ["codex", "exec", "--json", "--skip-git-repo-check", "--dangerously-bypass-hook-trust"]
        words += ["--sandbox", mode, *args, *(["resume", resume] if resume else []), "-"]
        return self.sandbox.run(*words, stdin=prompt, script=script, **options)

    def conversation(self, run):
        return json.loads(run.stdout.splitlines()[0])["thread_id"]

    def transcript(self, run):
        (path,) = self.sandbox.home.glob(f".codex/sessions/**/rollout-*{self.conversation(run)}.jsonl")
        return path

    def _tool(self, name, arguments):
        """The default model calls every tool from JavaScript that it gives to `exec`."""
        wait = '// @exec: {"yield_time_ms": 60000}'
        return Call("exec", f"{wait}\ntext(await tools.{name}({json.dumps(arguments)}));")
