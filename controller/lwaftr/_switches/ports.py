"""A switch's ports, through the softswitch's `Ports` method: what they report, and what we need of them.

Any other switch answers that it has no such method, which shows at least that its server is alive.
"""

import asyncio
import contextlib
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

from lwaftr._domain import Instance, Interface, Ports, SwitchError
from lwaftr._p4runtime import PORTS_METHOD, Client, Endpoint
from lwaftr._tables import Intent, host

_POLL_SECONDS, _ANSWER_SECONDS, _GRANT_SECONDS = 0.5, 3.0, 60.0
_MAX_MACS = 32
_ALL_NODES = bytes.fromhex("333300000001")
_LLDP_GROUP = bytes.fromhex("0180c200000e")
HOST_ROLES = "host-ipv4", "host-ipv6"

Needs = dict[int, dict[str, Any]]


@dataclass(frozen=True, slots=True)
class PortReport:
    """docs/softswitch.md says what each field means."""

    name: str
    kind: str
    link: bool
    mtu: int | None
    troubles: Sequence[str]
    notes: Sequence[str]
    losing: Mapping[str, str]
    lost: Mapping[str, int]
    rx_packets: int
    tx_packets: int
    kernel_rx_dropped: int


@dataclass(frozen=True, slots=True)
class Report:
    time: float
    troubles: Sequence[str]
    ports: Mapping[int, PortReport]


async def read_report(client: Client, seconds: float, **request: object) -> Report | None:
    """`None` is the answer of a switch that does not report."""
    if (raw := await client.call(PORTS_METHOD, json.dumps(request).encode(), seconds)) is None:
        return None
    answer = json.loads(raw)
    ports = {
        int(number): PortReport(*(port[field.name] for field in fields(PortReport)))
        for number, port in answer["ports"].items()
    }
    return Report(answer["time"], answer["troubles"], ports)


def roles(ports: Ports) -> dict[int, str]:
    """The name of each port that the lwAFTR uses, in counters, metrics and findings."""
    wires = {ports.ipv4: "stick"} if ports.ipv4 == ports.ipv6 else {ports.ipv4: "ipv4", ports.ipv6: "ipv6"}
    slow_path = {} if ports.slow_path is None else {ports.slow_path: "slow-path"}
    return wires | slow_path | dict(zip(ports.host, HOST_ROLES, strict=False)) | {ports.cpu: "controller"}


def needs(ports: Ports, intent: Intent, instance: Instance) -> Needs:
    """The MTU, MACs and VLANs of each wire. A stick has those of both sides."""
    settings = intent.settings
    brs: Iterable[int] = intent.bindings.br_addresses if settings.behaviour.answer_for_br_addresses else ()
    link_local = [host.link_local(instance.ipv6.mac)] if ports.host else []
    addresses = int(instance.ipv6.ip), *map(int, link_local), *sorted(brs)[:_MAX_MACS]
    solicited = [(0x3333FF << 24 | address & 0xFFFFFF).to_bytes(6) for address in addresses]
    lldp = [_LLDP_GROUP] if ports.host else []
    wanted: Needs = {}
    for number, policy, interface, groups in (
        (ports.ipv4, settings.ipv4, instance.ipv4, lldp),
        (ports.ipv6, settings.ipv6, instance.ipv6, [_ALL_NODES, *lldp, *solicited]),
    ):
        port = wanted.setdefault(number, {"mtu": 0, "macs": [], "vlans": []})
        port["mtu"] = max(port["mtu"], policy.mtu)
        # Groups that find no room still arrive at a NIC that takes all multicast.
        macs = dict.fromkeys([*port["macs"], *(mac.hex(":") for mac in (interface.mac, *groups))])
        port["macs"] = list(macs)[:_MAX_MACS]
        port["vlans"] += [] if interface.vlan is None else [interface.vlan]
    if ports.host:
        for port in wanted.values():
            port["tapped"] = True
        wanted[ports.host[0]] = _host_needs(settings.ipv4.mtu, instance.ipv4)
        wanted[ports.host[1]] = _host_needs(settings.ipv6.mtu, instance.ipv6, f"{link_local[0]}/64")
    return wanted


def _host_needs(mtu: int, interface: Interface, *more: str) -> dict[str, Any]:
    """The configuration has no prefix lengths, so the next hop is all that Linux is told of its link."""
    hop = interface.next_hop_ip
    peer = f" peer {hop}" if hop and not (hop.version == 6 and hop.is_link_local) else ""
    return {"mtu": mtu, "macs": [interface.mac.hex(":")], "addresses": [f"{interface.ip}{peer}", *more]}


class PortWatch:
    """`run` has a connection of its own, so it goes on while a session's is busy or broken."""

    def __init__(self, endpoint: Endpoint, ports: Ports) -> None:
        self._endpoint, self.roles = endpoint, roles(ports)
        self.report: Report | None = None
        self.error: SwitchError | None = None
        """Why the last question had no answer."""
        self.asked: Needs = {}

    async def run(self) -> None:
        while True:
            async with contextlib.aclosing(Client(self._endpoint)) as client:
                try:
                    while True:
                        self.report, self.error = await read_report(client, _ANSWER_SECONDS), None
                        await asyncio.sleep(_POLL_SECONDS)
                except SwitchError as error:
                    self.report, self.error = None, error
            await asyncio.sleep(_POLL_SECONDS)

    async def ask_for(self, primary: Client, wanted: Needs) -> None:
        """What the switch cannot grant is a trouble in its report, and no error."""
        if report := await read_report(primary, _GRANT_SECONDS):
            present = {number: each for number, each in wanted.items() if number in report.ports}
            report = await read_report(
                primary, _GRANT_SECONDS, election_id=primary.election_id, ports=present
            )
        self.report, self.error, self.asked = report, None, wanted

    def by_role(self) -> dict[str, PortReport]:
        ports = self.report.ports if self.report else {}
        return {self.roles.get(number, str(number)): port for number, port in ports.items()}

    def counters(self) -> dict[str, int]:
        """The frames that were lost at the ports, as of the last report."""
        counted = {}
        for role, port in self.by_role().items():
            counted[f"kernel-rx-dropped-{role}-packets"] = port.kernel_rx_dropped
            for cause, count in port.lost.items():
                counted[f"drop-port-{role}-{cause.replace('_', '-')}-packets"] = count
        return {name: count for name, count in counted.items() if count}
