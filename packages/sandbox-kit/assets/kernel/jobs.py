"""The two things that take time: a cell of Python in the resident worker, and a shell command."""

import os
import shutil
import signal
import sys

from terno_loop import Channel
from terno_processes import Child

INTERRUPT_GRACE = 2
START_GRACE = 10
TIMEOUT_EXIT_CODE = 124


class Job:
    def __init__(self, client, request):
        self.client, self.request = client, request
        self.seconds = request["timeoutMs"] / 1000
        self.started = self.stopping = self.timed_out = self.killed = False

    def matches(self, client, target):
        return self.client is client and target in (None, self.request["id"])

    def finish(self, code, result):
        result["exitCode"] = TIMEOUT_EXIT_CODE if self.timed_out else code
        if self.timed_out:
            result["timedOut"] = True
        self.client.send({"id": self.request["id"], "result": result})


class Interpreter:
    """Runs cells in order. The worker is a process of its own, so that files and the channel outlive its crashes."""

    def __init__(self, processes, worker_arguments):
        self.processes, self.loop = processes, processes.loop
        self.worker_arguments = worker_arguments
        self.worker = self.channel = self.job = self.untold_loss = None
        self.waiting = []

    def submit(self, job):
        self.waiting.append(job)
        self.loop.at(job, job.seconds, lambda: self.stop(job, timed_out=True))
        self.advance()

    def cancel(self, client, target):
        for job in self.waiting + [self.job]:
            if job and job.matches(client, target):
                self.stop(job)

    def advance(self):
        while self.waiting and not self.job:
            job = self.waiting.pop(0)
            try:
                self.ensure_worker()
            except OSError as error:
                self.loop.timers.pop(job, None)
                job.finish(1, {"stdout": "", "stderr": "Python could not start: %s\n" % error})
                continue
            self.job = job
            self.loop.at(job, job.seconds + START_GRACE, self.kill)
            self.channel.send({"code": job.request["code"], "env": job.request.get("env", {})})

    def ensure_worker(self):
        if self.worker:
            return
        try:
            self.start_worker()
        except BlockingIOError:  # What earlier code left running has used up the process limit.
            for child, code in self.processes.end_all():
                child.on_exit(code)
            self.start_worker()

    def start_worker(self):
        (requests, sink), (source, replies) = os.pipe(), os.pipe()
        self.channel = Channel(self.loop, source, sink, self.on_message, lambda _: None)
        boot, modules = self.worker_arguments
        arguments = [sys.executable, "-u", "-c", boot, "[%d, %d]" % (requests, replies), modules]
        try:
            self.worker = Child(self.processes, arguments, self.on_exit, pass_fds=(requests, replies))
        finally:
            os.close(requests)
            os.close(replies)

    def on_message(self, _, message):
        job = self.job
        if job and message.get("type") == "started" and not job.started:
            job.started = True  # The clock starts here, so a slow start is not held against the code.
            self.loop.at(job, job.seconds, lambda: self.stop(job, timed_out=True))
            if job.stopping:
                self.interrupt()
        elif job and message.get("type") == "done" and not job.killed:
            self.finish(message.get("exitCode"), dict(self.worker.output(), images=message.get("images")))

    def stop(self, job, timed_out=False):
        if job.stopping:
            return
        job.stopping, job.timed_out = True, timed_out
        if job is not self.job:
            self.waiting.remove(job)
            self.loop.timers.pop(job, None)
            job.finish(1, {"stdout": "", "stderr": "The code never ran: another session's code was still running.\n"})
        elif job.started:
            self.interrupt()
        else:
            self.loop.at(job, START_GRACE, self.kill)

    def interrupt(self):
        self.worker.signal(signal.SIGINT)
        self.loop.at(self.job, INTERRUPT_GRACE, self.kill)

    def kill(self):
        self.job.killed = True
        self.job.timed_out = self.job.timed_out or not self.job.stopping
        self.worker.signal(signal.SIGKILL)

    def on_exit(self, code):
        worker, self.worker = self.worker, None
        worker.signal(signal.SIGKILL)
        self.channel.close()
        result = worker.output()
        if self.job and self.job.killed:
            cause = "it ignored an interrupt"
        elif code == 128 + signal.SIGKILL:
            cause = "it was killed, most likely for using too much memory"
        else:
            cause = "it ended with exit code %d" % code
        when = "" if self.job else " before this call"
        self.untold_loss = "Python was restarted%s, because %s. Files remain." % (when, cause)
        if self.job:
            self.finish(code, result)

    def finish(self, code, result):
        job, self.job = self.job, None
        self.loop.timers.pop(job, None)
        if self.untold_loss and job.client.open:
            result["loss"], self.untold_loss = self.untold_loss, None
        job.finish(code, result)
        self.advance()


class Shell:
    """Runs commands side by side. What one leaves in the background lasts until the sandbox closes."""

    def __init__(self, processes, folder):
        self.processes, self.loop, self.folder = processes, processes.loop, folder
        self.children = {}

    def submit(self, job):
        self.children[job] = Child(
            self.processes,
            [shutil.which("bash") or "/bin/sh", "-c", job.request["code"]],
            lambda code: self.finish(job, code),
            cwd=self.folder,
            env={**os.environ, **job.request.get("env", {})},
        )
        self.loop.at(job, job.seconds, lambda: self.stop(job, timed_out=True))

    def cancel(self, client, target):
        for job in self.children:
            if job.matches(client, target):
                self.stop(job)

    def stop(self, job, timed_out=False):
        job.timed_out = timed_out
        self.children[job].signal(signal.SIGKILL)

    def finish(self, job, code):
        self.loop.timers.pop(job, None)
        job.finish(code, self.children.pop(job).output())
