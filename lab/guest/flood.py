"""flood.py INTERFACE COUNT: sends that many frames."""

import socket
import sys

with socket.socket(socket.AF_PACKET, socket.SOCK_RAW) as raw:
    raw.bind((sys.argv[1], 0))
    for _ in range(int(sys.argv[2])):
        raw.send(bytes.fromhex("020000000401 020000000402 88b5").ljust(60, b"\0"))
