# Terno's Python kernel. Its modules arrive as an argument, so a sandbox needs nothing installed but Python 3.8.
import sys

sys.path[:] = [entry for entry in sys.path if entry]  # A user's json.py must not stand in for the real one.
if sys.version_info < (3, 8):
    sys.exit("Python 3.8 or later is needed, and this is " + sys.version.split()[0])

import json
import types

settings, modules = json.loads(sys.argv[1]), json.loads(sys.argv[2])
for name, source in modules.items():
    module = sys.modules["terno_" + name] = types.ModuleType("terno_" + name)
    exec(compile(source, "<terno " + name + ">", "exec"), module.__dict__)
module.main(settings)
