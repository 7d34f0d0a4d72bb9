"""`git http-backend` on loopback, behind made-up passwords."""

import base64
import os
import subprocess
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PASSWORD = "made-up-for-writing"
READING_PASSWORD = "made-up-for-reading"


def basic(password):
    return "Basic " + base64.b64encode(f"member:{password}".encode()).decode()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self._body()
        given = self.headers.get_all("Authorization")
        if given not in ([basic(PASSWORD)], [basic(READING_PASSWORD)]):
            self._refuse(401)
        elif "receive-pack" in self.path and given != [basic(PASSWORD)]:
            self._refuse(403)
        elif self.path.endswith("/git-receive-pack") and self.server.at_push:
            self.server.at_push.pop()(lambda: self._backend(body))
        else:
            self._send(self._backend(body))

    do_POST = do_GET

    def _body(self):
        if self.headers["Transfer-Encoding"] != "chunked":
            return self.rfile.read(int(self.headers["Content-Length"] or 0))
        chunks = []
        while size := int(self.rfile.readline(), 16):
            chunks.append(self.rfile.read(size + 2)[:-2])
        self.rfile.readline()
        return b"".join(chunks)

    def _refuse(self, status):
        self.send_response(status)
        self.send_header("WWW-Authenticate", 'Basic realm="shop"')
        self.end_headers()

    def _backend(self, body):
        path, _, query = self.path.removeprefix(self.server.address).partition("?")
        env = {
            **os.environ,
            "GIT_PROJECT_ROOT": str(self.server.root),
            "GIT_HTTP_EXPORT_ALL": "1",
            "REMOTE_USER": "member",
            "REQUEST_METHOD": self.command,
            "PATH_INFO": path,
            "QUERY_STRING": query,
            "CONTENT_TYPE": self.headers["Content-Type"] or "",
            "HTTP_CONTENT_ENCODING": self.headers["Content-Encoding"] or "",
            "GIT_PROTOCOL": self.headers["Git-Protocol"] or "",
        }
        return subprocess.run(["git", "http-backend"], input=body, env=env, capture_output=True).stdout

    def _send(self, answer):
        answer = b"HTTP/1.0 200 OK\r\n" + answer
        with suppress(ConnectionError):
            for start in range(0, len(answer), 2**16):
                time.sleep(self.server.pause if start else 0)
                self.wfile.write(answer[start : start + 2**16])

    def log_message(self, *_):
        pass


@contextmanager
def serving(repository):
    """The server has a `url`, a `pause` after each 64 KiB, and `at_push`: functions that each take the place
    of one push, which then gets no answer. Each is given a function that carries the push out.
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.root, server.pause, server.at_push = repository.parent, 0, []
        server.address = f"http://127.0.0.1:{server.server_port}"
        server.url = f"{server.address}/{repository.name}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
