"""The MCP server's figures, which `benchmarks.commands` prints for each of its ledgers."""

import json
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from benchmarks import measure

_HELLO = {
    "protocolVersion": "2025-06-18",
    "capabilities": {},
    "clientInfo": {"name": "bench", "version": "1"},
}


class Client:
    """JSON-RPC by hand, so that no client library's time is counted as the server's."""

    def __init__(self, process):
        self.process, self.sent = process, 0

    def send(self, **message):
        self.process.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
        self.process.stdin.flush()

    def ask(self, method, **params):
        self.sent += 1
        self.send(id=self.sent, method=method, params=params)
        for line in self.process.stdout:
            answer = json.loads(line)
            if answer.get("id") == self.sent:
                if "error" in answer or answer["result"].get("isError"):
                    raise RuntimeError(answer)
                return answer["result"]
        raise RuntimeError("The server ended without an answer.")

    def call(self, tool, **arguments):
        return self.ask("tools/call", name=tool, arguments=arguments)["structuredContent"]


@contextmanager
def connected(*flags):
    with subprocess.Popen(
        [measure.BRAIN, "serve", *flags], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        client = Client(process)
        client.ask("initialize", **_HELLO)
        client.send(method="notifications/initialized")
        yield client


def list_tools():
    with connected() as client:
        assert client.ask("tools/list")["tools"]
        client.process.terminate()


def megabytes(pid):
    """Peak resident memory on Linux, and present resident memory elsewhere."""
    status = Path(f"/proc/{pid}/status")
    if status.exists():
        return int(status.read_text().partition("VmHWM:")[2].split()[0]) / 2**10
    return int(measure.command(["ps", "-o", "rss=", "-p", str(pid)])()) / 2**10


def run(query, runs):
    # The server is stopped at its answer, so the baseline is spared the interpreter's shutdown too.
    importing = measure.command([sys.executable, "-c", "import mcp.server, os; os._exit(0)"])
    base, taken = measure.medians(importing, list_tools, runs=runs)
    measure.report(
        f"server lists its tools (import mcp.server = {base * 1000:.0f} ms)", taken / base, "x", 1.2
    )
    with connected() as client:
        jobs = measure.command(measure.B), lambda: client.call("brain_goal_converge")
        base, taken = measure.medians(*jobs, runs=3 * runs)
        measure.report(f"server, warm converge (B = {base * 1000:.0f} ms)", taken / base, "B", 0.5)
        client.call("brain_knowledge_add", text="The server was measured on this ledger.")
        assert client.call("brain_search", query=query, all_projects=True)["items"]
        measure.report("server, memory without the model", megabytes(client.process.pid), "MB", 130)
