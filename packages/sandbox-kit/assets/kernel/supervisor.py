"""Owns the channel and runs none of the user's code. When the channel ends, so does everything that it started."""

import json
import os
import shutil
import signal
import sys

from terno_files import Files
from terno_jobs import Interpreter, Job, Shell
from terno_loop import Channel, Loop
from terno_processes import Processes

VERSION = 1
DEFAULT_ENVIRONMENT = {"MPLBACKEND": "Agg", "PYTHONIOENCODING": "utf-8:backslashreplace", "PYTHONUTF8": "1"}


class Supervisor:
    def __init__(self, settings, isolated):
        self.loop = Loop()
        self.processes = Processes(self.loop, settings)
        self.runners = {
            "python": Interpreter(self.processes, (settings["boot"], json.dumps(settings["worker"]))),
            "shell": Shell(self.processes, settings.get("commandFolder")),
        }
        files = Files(isolated)
        self.transfers = {"read": files.read, "write": files.write, "discard": files.discard}

    def serve(self, source, sink, on_end):
        Channel(self.loop, source, sink, self.on_request, on_end)

    def listen(self, path):
        import socket

        server = socket.socket(socket.AF_UNIX)
        server.bind(path)
        server.listen()

        def accept():
            fd = server.accept()[0].detach()
            self.serve(fd, fd, self.cancel)

        self.loop.readers[server.fileno()] = accept

    def cancel(self, client, target=None):
        for runner in self.runners.values():
            runner.cancel(client, target)

    def on_request(self, client, request):
        try:
            kind = request["type"]
            if kind == "hello":
                client.send({"id": request["id"], "result": {"version": VERSION}})
            elif kind == "cancel":
                self.cancel(client, request["target"])
            elif kind in self.runners:
                self.runners[kind].submit(Job(client, request))
            else:
                client.send({"id": request["id"], "result": self.transfers[kind](request)})
        except (OSError, ValueError, KeyError, TypeError) as error:
            client.send({"id": request.get("id"), "error": getattr(error, "strerror", None) or str(error)})


def main(settings):
    # The first process of a namespace gets no signal from within that it has no handler for, so it installs none.
    isolated = os.getpid() == 1
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL if isolated else lambda *_: sys.exit())
    os.chdir(settings.get("folder", "."))
    os.environ.update(DEFAULT_ENVIRONMENT)
    supervisor = Supervisor(settings, isolated)
    if "socket" in settings:
        supervisor.listen(settings["socket"])
    else:
        supervisor.serve(0, 1, lambda _: sys.exit())
    try:
        while True:
            supervisor.loop.turn()
    finally:
        if not isolated:
            supervisor.processes.end_all()
        if "temporaryFolder" in settings:
            shutil.rmtree(settings["temporaryFolder"], ignore_errors=True)
