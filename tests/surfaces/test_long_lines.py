"""The real server, with 1 GB of address space, is sent lines that it must not hold."""

import json
import subprocess

import pytest

from central_brain.core.limits import LINE_BYTES
from tests.support import BRAIN

HELLO = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "x", "version": "1"}}
CALL = b'"method":"tools/call","params":{"name":"brain_knowledge_add","arguments":{"id":5,"text":'
MEGABYTE = b"x" * 2**20


@pytest.fixture
def server():
    command = ["sh", "-c", 'ulimit -v 1000000; exec "$0" serve', BRAIN]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        ask(process, line(id=1, method="initialize", params=HELLO))
        process.stdin.write(line(method="notifications/initialized"))
        yield process
        process.stdin.close()
        assert process.wait(60) == 0


def line(**message):
    return json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n"


def ask(process, *pieces):
    process.stdin.writelines(pieces)
    process.stdin.flush()
    return json.loads(process.stdout.readline())


def assert_serves(process):
    add = {"name": "brain_knowledge_add", "arguments": {"text": "Still here"}}
    answer = ask(process, line(id=9, method="tools/call", params=add))
    assert answer["result"]["structuredContent"]["id"] == "K1"


@pytest.mark.parametrize(
    ("opening", "closing", "request_id"),
    [
        (b'{"jsonrpc":"2.0","id":7,' + CALL + b'"', b'"}}}\n', 7),
        (b"{" + CALL + b'"', b'"}},"jsonrpc":"2.0","id":"last"}\n', "last"),
        (b"{" + CALL + b'"', b'","id":6}}}\n', None),
        (b"\xff", b"\n", None),
    ],
    ids=["id first", "id last", "only nested ids", "not JSON"],
)
def test_a_huge_line_is_refused_and_the_server_goes_on(server, opening, closing, request_id):
    answer = ask(server, opening, *[MEGABYTE] * 200, closing)
    assert (answer["id"], answer["error"]["data"]["code"]) == (request_id, "too_large")
    assert_serves(server)


def test_the_refusal_does_not_wait_for_the_end_of_the_line(server):
    assert ask(server, b'{"jsonrpc":"2.0","id":7,' + CALL + b'"', b"x" * LINE_BYTES)["id"] == 7
    server.stdin.write(b'"}}}\n')
    assert_serves(server)


def test_a_line_of_millions_of_values_is_refused_though_it_is_short_enough(server):
    answer = ask(server, b'{"jsonrpc":"2.0","id":7,' + CALL + b"[", b"{}," * 10_000_000, b"{}]}}}\n")
    assert answer["error"]["data"]["code"] == "too_large"
    assert_serves(server)


def test_a_line_at_the_limit_reaches_its_tool(server):
    opening, closing = b'{"jsonrpc":"2.0","id":7,' + CALL + b'"', b'"}}}'
    assert ask(server, opening.ljust(LINE_BYTES - len(closing), b"x"), closing, b"\n")["result"]["isError"]
    assert_serves(server)
