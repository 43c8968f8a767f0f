"""The least of a Socket.IO client, so that what is tested or measured is the server."""

import json
import select
import socket

import websocket


class Viewer:
    def __init__(self, port, **auth):
        link = socket.create_connection(("127.0.0.1", port))
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        address = f"ws://127.0.0.1:{port}/socket.io/?EIO=4&transport=websocket"
        self.socket = websocket.create_connection(address, socket=link, skip_utf8_validation=True)
        self.socket.settimeout(20)
        self.socket.recv()
        self.socket.send("40" + json.dumps(auth))

    def frame(self):
        frame = self.socket.recv()
        if frame in ("2", b"2"):
            self.socket.send("3")
        return frame if isinstance(frame, str) else frame.decode()

    def next_push(self):
        for _ in range(6):  # half a minute of pings
            if (frame := self.frame()).startswith("42"):
                return frame
        raise AssertionError("Nothing was pushed.")

    def until(self, words):
        while words not in (frame := self.next_push()):
            pass
        return frame

    def drain(self, quiet=0.003):
        while select.select([self.socket.sock], [], [], quiet)[0]:
            self.frame()

    def close(self):
        self.socket.shutdown()
