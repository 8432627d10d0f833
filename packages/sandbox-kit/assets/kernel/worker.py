"""Runs cells in one namespace, as a notebook does."""

import ast
import binascii
import io
import linecache
import os
import signal
import sys
import traceback
import types
import warnings
from json import dumps, loads

MOST_FIGURES = 6
LONGEST_SIDE = 1600
LARGEST_FIGURE = 3 << 20
CO_COROUTINE = 0x80
PR_SET_PDEATHSIG = 1


class Notebook:
    def __init__(self):
        # A real __main__, so that pickle and multiprocessing find what cells define.
        self.module = sys.modules["__main__"] = types.ModuleType("__main__")
        self.cells = 0
        self.event_loop = None
        self.interruptible = False
        self.streams = {"stdout": (1, os.dup(1)), "stderr": (2, os.dup(2))}

    def on_interrupt(self, *_):
        if self.interruptible:
            self.interruptible = False
            raise KeyboardInterrupt

    def run(self, source, on_start):
        """Returns the exit code."""
        try:
            try:
                signal.signal(signal.SIGINT, self.on_interrupt)
                self.interruptible = True
                on_start()
                self.execute(source)
            finally:
                self.interruptible = False
                self.mend_streams()
        except SystemExit as stop:
            if stop.code is None or isinstance(stop.code, int):
                return int(stop.code or 0) % 256
            print(stop.code, file=sys.stderr)
            return 1
        except BaseException as error:
            report = traceback.TracebackException.from_exception(error)
            report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith("<terno ")]
            sys.stderr.write("".join(report.format()))
            return 1
        return 0

    def execute(self, source):
        self.cells += 1
        name = "<cell %d>" % self.cells
        linecache.cache[name] = (len(source), None, [line + "\n" for line in source.split("\n")], name)
        flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        tree = compile(source, name, "exec", flags | ast.PyCF_ONLY_AST)
        last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
        statements = compile(tree, name, "exec", flags)
        expression = last and compile(ast.Expression(last.value), name, "eval", flags)
        self.evaluate(statements)
        value = expression and self.evaluate(expression)
        if value is not None:
            self.module._ = value
            print(repr(value))

    def evaluate(self, code):
        value = eval(code, self.module.__dict__)
        if not code.co_flags & CO_COROUTINE:
            return value
        import asyncio

        self.event_loop = self.event_loop or asyncio.new_event_loop()
        task = self.event_loop.create_task(value)
        try:
            return self.event_loop.run_until_complete(task)
        finally:
            task.cancel()

    def mend_streams(self):
        """Code that closes or replaces its output must not silence later cells."""
        for name, (fd, spare) in self.streams.items():
            try:
                getattr(sys, name).flush()
            except Exception:
                pass
            os.dup2(spare, fd)
            original = getattr(sys, "__%s__" % name)
            try:
                usable = not original.closed
            except ValueError:  # Its buffer was detached.
                usable = False
            if not usable:
                raw = open(fd, "wb", buffering=0, closefd=False)
                original = io.TextIOWrapper(raw, "utf-8", "backslashreplace", write_through=True)
                setattr(sys, "__%s__" % name, original)
            setattr(sys, name, original)


def take_figures():
    pyplot = sys.modules.get("matplotlib.pyplot")
    if not hasattr(pyplot, "get_fignums"):
        return []
    numbers, images = pyplot.get_fignums(), []
    if len(numbers) > MOST_FIGURES:
        print("Only the first %d of %d figures are shown." % (MOST_FIGURES, len(numbers)), file=sys.stderr)
    for number in numbers[:MOST_FIGURES]:
        try:
            figure, png = pyplot.figure(number), io.BytesIO()
            with pyplot.rc_context({"savefig.bbox": "standard"}):
                figure.savefig(png, format="png", dpi=min(100, LONGEST_SIDE / max(figure.get_size_inches())))
            if png.tell() > LARGEST_FIGURE:
                raise ValueError("it is too large; save it to a file")
            data = binascii.b2a_base64(png.getvalue(), newline=False).decode()
            images.append({"mediaType": "image/png", "data": data})
        except Exception as error:
            print("Figure %s can't be shown: %s" % (number, error), file=sys.stderr)
    pyplot.close("all")
    return images


def yield_to_supervisor():
    """On Linux: be the first choice when memory runs out, and never outlive the supervisor."""
    try:
        with open("/proc/self/oom_score_adj", "w") as score:
            score.write("1000")
        import ctypes

        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL), 0, 0, 0)
    except (ImportError, OSError):
        pass


def main(descriptors):
    for fd in descriptors:
        os.set_inheritable(fd, False)
    requests, replies = os.fdopen(descriptors[0], "rb"), os.fdopen(descriptors[1], "wb")
    yield_to_supervisor()
    warnings.filterwarnings("ignore", ".*(non-interactive|non-GUI backend).*", UserWarning)  # From pyplot.show().
    sys.argv[:] = [""]
    sys.path.insert(0, "")
    notebook, pid = Notebook(), os.getpid()

    def send(**message):
        replies.write(b"\n" + dumps(message).encode() + b"\n")
        replies.flush()

    for line in requests:
        request = loads(line)
        before = {name: os.environ.get(name) for name in request["env"]}
        os.environ.update(request["env"])
        code = notebook.run(request["code"], lambda: send(type="started"))
        if os.getpid() != pid:  # The cell forked, and this is the copy.
            os._exit(code)
        for name, value in before.items():
            os.environ.pop(name, None)
            if value is not None:
                os.environ[name] = value
        send(type="done", exitCode=code, images=take_figures())
