"""The real `brain ui`, on a loopback port of its own."""

import json
import subprocess
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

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
