"""Runs inside the sandbox: serves a scripted model to both clients while one command runs.

It reads a job on stdin, and prints what the command printed and what the model was sent.
"""

import contextlib
import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PORT = 8765  # Every run has a network of its own, so a fixed port cannot collide.


def strings_in(node):
    """The readable strings of a message tree."""
    if isinstance(node, str):
        yield node
    elif isinstance(node, list):
        for item in node:
            yield from strings_in(item)
    elif isinstance(node, dict):
        for key in ("text", "content", "output", "encrypted_content"):
            yield from strings_in(node.get(key))


def messages_api(body, step):
    """One answer to Claude Code."""
    if "name" in step:
        call = f"toolu_{uuid.uuid4().hex[:24]}"
        block = {"type": "tool_use", "id": call, "name": step["name"], "input": step["input"]}
        opening = {**block, "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(step["input"])}
    else:
        block = {"type": "text", "text": step["text"]}
        opening = {**block, "text": ""}
        delta = {"type": "text_delta", "text": step["text"]}
    stop = {"stop_reason": "tool_use" if "name" in step else "end_turn", "stop_sequence": None}
    usage = {"input_tokens": step.get("tokens") or tokens_in(body["messages"]), "output_tokens": 20}
    message = {
        "id": f"msg_{uuid.uuid4().hex[:24]}",
        "type": "message",
        "role": "assistant",
        "model": body["model"],
        "content": [],
        "stop_reason": None,
        "stop_sequence": None,
        "usage": usage,
    }
    if not body.get("stream"):
        return {**message, **stop, "content": [block]}
    return [
        {"type": "message_start", "message": message},
        {"type": "content_block_start", "index": 0, "content_block": opening},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": stop, "usage": usage},
        {"type": "message_stop"},
    ]


def responses_api(body, step):
    """One answer to Codex."""
    key = uuid.uuid4().hex[:24]
    if isinstance(step.get("input"), dict):
        namespace, _, name = step["name"].partition(".")
        item = {"type": "function_call", "id": f"fc_{key}", "call_id": f"call_{key}"}
        item |= {"namespace": namespace, "name": name, "arguments": json.dumps(step["input"])}
    elif "name" in step:
        item = {"type": "custom_tool_call", "id": f"fc_{key}", "call_id": f"call_{key}"}
        item |= {"name": step["name"], "input": step["input"]}
    else:
        item = {"type": "message", "id": f"msg_{key}", "role": "assistant"}
        item["content"] = [{"type": "output_text", "text": step["text"]}]
    tokens = step.get("tokens") or tokens_in(body["input"])
    usage = {"input_tokens": tokens, "output_tokens": 20, "total_tokens": tokens + 20}
    return [
        {"type": "response.created", "response": {"id": f"resp_{key}"}},
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": {"id": f"resp_{key}", "usage": usage}},
    ]


def tokens_in(messages):
    return len(json.dumps(messages)) // 4


class Model:
    """Plays the first lane whose marker is in the request's opening message."""

    def __init__(self, lanes):
        self.lanes = {marker: iter(steps) for marker, steps in lanes.items()}
        self.turns = []
        self.lock = threading.Lock()

    def answer(self, path, body):
        """Server-sent events (a list), a JSON body (a dict), or None for 404."""
        if path == "/v1/messages/count_tokens":
            return {"input_tokens": tokens_in(body["messages"])}
        api = {"/v1/messages": messages_api, "/v1/responses": responses_api}.get(path)
        if not api or not body:
            return None
        opening = "\n".join(strings_in(body["messages"][0] if api is messages_api else body["input"]))
        with self.lock:
            self.turns.append(body)
            lane = next(steps for marker, steps in self.lanes.items() if marker in opening)
            return api(body, next(lane, {"text": "Done."}))


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        raw = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        reply = self.server.model.answer(self.path.partition("?")[0], json.loads(raw) if raw else None)
        if isinstance(reply, list):
            kind = "text/event-stream"
            text = "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in reply)
        else:
            kind, text = "application/json", json.dumps(reply or {})
        self.send_response(404 if reply is None else 200)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(text)))
        self.end_headers()
        self.wfile.write(text.encode())

    do_GET = do_HEAD = do_POST

    def log_message(self, *arguments):
        """Stay quiet: the requests are returned instead."""


def run(job):
    # Files, not pipes: a hook's detached child would hold a pipe open after the client exits.
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
        child = subprocess.Popen(
            job["argv"],
            cwd=job["cwd"],
            env=job["env"],
            stdin=subprocess.PIPE,
            stdout=out,
            stderr=err,
            start_new_session=True,
        )
        try:
            child.communicate(job["stdin"].encode(), timeout=job["timeout"])
        except subprocess.TimeoutExpired:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(child.pid, signal.SIGKILL)
        status = child.wait()
        out.seek(0)
        err.seek(0)
        return {"status": status, "stdout": out.read(), "stderr": err.read()}


def main():
    job = json.load(sys.stdin)
    if [name for _, name in socket.if_nameindex() if name != "lo"]:
        raise SystemExit("Refusing to start: this network has more than loopback.")
    subprocess.run(job["link_up"], check=True)
    with ThreadingHTTPServer(("127.0.0.1", PORT), Handler) as server:
        server.model = Model(job["lanes"])
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        result = run(job)
        server.shutdown()
    json.dump({**result, "turns": server.model.turns}, sys.stdout)


if __name__ == "__main__":
    main()
