"""The default model is pinned. The hub here is a server of the test's own."""

import json
import subprocess
import sys
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from central_brain.core.config import Config
from central_brain.search.model import PINS

NAME = Config().embedding_model
FILES = ("tokenizer.json", "onnx/model_quantized.onnx")


@pytest.fixture
def hub(downloaded_models, monkeypatch):
    """The files that it serves, at the pinned revision only."""
    files = {name: (downloaded_models / NAME.replace("/", "--") / name).read_bytes() for name in FILES}

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            data = files.get(self.path.removeprefix(f"/{NAME}/resolve/{PINS[NAME].revision}/"), b"")
            self.send_response(200 if data else 404)
            self.send_header("X-Repo-Commit", PINS[NAME].revision)
            self.send_header("ETag", sha256(data).hexdigest())
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            return data

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield files
        server.shutdown()


def run(command):
    """In a new process, since the hub's client reads its address once."""
    command = command.replace("brain embed", f"{sys.executable} -m central_brain embed")
    return json.loads(subprocess.run(command, shell=True, capture_output=True, check=False).stdout)


@pytest.mark.parametrize("name", FILES)
def test_a_download_that_does_not_match_is_refused_and_leaves_nothing(hub, home, name):
    hub[name] += b" "
    error = run("brain embed reindex")["error"]
    assert error["code"] == "unavailable"
    assert f"{name} did not have the SHA-256 digest" in error["message"]
    assert list((home / ".central-brain/models").iterdir()) == []


def test_a_model_that_differs_keeps_working_and_doctor_names_the_cure(brain, hub, model):
    def warnings():
        return [check for check in brain("doctor")["checks"] if check["status"] != "ok"]

    brain("knowledge add", text="Invoices are kept in Postgres")
    assert warnings() == []
    (model / "tokenizer.json").unlink()
    (model / "tokenizer.json").write_bytes(hub["tokenizer.json"] + b" ")
    assert brain("search", query="database")["mode"] == "hybrid"
    (warning,) = warnings()
    assert "tokenizer.json" in warning["message"]
    assert run(warning["fix"])["downloaded"]
    assert warnings() == []
