"""A slow link that keeps dropping, between a browser and a server on this computer."""

import socket
import threading
import time
from contextlib import suppress
from urllib.parse import urlsplit

PIECE = 4096


class BadNetwork:
    """All connections share `speed`, in bytes a second, and are cut every `cut_after` bytes."""

    def __init__(self, url, speed, cut_after):
        self.server = ("127.0.0.1", urlsplit(url).port)
        self.speed, self.cut_after = speed, cut_after
        self.carried = 0  # towards the server
        self.ends, self.link = [], threading.Lock()
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}"

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.ends.append(self.listener)
        self._cut()

    def _accept(self):
        with suppress(OSError):
            while True:
                near = self.listener.accept()[0]
                far = socket.create_connection(self.server)
                self.ends += [near, far]
                for way in ((near, far, True), (far, near, False)):
                    threading.Thread(target=self._carry, args=way, daemon=True).start()

    def _carry(self, source, target, slowly):
        with suppress(OSError):
            while piece := source.recv(PIECE):
                if slowly:
                    self._take_turn(len(piece))
                target.sendall(piece)
            target.shutdown(socket.SHUT_WR)

    def _take_turn(self, size):
        with self.link:
            time.sleep(size / self.speed)
            self.carried += size
            if self.carried % self.cut_after < size:
                self._cut()

    def _cut(self):
        ends, self.ends = self.ends, []
        for end in ends:
            with suppress(OSError), end:
                end.shutdown(socket.SHUT_RDWR)
