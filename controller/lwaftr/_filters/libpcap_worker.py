"""A script that reads an expression a line, and answers each with its BPF in hexadecimal.

At the first error it writes `!` and libpcap's message, and stops.
Its argument is the seconds after which one expression ends it.
"""

import ctypes
import signal
import sys

_NAMES = ("libpcap.so.1", "libpcap.so.0.8", "libpcap.so")
_ETHERNET, _SNAP_LENGTH = 1, 262_144
# As when tcpdump reads a file: `ip broadcast` is 255.255.255.255 or 0.0.0.0.
_NETMASK = 0
_INSTRUCTION_BYTES = 8


class _Program(ctypes.Structure):
    _fields_ = (("length", ctypes.c_uint), ("instructions", ctypes.c_void_p))


def _load() -> ctypes.CDLL:
    for name in _NAMES:
        try:
            return ctypes.CDLL(name)
        except OSError:
            continue
    sys.exit("libpcap is not installed; on Debian or Ubuntu, run: sudo apt-get install libpcap-dev")


def _main(seconds: int) -> None:
    library = _load()
    library.pcap_open_dead.restype = ctypes.c_void_p
    library.pcap_geterr.restype = ctypes.c_char_p
    handle = ctypes.c_void_p(library.pcap_open_dead(_ETHERNET, _SNAP_LENGTH))
    # The caller's thread may have blocked or ignored the signal.
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGALRM])
    for expression in sys.stdin.buffer.read().splitlines():
        program = _Program()
        signal.alarm(seconds)
        failed = library.pcap_compile(handle, ctypes.byref(program), expression, 0, _NETMASK)
        signal.alarm(0)
        if failed:
            sys.stdout.buffer.write(b"!" + library.pcap_geterr(handle).replace(b"\n", b" ") + b"\n")
            return
        code = ctypes.string_at(program.instructions, program.length * _INSTRUCTION_BYTES)
        print(code.hex(), flush=True)
        library.pcap_freecode(ctypes.byref(program))


if __name__ == "__main__":
    _main(int(sys.argv[1]))
