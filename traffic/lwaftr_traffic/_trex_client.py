"""The process that holds TRex's client, which replaces scapy and more with copies of its own on import.

It answers each line of JSON from _trex.py with one line. Ports are numbered as in the plan.
It may run under an older Python than the rest, so it imports nothing of ours.
"""

from __future__ import annotations

import importlib
import json
import select
import sys
import time
from typing import Any

_SAMPLE_PPS = 200
_QUIET_SECONDS = 0.3
_PATIENCE_SECONDS = 2
_VIRTUAL_DRIVERS = ("af_packet", "memif", "tap", "virtio", "vmxnet")


class _Session:
    def __init__(self, api: Any) -> None:
        self._api = api
        self._client: Any = None
        self._ports: list[int] = []
        self._streams: list[tuple[int, list[bytes]]] = []

    def connect(self, server: str, rpc_port: int, ports: list[int], streams: list[Any]) -> list[float | None]:
        client = self._api.STLClient(
            server=server, sync_port=rpc_port, async_port=rpc_port - 1, verbose_level="none"
        )
        client.connect()
        client.acquire(ports)  # fails, rather than taking ports from another user
        self._client, self._ports = client, ports
        self._streams = [(ports[s["port"]], [bytes.fromhex(f) for f in s["frames"]]) for s in streams]
        client.stop(ports)
        client.set_port_attr(ports, promiscuous=True)
        return [
            None if any(name in info["driver"] for name in _VIRTUAL_DRIVERS) else info["speed"] * 1e9
            for info in client.get_port_info(ports)
        ]

    def sample(self, picks: list[list[int]]) -> list[tuple[int, str]]:
        """Sends some frames once each, and returns every arrival."""
        client = self._client
        arrivals: list[Any] = []
        client.remove_all_streams(self._ports)
        client.set_service_mode(self._ports, enabled=True)
        try:
            capture = client.start_capture(rx_ports=self._ports, limit=10_000)
            for (port, frames), picked in zip(self._streams, picks):  # noqa: B905
                once = self._api.STLTXSingleBurst(pps=_SAMPLE_PPS, total_pkts=1)
                self._add(port, [frames[n] for n in picked], once, _SAMPLE_PPS)
            self._run(-1)
            client.stop_capture(capture["id"], arrivals)
        finally:
            client.stop(self._ports)
            client.set_service_mode(self._ports, enabled=False)
        return [(self._ports.index(arrival["port"]), arrival["binary"].hex()) for arrival in arrivals]

    def offer(self, seconds: float, pps: list[float]) -> list[dict[str, int]]:
        self._client.remove_all_streams(self._ports)
        for (port, frames), rate in zip(self._streams, pps):  # noqa: B905
            self._add(port, frames, self._api.STLTXCont(pps=rate / len(frames)), rate)
        self._client.clear_stats(self._ports)
        return self._run(seconds)

    def close(self) -> None:
        if self._client:
            self._client.disconnect(stop_traffic=True, release_ports=True)

    def _add(self, port: int, frames: list[bytes], mode: Any, pps: float) -> None:
        """One TRex stream a frame, their starts staggered so that together they are evenly paced."""
        streams = [
            self._api.STLStream(
                packet=self._api.STLPktBuilder(pkt_buffer=frame, remove_fcs=False),
                mode=mode,
                isg=n * 1e6 / pps,
                mac_src_override_by_pkt=True,
                mac_dst_override_mode=self._api.STLStreamDstMAC_PKT,
            )
            for n, frame in enumerate(frames)
        ]
        self._client.add_streams(streams, ports=[port])

    def _run(self, seconds: float) -> list[dict[str, int]]:
        # Forced, because the frames carry their own addresses and the ports need resolve none.
        self._client.start(self._ports, duration=seconds, force=True)
        while self._client.is_traffic_active(self._ports):
            if select.select([sys.stdin], [], [], 0.05)[0]:
                raise SystemExit  # the driver has hung up
            self._client.ping_rpc_server()
        counts, deadline = self._counts(), time.monotonic() + _PATIENCE_SECONDS
        while time.monotonic() < deadline:
            time.sleep(_QUIET_SECONDS)
            previous, counts = counts, self._counts()
            if counts == previous:
                break
        return counts

    def _counts(self) -> list[dict[str, int]]:
        stats = self._client.get_stats(self._ports)
        return [
            {"sent": stats[port]["opackets"], "received": stats[port]["ipackets"]} for port in self._ports
        ]


def _main() -> None:
    sys.path.insert(0, sys.argv[1])
    try:
        api = importlib.import_module("trex.stl.api")
    except Exception as error:
        sys.exit(
            f"error: TRex's client cannot be imported by {sys.executable}, Python {sys.version.split()[0]} "
            f"({error!r}): set TREX_PYTHON to an older interpreter, such as python3.11"
        )
    session = _Session(api)
    try:
        try:
            for line in sys.stdin:
                request = json.loads(line)
                result = getattr(session, request["call"])(**request["arguments"])
                print(json.dumps({"result": result}), flush=True)
        except api.TRexError as error:
            sys.exit("error: TRex: " + " ".join(error.brief().split()))
    finally:
        session.close()


if __name__ == "__main__":
    _main()
