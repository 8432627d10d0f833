"""Starts, reaps and ends every process in the sandbox."""

import os
import resource
import signal
import subprocess
import sys
import time

from terno_loop import Output, read_some

PR_SET_DUMPABLE = 4
PR_SET_CHILD_SUBREAPER = 36


def prctl(option, value):
    if sys.platform == "linux":
        try:
            import ctypes

            ctypes.CDLL(None).prctl(option, ctypes.c_ulong(value), 0, 0, 0)
        except (ImportError, OSError):
            pass  # A Python built without ctypes still works; no limit depends on this.


def lower_limit(kind, value):
    hard = resource.getrlimit(kind)[1]
    value = value if hard == resource.RLIM_INFINITY else min(value, hard)
    resource.setrlimit(kind, (value, value))


def own_children():
    """On Linux, where orphans become ours, so that even a daemon is found. Elsewhere, none."""
    found = []
    for entry in os.listdir("/proc") if sys.platform == "linux" else []:
        try:
            if entry.isdigit():
                with open("/proc/%s/stat" % entry, "rb") as status:
                    if int(status.read().rpartition(b")")[2].split()[1]) == os.getpid():
                        found.append(int(entry))
        except (OSError, IndexError):
            pass
    return found


def signal_group(pid, number):
    try:
        os.killpg(pid, number)
    except OSError:
        pass


class Child:
    """A process in a group of its own, whose output goes to us and never to the channel."""

    def __init__(self, processes, arguments, on_exit, **options):
        self.stdout, self.stderr = Output(processes.loop), Output(processes.loop)
        self.on_exit = on_exit
        try:
            self.process = subprocess.Popen(
                arguments,
                stdin=subprocess.DEVNULL,
                stdout=self.stdout.sink,
                stderr=self.stderr.sink,
                start_new_session=True,
                **options,
            )
        finally:
            os.close(self.stdout.sink)
            os.close(self.stderr.sink)
        processes.running[self.process.pid] = self
        processes.groups.add(self.process.pid)

    def signal(self, number):
        signal_group(self.process.pid, number)

    def output(self):
        return {"stdout": self.stdout.take(), "stderr": self.stderr.take()}


class Processes:
    def __init__(self, loop, settings):
        self.loop = loop
        self.running = {}
        self.groups = set()
        prctl(PR_SET_CHILD_SUBREAPER, 1)
        prctl(PR_SET_DUMPABLE, 0)  # Puts our memory and descriptors out of the code's reach.
        lower_limit(resource.RLIMIT_CORE, 0)
        for name, kind in (("memoryBytes", resource.RLIMIT_AS), ("processes", resource.RLIMIT_NPROC)):
            if name in settings:
                lower_limit(kind, settings[name])

        self.wakeup, sink = os.pipe()
        os.set_blocking(self.wakeup, False)
        os.set_blocking(sink, False)
        signal.set_wakeup_fd(sink, warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        loop.readers[self.wakeup] = self.reap

    def reap(self):
        read_some(self.wakeup)
        for child, code in self.collect():
            child.on_exit(code)

    def collect(self):
        ended = []
        while True:
            try:
                pid, status = os.waitpid(-1, os.WNOHANG)
            except ChildProcessError:
                break
            if pid == 0:
                break
            child = self.running.pop(pid, None)
            if child:
                code = 128 + os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)
                child.process.returncode = code
                ended.append((child, code))
        for group in list(self.groups):
            try:
                os.killpg(group, 0)
            except OSError:
                self.groups.remove(group)  # Its number may be reused, so it is never signalled again.
        return ended

    def end_all(self):
        """Returns the children that it ended, with their exit codes."""
        ended = []
        for _ in range(200):
            for group in self.groups:
                signal_group(group, signal.SIGKILL)
            ended += self.collect()
            strays = own_children()
            if not strays and not self.running:
                break
            for pid in strays:
                try:
                    os.kill(pid, signal.SIGKILL)
                except OSError:
                    pass
            time.sleep(0.005)
        return ended
