"""A serial cable between a booth's pseudo-terminal and one of its own, which can be slow, noisy or pulled."""

import os
import select
import threading
import time
import tty


class Cable:
    """`to_booth` and `to_laptop` may be replaced by functions that alter the bytes passing."""

    def __init__(self, booth_port, folder, baud=None):
        self.port = str(folder / "cable")
        self.to_booth = self.to_laptop = lambda data: data
        self.carried = {"to_booth": b"", "to_laptop": b""}
        self._booth_port = booth_port
        self._baud = baud
        self.plug()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.unplug()

    def plug(self, booth_port=None):
        self._booth_port = booth_port or self._booth_port
        booth = os.open(self._booth_port, os.O_RDWR | os.O_NOCTTY)
        near, far = os.openpty()
        for descriptor in (booth, far):
            tty.setraw(descriptor)
        for descriptor in (booth, near):
            os.set_blocking(descriptor, False)
        self._descriptors = (booth, near, far)
        self._pulled = threading.Event()
        self._threads = [
            threading.Thread(target=self._carry, args=("to_booth", near, booth), daemon=True),
            threading.Thread(target=self._carry, args=("to_laptop", booth, near), daemon=True),
        ]
        for thread in self._threads:
            thread.start()
        os.symlink(os.ttyname(far), self.port)

    def unplug(self):
        if self._pulled.is_set():
            return
        os.unlink(self.port)
        self._pulled.set()
        for thread in self._threads:
            thread.join()
        for descriptor in self._descriptors:
            os.close(descriptor)

    def _carry(self, direction, source, sink):
        free_at = 0.0
        try:
            while not self._pulled.is_set():
                backlog = select.select([source], [], [], 0)[0]
                if not backlog and not select.select([source], [], [], 0.05)[0]:
                    continue
                data = os.read(source, 64 if self._baud else 4096)
                if self._baud:
                    # Ten bits a byte. Time in which the line was idle cannot be used later.
                    free_at = (free_at if backlog else max(free_at, time.monotonic())) + len(
                        data
                    ) * 10 / self._baud
                    time.sleep(max(0.0, free_at - time.monotonic()))
                self.carried[direction] += data
                data = getattr(self, direction)(data)
                while data and not self._pulled.is_set():
                    if select.select([], [sink], [], 0.05)[1]:
                        data = data[os.write(sink, data) :]
        except OSError:  # the booth's end has gone
            pass


def once(change, after=0):
    """Apply `change` to the bytes that pass once `after` bytes have gone by, and to no others."""
    passed = 0

    def alter(data):
        nonlocal passed
        start, passed = after - passed, passed + len(data)
        return data[:start] + change(data[start:]) if 0 <= start < len(data) else data

    return alter


def flip(data):
    return bytes([data[0] ^ 0x10]) + data[1:]
