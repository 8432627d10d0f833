"""Non-blocking input and output on one thread, since threads can't be had once code has used up the process limit."""

import json
import os
import select
import time

CHUNK = 1 << 16
LONGEST_LINE = 32 << 20
KEPT_AT_EACH_END = 1 << 15


class Loop:
    def __init__(self):
        self.readers = {}
        self.writers = {}
        self.timers = {}

    def at(self, key, seconds, action):
        """Replaces the timer that has this key."""
        self.timers[key] = (time.monotonic() + seconds, action)

    def forget(self, fd):
        self.readers.pop(fd, None)
        self.writers.pop(fd, None)
        os.close(fd)

    def turn(self):
        due = min((when for when, _ in self.timers.values()), default=None)
        wait = None if due is None else max(0, due - time.monotonic())
        readable, writable, _ = select.select(self.readers, self.writers, [], wait)
        for ready, actions in ((readable, self.readers), (writable, self.writers)):
            for fd in ready:
                if fd in actions:
                    actions[fd]()
        for key in list(self.timers):
            if key in self.timers and self.timers[key][0] <= time.monotonic():
                self.timers.pop(key)[1]()


def read_some(fd):
    """Bytes; None when there are none yet; empty at the end."""
    try:
        return os.read(fd, CHUNK)
    except BlockingIOError:
        return None
    except OSError:
        return b""


class Channel:
    """JSON objects, one a line. Any other line is skipped."""

    def __init__(self, loop, source, sink, on_message, on_end):
        self.loop, self.source, self.sink = loop, source, sink
        self.on_message, self.on_end = on_message, on_end
        self.inbox, self.outbox = bytearray(), bytearray()
        self.open = True
        os.set_blocking(source, False)
        os.set_blocking(sink, False)
        loop.readers[source] = self.receive

    def receive(self):
        data = read_some(self.source)
        if data == b"":
            self.close()
            self.on_end(self)
        if not data:
            return
        self.inbox += data
        if b"\n" in data:
            *lines, self.inbox = self.inbox.split(b"\n")
            for line in filter(None, lines):
                try:
                    message = json.loads(line)
                except (ValueError, RecursionError):
                    continue
                if isinstance(message, dict):
                    self.on_message(self, message)
        elif len(self.inbox) > LONGEST_LINE:
            self.inbox.clear()

    def send(self, message):
        if self.open:
            self.outbox += json.dumps(message).encode() + b"\n"
            self.flush()

    def flush(self):
        try:
            del self.outbox[: os.write(self.sink, self.outbox)]
        except BlockingIOError:
            pass
        except OSError:
            self.outbox.clear()
        if self.outbox:
            self.loop.writers[self.sink] = self.flush
        else:
            self.loop.writers.pop(self.sink, None)

    def close(self):
        if self.open:
            self.open = False
            for fd in {self.source, self.sink}:
                self.loop.forget(fd)


class Output:
    """A pipe of which only the start and the end are kept. The owner closes `sink` once a child has it."""

    def __init__(self, loop):
        self.loop = loop
        self.source, self.sink = os.pipe()
        self.head, self.tail, self.size = b"", b"", 0
        os.set_blocking(self.source, False)
        loop.readers[self.source] = self.receive

    def receive(self):
        data = None if self.source is None else read_some(self.source)
        if data == b"":
            self.loop.forget(self.source)
            self.source = None
        if not data:
            return False
        room = KEPT_AT_EACH_END - len(self.head)
        self.head += data[:room]
        self.tail = (self.tail + data[room:])[-KEPT_AT_EACH_END:]
        self.size += len(data)
        return True

    def take(self):
        # Enough to empty the largest pipe, and no more: a background process may never stop writing.
        for _ in range(16):
            if not self.receive():
                break
        missing = self.size - len(self.head) - len(self.tail)
        gap = b"\n[... %d bytes left out ...]\n" % missing if missing else b""
        text = (self.head + gap + self.tail).decode("utf-8", "replace")
        self.head, self.tail, self.size = b"", b"", 0
        return text
