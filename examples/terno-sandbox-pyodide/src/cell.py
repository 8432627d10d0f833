import json
import os
import sys
import traceback

from pyodide.code import eval_code

namespace = {"__name__": "__main__"}


def run_cell(source, variables):
    """Returns the exit code."""
    before = dict(os.environ)
    try:
        os.environ.update(json.loads(variables))
        value = eval_code(source, namespace, filename="<cell>")
        if value is not None:
            print(repr(value))
        return 0
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else int(stop.code is not None)
    except BaseException as error:
        frames = error.__traceback__
        while frames and frames.tb_frame.f_code.co_filename != "<cell>":
            frames = frames.tb_next
        traceback.print_exception(type(error), error, frames)
        return 1
    finally:
        sys.stdout.flush()
        sys.stderr.flush()
        os.environ.clear()
        os.environ.update(before)


run_cell
