"""A serial cable between two programs."""

import os
import select
import threading
import tty


class Cable:
    """Two pseudo-terminals joined back to back, so that each end is opened by pyserial."""

    def __init__(self):
        (self._one, one), (self._other, other) = os.openpty(), os.openpty()
        self._woken, self._wake = os.pipe()
        self._descriptors = [self._one, one, self._other, other, self._woken, self._wake]
        for end in (one, other):
            tty.setraw(end)
        self.booth_end, self.laptop_end = os.ttyname(one), os.ttyname(other)
        self._thread = threading.Thread(target=self._carry, daemon=True)
        self._thread.start()

    def _carry(self):
        while self._woken not in (ready := select.select([self._one, self._other, self._woken], [], [])[0]):
            for source in ready:
                os.write(self._one + self._other - source, os.read(source, 4096))

    def close(self):
        os.write(self._wake, b".")
        self._thread.join(5)
        for descriptor in self._descriptors:
            os.close(descriptor)
