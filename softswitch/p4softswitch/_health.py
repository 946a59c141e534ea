"""Watches the datapath: says what is wrong with it in words, and ends the switch if it has stopped for good.

The C reports states and running totals. What takes time to see is found here: which counts of lost frames are
rising, and for how long a worker or the whole process has been silent.
"""

import asyncio
import logging
import os
import time
from dataclasses import replace
from typing import Any

from p4softswitch import _systemd
from p4softswitch._datapath import Datapath, PortStats, Stats
from p4softswitch._ports import Port, StartError
from p4softswitch._streams import Streams

_INTERVAL_SECONDS = 0.5
_ANSWER_SECONDS = 1.0
_STUCK_SECONDS = 2.0
_UNCHECKED_SECONDS = 4.0
_RECENT_SECONDS = 5.0
_LOSSES = {
    "rx_overload": "frames arrive faster than the switch takes them",
    "rx_too_long": "frames of over 10,240 bytes arrive",
    "rx_damaged": "frames arrive damaged, or too long for the device",
    "rx_merged": "merged frames arrive that cannot be cut apart; turn off GRO and LRO here, "
    "or on a veth's far end run: ethtool -K PEER tx off",
    "no_program": "frames arrive, and no program is loaded",
    "no_such_port": "the program sends frames to a port that the switch does not have",
    "tx_link_down": "frames cannot be sent, since the link is down",
    "tx_too_long": "frames cannot be sent, since they are longer than the MTU allows",
    "tx_queue_full": "frames are sent faster than the port takes them",
    "tx_error": "the device refuses frames, as a veth does whose far end has a smaller MTU or just went down",
}

_log = logging.getLogger("p4softswitch")


class Health:
    def __init__(self, datapath: Datapath, streams: Streams, cpu_port: int, first: Stats) -> None:
        self._datapath, self._streams, self._cpu_port = datapath, streams, cpu_port
        self._stats = first
        self._last_lost: dict[tuple[int, str], float] = {}
        self._unanswered_seconds = 0.0

    async def report(self) -> dict[str, Any]:
        """As docs/softswitch.md has it. While the process is silent, the counts are the last that it gave."""
        await self._refresh()
        return self._describe()

    async def watch(self, patience: int) -> None:
        """Logs each change, and fails once forwarding has stood still for `patience` seconds, if not 0.

        Rounds are counted, not the clock's seconds, so a machine that was suspended is not taken for stuck.
        """
        told: set[str] = set()
        stuck_seconds = 0.0
        while True:
            await asyncio.sleep(_INTERVAL_SECONDS)
            answered = await self._refresh()
            spent = _INTERVAL_SECONDS + (0 if answered else _ANSWER_SECONDS)
            self._unanswered_seconds += 0 if answered else spent
            stuck = not answered or max(self._stats.stalled_seconds) > _INTERVAL_SECONDS / 2
            stuck_seconds = stuck_seconds + spent if stuck else 0
            if patience and stuck_seconds >= patience:
                self._datapath.kill()
                culprit = "a worker has made no progress" if answered else "the datapath has not answered"
                raise StartError(f"{culprit} for {patience} s, so the switch ends")
            if patience:
                _systemd.feed_watchdog(3 * patience)
            told = _log_changes(self._describe(), told)

    async def _refresh(self) -> bool:
        try:
            # Python 3.11's wait_for can swallow a cancellation, and the switch would then not end.
            async with asyncio.timeout(_ANSWER_SECONDS):
                stats = await self._datapath.glance()
        except TimeoutError:
            return False
        cpu = stats.ports[self._cpu_port]
        lost = {cause: count + self._streams.lost[cause] for cause, count in cpu.lost.items()}
        stats.ports[self._cpu_port] = replace(cpu, lost=lost)
        for number, port in stats.ports.items():
            for cause, count in port.lost.items():
                if count > self._stats.ports[number].lost[cause]:
                    self._last_lost[number, cause] = time.monotonic()
        self._stats, self._unanswered_seconds = stats, 0.0
        return True

    def _describe(self) -> dict[str, Any]:
        stats = self._stats
        troubles = [
            f"worker {number} has stopped making progress"
            for number, seconds in enumerate(stats.stalled_seconds)
            if seconds >= _STUCK_SECONDS
        ]
        if self._unanswered_seconds >= _STUCK_SECONDS:
            troubles.append(f"the forwarding process (pid {self._datapath.pid}) does not answer")
        return {
            "time": stats.time,
            "pid": os.getpid(),
            "troubles": troubles,
            "workers": [{"stalled_seconds": seconds} for seconds in stats.stalled_seconds],
            "ports": {
                str(port.number): self._describe_port(port, stats.ports[port.number])
                for port in self._datapath.ports
            },
        }

    def _describe_port(self, port: Port, stats: PortStats) -> dict[str, Any]:
        is_cpu = port.number == self._cpu_port
        troubles = stats.troubles.splitlines()
        if stats.unchecked_seconds >= _UNCHECKED_SECONDS:
            troubles.append("its state is not known, since a device's driver is slow to answer")
        recent = time.monotonic() - _RECENT_SECONDS
        return {
            "name": "controller" if is_cpu else port.name,
            "kind": "cpu" if is_cpu else "xdp" if stats.uses_xdp else port.kind,
            "link": stats.link,
            "mtu": stats.mtu or None,
            "wishes_pending": stats.wishes_pending,
            "troubles": troubles,
            "notes": stats.notes.splitlines(),
            "losing": {
                cause: _LOSSES[cause]
                for cause in stats.lost
                if self._last_lost.get((port.number, cause), recent) > recent
            },
            "rx_packets": stats.rx_packets,
            "rx_bytes": stats.rx_bytes,
            "tx_packets": stats.tx_packets,
            "tx_bytes": stats.tx_bytes,
            "lost": stats.lost,
            "kernel_rx_dropped": stats.kernel_rx_dropped,
        }


def _log_changes(report: dict[str, Any], told: set[str]) -> set[str]:
    lines = set(report["troubles"])
    for number, port in report["ports"].items():
        texts = (*port["troubles"], *port["notes"], *port["losing"].values())
        lines.update(f"port {number} ({port['name']}): {text}" for text in texts)
    for line in sorted(told - lines):
        _log.info("no longer so: %s", line.partition(";")[0])
    for line in sorted(lines - told):
        _log.warning("%s", line)
    return lines
