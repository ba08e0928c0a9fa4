"""The Pico's hardware, as much as the board uses. `wired` is the world outside the chip."""

import asyncio
import time

import js
import micropython

FIRST_DMA_MS = 2


class World:
    def __init__(self):
        self.closed = set()  # switches: a pin to ground, or a pair of pins
        self.driven = {}
        self.on_level = lambda pin, high: None
        self.on_sound = lambda chunk: None
        self.hear = lambda size: bytes(size)  # the next bytes from the microphone
        self.clock = bytearray(15) + b"\x80"  # a DS3231's registers, or None if there is none
        self.to_uart = bytearray()
        self.from_uart = bytearray()
        self.fed_at = None
        self.longest_hunger_ms = 0
        self.timer = None
        self.listeners = {}  # pin: its object and its handler of falling edges

    def power_off(self):
        """Every task is dropped where it stands, and every pin floats."""
        asyncio.new_event_loop()
        for pin in list(self.driven):
            self.drive(pin, 0)
        self.driven.clear()
        self.listeners.clear()
        self.fed_at = None

    def drive(self, pin, high):
        before, self.driven[pin] = self.driven.get(pin, 0), high
        if high != before:
            self.on_level(pin, high)

    def level(self, pin):
        for switch in self.closed:
            if switch == pin or (
                type(switch) is tuple and switch[1] == pin and self.driven.get(switch[0]) == 0
            ):
                return 0
        return 1

    def pulse(self, pin):
        """Too short to be polled. As on the chip, the handler fails if it allocates."""
        source, handler = self.listeners.get(pin, (None, None))
        if handler:
            Timer.interrupting = True
            micropython.heap_lock()
            try:
                handler(source)
            finally:
                micropython.heap_unlock()
                Timer.interrupting = False

    def stall(self, ms):
        """One long call into C: time passes and hard interrupts come, but no scheduled callback runs."""

        def long_call(_):
            for _ in range(ms // self.timer.period):
                js.passTime(self.timer.period)
                self.timer.interrupt(None)

        micropython.schedule(long_call, None)


wired = World()


class Pin:
    IN, OUT, PULL_UP, IRQ_FALLING = 0, 1, 1, 4

    def __init__(self, id, mode=-1, pull=-1, *, value=None):
        self.id = id
        if mode == Pin.OUT:
            wired.drive(id, int(value))
        elif mode == Pin.IN:
            assert pull == Pin.PULL_UP
            wired.driven.pop(id, None)

    def irq(self, handler, trigger=None, *, hard=False):
        if handler:
            assert trigger == Pin.IRQ_FALLING and hard
            wired.listeners[self.id] = (self, handler)
        else:
            wired.listeners[self.id] = (None, None)

    def value(self, level=None):
        if level is None:
            return wired.level(self.id)
        assert self.id in wired.driven
        locked = micropython.heap_unlock() == 0 if Timer.interrupting else False  # a real pin needs no heap
        wired.drive(self.id, int(level))
        if locked:
            micropython.heap_lock()
        return None


class Timer:
    PERIODIC = 1
    interrupting = False

    def __init__(self, id, *, mode, period, callback, hard):
        assert id == -1 and mode == Timer.PERIODIC and hard
        self.period = period
        self._callback = callback
        self._task = asyncio.create_task(self._run())
        wired.timer = self

    def deinit(self):
        self._callback = lambda _: None

    def interrupt(self, _):
        """As on the chip, it fails if it allocates."""
        Timer.interrupting = True
        micropython.heap_lock()
        try:
            self._callback(self)
        finally:
            micropython.heap_unlock()
            Timer.interrupting = False

    async def _run(self):
        interrupt = self.interrupt
        while True:
            await asyncio.sleep_ms(self.period)
            micropython.schedule(interrupt, None)  # so that what it schedules waits for its end


class I2S:
    RX, TX, MONO = 0, 1, 0

    def __init__(self, id, *, sck, ws, sd, mode, bits, format, rate, ibuf):
        assert id in (0, 1) and ws.id == sck.id + 1 and format == I2S.MONO
        self._ring = bytearray(ibuf)  # the real drivers take their buffers from the heap too
        self._bytes_a_ms = rate * bits // 8000
        self._ring_ms = ibuf * 1000 // rate // (8 if mode == I2S.RX else 2)
        self._handler = self._transfer = None
        self._done_to = time.ticks_ms()  # the moment up to which sound has been taken or queued

    def irq(self, handler):
        self._handler = handler

    def write(self, chunk):
        ahead = max(0, time.ticks_diff(self._done_to, time.ticks_ms())) + len(chunk) // self._bytes_a_ms
        self._done_to = time.ticks_add(time.ticks_ms(), ahead)
        self._finish_in(ahead - self._ring_ms, lambda: wired.on_sound(chunk))

    def readinto(self, buffer):
        """A ring that nobody empties stays full of old sound, which here is a loud buzz."""
        behind = time.ticks_diff(time.ticks_ms(), self._done_to)
        if behind > self._ring_ms:
            behind, self._stale = self._ring_ms, self._ring_ms * self._bytes_a_ms
        length = len(buffer) // self._bytes_a_ms
        self._done_to = time.ticks_add(time.ticks_ms(), length - behind)

        def fill():
            stale, self._stale = self._stale > 0, self._stale - len(buffer)
            buffer[:] = b"\0\0\0\x7f\0\0\0\x81" * (len(buffer) // 8) if stale else wired.hear(len(buffer))

        self._finish_in(length - behind, fill)

    def _finish_in(self, ms, work):
        async def transfer():
            await asyncio.sleep_ms(max(ms, FIRST_DMA_MS))
            self._transfer = None
            work()
            self._handler(self)

        if self._transfer:
            self._transfer.cancel()
        self._transfer = asyncio.create_task(transfer())


class I2C:
    def __init__(self, id, *, sda, scl):
        assert (sda.id % 4, scl.id % 4) == (2 * id, 2 * id + 1)

    def readfrom_mem(self, address, start, size):
        return bytes(self._registers(address)[start : start + size])

    def writeto_mem(self, address, start, data):
        self._registers(address)[start : start + len(data)] = data

    def _registers(self, address):
        if address != 0x68 or wired.clock is None:
            raise OSError(5)
        return wired.clock


class UART:
    def __init__(self, id, baudrate, *, tx, rx, rxbuf, txbuf, timeout):
        assert (id, tx.id, rx.id, timeout) == (0, 0, 1, 0)
        self._rings = bytearray(rxbuf + txbuf)
        self._txbuf = txbuf
        self._bytes_a_second = baudrate // 10
        self._sent_at = time.ticks_ms()

    def any(self):
        return len(wired.to_uart)

    def read(self, size):
        data, wired.to_uart = bytes(wired.to_uart[:size]), wired.to_uart[size:]
        return data or None

    def txdone(self):
        return time.ticks_diff(time.ticks_ms(), self._sent_at) >= 0

    def write(self, data):
        assert self.txdone() and len(data) <= self._txbuf
        self._sent_at = time.ticks_add(time.ticks_ms(), len(data) * 1000 // self._bytes_a_second)
        wired.from_uart.extend(data)
        return len(data)


class WDT:
    def __init__(self, *, timeout):
        assert timeout <= 8388
        wired.fed_at = time.ticks_ms()

    def feed(self):
        now = time.ticks_ms()
        wired.longest_hunger_ms = max(wired.longest_hunger_ms, time.ticks_diff(now, wired.fed_at))
        wired.fed_at = now
