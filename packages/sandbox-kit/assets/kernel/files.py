"""Moves files in and out, a piece at a time."""

import binascii
import os
import stat


class Files:
    def __init__(self, isolated):
        self.folder = os.path.realpath(".")
        self.isolated = isolated

    def resolve(self, path, anywhere=False):
        real = os.path.realpath(os.path.join(self.folder, path))
        if not anywhere and (real == self.folder or os.path.commonpath([real, self.folder]) != self.folder):
            raise ValueError("it is not inside the sandbox's working folder")
        return real

    def read(self, request):
        with open_regular(self.resolve(request["path"], self.isolated), os.O_RDONLY, "rb") as file:
            file.seek(request["offset"])
            data = binascii.b2a_base64(file.read(request["length"]), newline=False).decode()
            return {"data": data, "size": os.fstat(file.fileno()).st_size}

    def write(self, request):
        """The file appears whole, with its last piece, or not at all."""
        path, draft = self.resolve(request["path"]), self.resolve(request["draft"])
        try:
            with open_regular(draft, os.O_WRONLY | os.O_CREAT | os.O_APPEND, "ab") as file:
                file.write(binascii.a2b_base64(request["data"]))
            if request["last"]:
                os.makedirs(os.path.dirname(path), exist_ok=True)
                os.replace(draft, path)
        except OSError:
            self.discard(request)
            raise
        return {}

    def discard(self, request):
        draft = self.resolve(request["draft"])
        if os.path.exists(draft):
            os.remove(draft)
        return {}


def open_regular(path, flags, mode):
    fd = os.open(path, flags | os.O_NONBLOCK, 0o644)  # Opening a named pipe would otherwise block.
    if not stat.S_ISREG(os.fstat(fd).st_mode):
        os.close(fd)
        raise ValueError("it is not a regular file")
    return os.fdopen(fd, mode)
