"""An HTTP cache that misbehaves as the first part of a URL's path asks.

usage: faulty_server.py FOLDER

Every first part sees the same entries. Requests go to FOLDER/log. FOLDER/addresses gets the
server's address, and one that refuses connections.
"""

import contextlib
import hashlib
import socket
import struct
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

FOLDER = Path(sys.argv[1])
entries: dict[tuple[str, str], bytes] = {}


def action_result(blob_hash: str, size: int) -> bytes:
    varint = b""
    while size > 127:
        varint += bytes([size & 127 | 128])
        size >>= 7
    message = b"\x0a\x40" + blob_hash.encode() + b"\x10" + varint + bytes([size])
    for _ in ("digest", "output file"):
        message = b"\x12" + bytes([len(message)]) + message
    return message


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_: object) -> None:
        pass

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):
            super().handle()

    def reply(self, status: int, body: bytes = b"", length: int | None = None) -> None:
        self.send_response(status)
        self.send_header("Content-Length", str(len(body) if length is None else length))
        if status == 302:
            self.send_header("Location", self.path.replace("/redirects/", "/redirected/"))
        self.end_headers()
        self.wfile.write(body)
        self.close_connection = length is not None

    def do_GET(self) -> None:
        with (FOLDER / "log").open("a") as log:
            print(self.command, self.path, file=log)
        _, fault, kind, name = self.path.split("/")
        if self.command == "PUT":
            self.put(fault, kind, name)
        elif not self.fail(fault):
            self.get(fault, kind, name)

    do_PUT = do_GET  # noqa: N815

    def fail(self, fault: str) -> bool:
        if fault == "hangs":
            threading.Event().wait()
        elif fault == "500":
            self.reply(500, b"oops")
        elif fault == "redirects":
            self.reply(302)
        elif fault == "breaks-off":
            self.reply(200, b"half", length=8)
        elif fault == "resets":
            self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            self.close_connection = True
        elif fault in ("trickles", "floods"):
            self.reply(200, length=1 << 50)
            while True:
                self.wfile.write(b"x" if fault == "trickles" else bytes(65536))
                time.sleep(0.05 if fault == "trickles" else 0)
        else:
            return False
        return True

    def put(self, fault: str, kind: str, name: str) -> None:
        if fault.startswith("upload-") and self.fail(fault.removeprefix("upload-")):
            self.close_connection = True
            return
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if kind == "cas" and hashlib.sha256(body).hexdigest() != name:
            self.reply(400)
            return
        if fault == "works":
            entries[kind, name] = body
        self.reply(200)

    def get(self, fault: str, kind: str, name: str) -> None:
        body = entries.get((kind, name))
        if body is None:
            self.reply(404, b"not found" * 100)
            return
        others = [value for key, value in entries.items() if key[0] == kind and key[1] != name]
        lies = {
            ("wrong-blob", "cas"): body[:-1] + bytes([body[-1] ^ 1]),
            ("short-blob", "cas"): body[: len(body) // 2],
            ("empty-blob", "cas"): b"",
            ("other-blob", "cas"): others[0][: len(body)],  # A longer one is refused unread.
            ("other-result", "ac"): others[0],
            ("short-result", "ac"): body[:-1],
            ("web-page", "ac"): b"<html>Please log in</html>",
            ("huge-size", "ac"): action_result("0" * 64, 1 << 40),
            ("path-for-hash", "ac"): action_result("../" * 21 + "x", 1),
        }
        if fault == "slow":
            time.sleep(0.4)
        if (fault, kind) == ("lost-blob", "cas"):
            self.reply(404)
        else:
            self.reply(200, lies.get((fault, kind), body))


def main() -> None:
    with socket.socket() as dead, ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        dead.bind(("127.0.0.1", 0))
        (FOLDER / "addresses").write_text(
            f"127.0.0.1:{server.server_port} 127.0.0.1:{dead.getsockname()[1]}\n"
        )
        server.serve_forever()


main()
