"""A loopback proxy that breaks its connections, to stand for a failing network."""

import select
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress


@contextmanager
def proxy(port, cut_at=None):
    """Yields its own port. It hangs up on a client that sends the bytes `cut_at`."""

    class Forward(socketserver.BaseRequestHandler):
        def handle(self):
            client = self.request
            with socket.create_connection(("127.0.0.1", port)) as server, suppress(OSError):
                while True:
                    source = select.select([client, server], [], [])[0][0]
                    data = source.recv(65536)
                    if not data or (cut_at and source is client and cut_at in data):
                        return
                    (server if source is client else client).sendall(data)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Forward) as listener:
        threading.Thread(target=listener.serve_forever, args=[0.01]).start()
        try:
            yield listener.server_address[1]
        finally:
            listener.shutdown()
