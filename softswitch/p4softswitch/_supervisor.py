"""The line protocol of --supervised: a JSON request on stdin, a JSON answer on stdout."""

import asyncio
import contextlib
import json
import os
import threading

from p4softswitch._datapath import Datapath, PortStats
from p4softswitch._streams import Streams

_MAX_LINE = 4096
_MAX_PASSES = 2**48


def say(message: dict[str, object]) -> None:
    """Prints a line, whether or not anyone is still listening."""
    with contextlib.suppress(OSError):
        os.write(1, json.dumps(message).encode() + b"\n")


async def supervise(datapath: Datapath, streams: Streams, cpu_port: int) -> None:
    """Returns at the end of stdin."""
    lines: asyncio.Queue[bytes] = asyncio.Queue()
    ended = asyncio.Event()
    loop = asyncio.get_running_loop()

    # A thread can read any kind of stdin, where the event loop could wait only on pipes and terminals.
    def read_lines() -> None:
        with contextlib.suppress(RuntimeError):
            with contextlib.suppress(OSError), open(0, "rb", buffering=0, closefd=False) as stdin:
                while line := stdin.readline(_MAX_LINE):
                    loop.call_soon_threadsafe(lines.put_nowait, line)
            loop.call_soon_threadsafe(lines.put_nowait, b"")
            loop.call_soon_threadsafe(ended.set)

    threading.Thread(target=read_lines, daemon=True).start()
    while line := await lines.get():
        match _decode(line):
            case {"op": "stats"}:
                wait = False
            case {"op": "replay", "on": True, "passes": int(passes)} if 0 <= passes <= _MAX_PASSES:
                await datapath.replay(passes)
                wait = True
            case {"op": "replay", "on": bool(on), **rest} if not on or rest.get("passes") is None:
                await datapath.replay(None if on else 0)
                wait = False
            case _:
                say({"error": 'expected {"op": "stats"} or {"op": "replay", "on": true or false}'})
                continue
        while (stats := await datapath.stats()).replaying and wait and not ended.is_set():
            await asyncio.sleep(0.002)
        dropped = stats.ports[cpu_port].dropped("tx") + streams.lost.total() - streams.lost["rx_damaged"]
        ports = {number: _counts(port) for number, port in stats.ports.items() if number != cpu_port}
        say({"time": stats.time, "ports": ports, "packet_in_dropped": dropped})


def _counts(port: PortStats) -> dict[str, int]:
    return {
        "rx_packets": port.rx_packets,
        "rx_bytes": port.rx_bytes,
        "tx_packets": port.tx_packets,
        "tx_bytes": port.tx_bytes,
        "rx_dropped": port.dropped("rx"),
        "tx_dropped": port.dropped("tx"),
    }


def _decode(line: bytes) -> object:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None
