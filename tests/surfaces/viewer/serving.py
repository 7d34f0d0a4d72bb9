"""The real `brain ui`, on a loopback port of its own."""

import json
import os
import shlex
import socket
import subprocess
import threading
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import uvicorn
from playwright.sync_api import expect

from central_brain.surfaces import caller
from central_brain.surfaces.viewer.app import create
from tests.support import BRAIN


@contextmanager
def viewer(*options):
    """Its URL. It must stop cleanly, having logged nothing."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([BRAIN, "ui", *options], text=True, **pipes) as process:
        try:
            yield json.loads(process.stdout.readline())["url"]
        finally:
            process.terminate()
            rest = process.communicate(timeout=30)
    assert (process.returncode, *rest) == (0, "", "")


def fetch(url, method="GET", **headers):
    """The response, with its body as `text`."""
    parts = urlsplit(url)
    with closing(HTTPConnection(parts.netloc, timeout=60)) as connection:
        connection.request(method, f"{parts.path}?{parts.query}", headers=headers)
        response = connection.getresponse()
        response.text = response.read().decode()
    return response


@contextmanager
def served():
    """The same pages from a thread of this process, which starts in a moment. Its URL."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        app = create("token", caller.from_shell(), demo=False)
        server = uvicorn.Server(uvicorn.Config(app, log_config=None, lifespan="off", ws="none"))
        running = threading.Thread(target=server.run, args=([listener],))
        running.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}/token/"
        finally:
            server.should_exit = True
            running.join()


def follow(page, link, *texts):
    with page.expect_navigation():
        page.get_by_role("link", name=link).first.click()
    for text in texts:
        expect(page.locator("main")).to_contain_text(text)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), link


def paste(page, text, **placeholders):
    """Copy the command that holds this text with its button, and run it in a shell in some other folder."""
    command = page.locator(".command", has_text=text).first
    command.get_by_role("button").click()
    expect(command).to_contain_text("Copied")
    line = page.evaluate("navigator.clipboard.readText()")
    for placeholder, words in placeholders.items():
        line = line.replace(placeholder, shlex.quote(words))
    env = os.environ | {"PATH": os.pathsep.join([os.path.dirname(BRAIN), os.environ["PATH"]])}
    done = subprocess.run(["sh", "-c", line], cwd=os.environ["HOME"], env=env, capture_output=True, text=True)
    assert done.returncode == 0, f"{line}\n{done.stdout}{done.stderr}"
    return done.stdout
