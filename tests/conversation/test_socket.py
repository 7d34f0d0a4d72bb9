"""Recall by meaning, through the socket of a running server."""

import json
import os
import signal
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from central_brain.conversation import recall, socket_client
from central_brain.conversation.socket_server import Listener
from central_brain.ledger.reading import reading
from central_brain.surfaces import caller
from central_brain.surfaces.caller import current_home
from tests.support import BRAIN, stand_in

BY_WORDS = "why did we go with postgres for billing?"
BY_MEANING = "which database did we choose for billing?"


@pytest.fixture(autouse=True)
def note(brain, repo, monkeypatch):
    monkeypatch.setattr(socket_client, "DEADLINE_SECONDS", 10)
    brain("knowledge add", text="Chose Postgres for billing")


def ids(text):
    with reading(caller.from_shell()) as reader:
        stand_in(reader, 1)
        return [lead.split()[0] for lead in recall.related(reader, text, ())]


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def send(listener, request):
    return socket_client.exchange(listener.path, json.dumps(request).encode() + b"\n", time.monotonic() + 10)


def match(**changes):
    return {"ledger": os.path.realpath(current_home().ledger), "match": BY_WORDS, "project": 1, **changes}


@contextmanager
def server():
    known = set(socket_client.listed(current_home()))
    with subprocess.Popen([BRAIN, "serve"], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        eventually(lambda: set(socket_client.listed(current_home())) - known)
        yield process


def test_a_server_adds_meaning_catches_up_and_leaves_no_socket(brain, model):
    assert ids(BY_MEANING) == []
    with server() as process:
        assert ids(BY_WORDS) == ["K1"]
        eventually(lambda: ids(BY_MEANING) == ["K1"])
        assert ids("fix the typo in the readme") == []
        brain("knowledge add", text="Large avatar images make the login page slow")
        assert ids("shrink the avatar images on the login page") == ["K2"]
        eventually(lambda: ids("big profile pictures slowing sign-in") == ["K2"])
    assert (process.returncode, socket_client.listed(current_home())) == (0, [])


def test_a_terminated_server_leaves_no_socket():
    with server() as process:
        process.terminate()
        assert process.wait() == -signal.SIGTERM
    assert socket_client.listed(current_home()) == []


def test_a_killed_servers_socket_is_passed_over_and_swept_by_the_next():
    with server() as process:
        process.kill()
    assert len(socket_client.listed(current_home())) == 1
    assert ids(BY_WORDS) == ["K1"]
    first, second = Listener(current_home(), os.environ), Listener(current_home(), os.environ)
    with first.listening(), second.listening():
        assert socket_client.listed(current_home()) == [first.path, second.path]


def test_a_server_that_never_answers_leaves_keywords(monkeypatch):
    monkeypatch.setattr(socket_client, "DEADLINE_SECONDS", 0.05)
    monkeypatch.chdir(current_home().folder("sockets"))
    with socket.socket(socket.AF_UNIX) as silent:
        silent.bind("silent.sock")
        silent.listen()
        assert ids(BY_WORDS) == ["K1"]


def test_the_socket_is_the_owners_and_answers_only_matches_in_its_ledger():
    listener = Listener(current_home(), os.environ)
    with listener.listening():
        assert [os.stat(p).st_mode & 0o777 for p in (listener.path, Path(listener.path).parent)] == [
            0o600,
            0o700,
        ]
        for request in (
            [],
            {"method": "tools/list"},
            match(ledger="other.db"),
            match(project="1"),
            match(match=1),
        ):
            assert send(listener, request) == b""
        assert json.loads(send(listener, match())) == {"entries": None}
        assert ids(BY_WORDS) == ["K1"]


def test_a_long_home_works_where_the_system_allows(tmp_path, monkeypatch):
    monkeypatch.setenv("BRAIN_DB", current_home().ledger)
    monkeypatch.setenv("BRAIN_HOME", str(tmp_path / ("long" * 40)))
    listener = Listener(current_home(), os.environ)
    with listener.listening():
        assert ids(BY_WORDS) == ["K1"]
        if os.path.isdir("/proc/self/fd"):
            assert json.loads(send(listener, match())) == {"entries": None}
    assert os.listdir(current_home().path("sockets")) == []
