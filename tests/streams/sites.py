"""Web servers on loopback, and a resolver that knows only them."""

import socket
import threading
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from xml.sax.saxutils import escape

NAMES = {"wire.test": ["127.0.0.1"], "other.test": ["127.0.0.1"]}


async def resolve(host):
    if host not in NAMES:
        raise socket.gaierror(socket.EAI_NONAME, "unknown")
    return NAMES[host]


@dataclass
class Reply:
    body: bytes | str = b""
    status: int = 200
    headers: dict = field(default_factory=dict)


def redirect(location, status=302):
    return Reply(status=status, headers={"Location": location})


class Site(ThreadingHTTPServer):
    """`paths` holds bodies, Replies, or functions of the request that give one or answer it."""

    request_queue_size = 128

    def __init__(self, host="wire.test", tls=None):
        super().__init__(("127.0.0.1", 0), _Handler, bind_and_activate=False)
        self.socket.bind(self.server_address)  # `server_bind` would look the address up
        self.server_activate()
        self.port = self.socket.getsockname()[1]
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://{host}:{self.port}"
        self.paths, self.asked, self.closing = {}, defaultdict(list), threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def hang(self, request):
        self.closing.wait()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked[self.path].append(self.headers)
        reply = self.server.paths.get(self.path, Reply(status=404))
        with suppress(ConnectionError):
            if reply := reply(self) if callable(reply) else reply:
                self._answer(reply if isinstance(reply, Reply) else Reply(reply))

    def do_POST(self):
        self.body = self.rfile.read(int(self.headers["Content-Length"]))
        self.do_GET()

    def _answer(self, reply):
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        same = self.headers.get("If-None-Match", "none") == reply.headers.get("ETag")
        self.send_response(304 if same else reply.status)
        for name, value in {"Content-Length": len(body), **reply.headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(b"" if same else body)

    def log_message(self, *arguments):
        pass


def item(name, text, *, teaser=False, link=None, updated=None, title="Mill news"):
    kind = "summary" if teaser else "content"
    return (
        f"<entry><id>https://wire.test/{name}</id><title>{escape(title)}</title>"
        "<published>2025-03-10T09:00:00Z</published>"
        + (f"<updated>{updated}</updated>" if updated else "")
        + (f'<link href="{escape(link)}"/>' if link else "")
        + f"<{kind}>{escape(text)}</{kind}></entry>"
    )


def atom(*items, title="Wire"):
    return (
        f'<feed xmlns="http://www.w3.org/2005/Atom"><title>{title}</title>'
        f'<link href="https://wire.test/"/>{"".join(items)}</feed>'
    )
