"""Joins standard input and output to a kernel that listens on a socket."""

import os
import select
import socket
import sys
import time


def connect(path):
    deadline = time.monotonic() + 30  # The kernel may be starting too.
    while True:
        connection = socket.socket(socket.AF_UNIX)
        try:
            connection.connect(path)
            return connection.detach()
        except OSError as error:
            connection.close()
            if time.monotonic() > deadline:
                sys.exit("No kernel listens at %s: %s" % (path, error))
            time.sleep(0.02)


def main(path):
    kernel = connect(path)
    sinks = {0: kernel, kernel: 1}
    while True:
        for source in select.select(sinks, [], [])[0]:
            data = os.read(source, 1 << 16)
            if not data:
                return
            while data:
                data = data[os.write(sinks[source], data) :]
