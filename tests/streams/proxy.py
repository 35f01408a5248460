"""A loopback proxy that cuts off the answers of a test's own server."""

import select
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress


class _Passage(socketserver.BaseRequestHandler):
    def handle(self):
        proxy, client = self.server, self.request
        with suppress(OSError), socket.create_connection(("127.0.0.1", proxy.target)) as server:
            allowance = proxy.allowance()
            while True:
                source = select.select([client, server], [], [])[0][0]
                if not (data := source.recv(65536)):
                    return
                if source is client:
                    server.sendall(data)
                    continue
                client.sendall(data[:allowance])
                if len(data) > allowance:
                    proxy.cuts.append((data[:allowance], data[allowance:]))
                    return
                allowance -= len(data)


@contextmanager
def cutting_proxy(allowance):
    """Each connection to the port `target` passes `allowance()` bytes back. See `cuts`."""
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), _Passage) as proxy:
        proxy.daemon_threads = True
        proxy.allowance, proxy.cuts, proxy.target = allowance, [], None
        proxy.url = f"http://127.0.0.1:{proxy.server_address[1]}"
        threading.Thread(target=proxy.serve_forever, args=(0.02,)).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()
