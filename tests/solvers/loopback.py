"""Importing this keeps a process to the loopback address. Those of processes.py all do."""

import sys


def only_loopback(event, arguments):
    """Left to itself, Dask finds this machine's address by aiming a socket at a public host."""
    if event in ("socket.bind", "socket.connect", "socket.sendto", "socket.getaddrinfo"):
        address = arguments if event == "socket.getaddrinfo" else arguments[1]
        if isinstance(address, tuple) and address[0] not in ("127.0.0.1", "::1"):
            print("not loopback:", event, address, file=sys.stderr, flush=True)
            raise RuntimeError("not loopback")


sys.addaudithook(only_loopback)
