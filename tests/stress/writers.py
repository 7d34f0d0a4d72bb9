"""Real commands and real servers, all writing to one ledger."""

import json
import subprocess
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Barrier

from tests.support import BRAIN, cli, sql


@contextmanager
def by_command():
    yield lambda text: cli("knowledge", "add", text)[1], lambda: cli("goal", "complete", "G1")[1]


@contextmanager
def by_server():
    def ask(**message):
        server.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
        server.stdin.flush()
        return json.loads(server.stdout.readline())["result"] if "id" in message else None

    def tool(name, **arguments):
        answer = ask(
            id=time.monotonic_ns(), method="tools/call", params={"name": name, "arguments": arguments}
        )
        return answer.get("structuredContent") or json.loads(answer["content"][0]["text"])

    with subprocess.Popen([BRAIN, "serve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        client = {"name": "stress", "version": "1"}
        hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}
        ask(id=1, method="initialize", params=hello)
        ask(method="notifications/initialized")
        yield (
            lambda text: tool("brain_knowledge_add", text=text),
            lambda: tool("brain_goal_complete", goal="G1"),
        )


def many_writers_lose_nothing(world):
    def write(surface, name):
        answers = []
        with surface() as (add, complete):
            ready.wait(600)
            end, least = time.monotonic() + world.size.seconds, 10 if surface is by_server else 2
            while len(answers) < least or time.monotonic() < end:
                text = f"{name} {len(answers)}"
                answers.append((surface.__name__, text, add(text)))
                if len(answers) % 10 == 0:
                    assert complete()["error"]["code"] == "refused"
        return answers

    world.fill()
    ready = Barrier(world.size.writers)
    surfaces = [(by_command, by_server)[number % 2] for number in range(world.size.writers)]
    with ThreadPoolExecutor(len(surfaces)) as pool:
        answers = list(pool.map(write, surfaces, [world.text() for _ in surfaces]))
    stored, counts = dict(sql("SELECT 'K' || id, text FROM entries")), Counter()
    for surface, text, result in (answer for each in answers for answer in each):
        assert "error" not in result, result  # Writers take turns, so not even `busy`.
        assert stored[result["id"]] == text
        world.notes.append(text)
        counts[surface] += 1
    assert len(stored) == len(world.notes)
    assert counts["by_command"]
    assert counts["by_server"]
    world.assert_whole()
    return {"writers": len(surfaces), **counts}


SCENARIOS = [many_writers_lose_nothing]
