"""Traffic made to fit a configuration: UDP flows between its subscribers and the Internet.

A size is a frame's length as it is sent, without checksum or VLAN tag, and is the same on both sides, as in
Snabb's benchmarks. A tunnelled frame cannot be under 82 bytes, so smaller sizes are that on the IPv6 side.
"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from ipaddress import IPv4Address
from itertools import count, cycle, islice

from lwaftr._domain import BindingTable, InputError, Interface, Settings, Softwire
from lwaftr_traffic import _frames
from lwaftr_traffic._filter_sets import filter_set
from lwaftr_traffic._frames import ETHERNET_HEADER, IPV6_HEADER, SMALLEST_UDP

SMALLEST, LARGEST = 60, 9000
MAX_FLOWS = 1_000_000
MAX_BYTES = 1 << 30
_DEFAULT_FLOWS = 5000
_IMIX = (60, 590, 60, 60, 590, 60, 1500, 60, 590, 60, 590, 60)
_FIRST_REMOTE = int(IPv4Address("198.51.100.7"))
_REMOTE_PORTS = range(1024, 1 << 16)
_NEXT_HOP_MACS = {4: bytes.fromhex("020000000004"), 6: bytes.fromhex("020000000006")}


def parse_size(text: str) -> Sequence[int]:
    """The sizes that frames take in turn: one number, `min`, or `imix` (60, 590 and 1500 as 7:4:1)."""
    if text == "imix":
        return _IMIX
    if text == "min":
        return (SMALLEST,)
    if not (text.isdecimal() and SMALLEST <= int(text[:9]) <= LARGEST):
        raise InputError(f"the size {text!r} is not `min`, `imix` or a number from {SMALLEST} to {LARGEST}")
    return (int(text),)


@dataclass(frozen=True)
class Workload:
    """`settings` forward the frames whole with nobody to resolve next hops. `cut` frames were shortened."""

    settings: Settings
    flows: int
    v4: list[bytes]
    v6: list[bytes]
    addresses: set[int]
    cut: bool

    def with_filters(self, name: str) -> Settings:
        return replace(self.settings, filters=filter_set(name, self.addresses), keep_state=False)


def make_workload(
    settings: Settings,
    bindings: BindingTable,
    sizes: Sequence[int],
    flows: int | None = None,
    *,
    keep_mtus: bool = False,
) -> Workload:
    """MTUs that are too low for the sizes are raised. With `keep_mtus`, the sizes are cut instead."""
    rng = random.Random(0)
    flows = flows or min(len(bindings), _DEFAULT_FLOWS) or 1
    frame_count = -(-flows // len(sizes)) * len(sizes)
    if flows > MAX_FLOWS or frame_count * sum(sizes) / len(sizes) > MAX_BYTES:
        raise InputError(f"a workload is limited to {MAX_FLOWS} flows and {MAX_BYTES >> 30} GiB each way")
    down = [size - ETHERNET_HEADER for size in sizes]
    up = [max(size - ETHERNET_HEADER - IPV6_HEADER, SMALLEST_UDP) for size in sizes]
    asked = down, up
    if keep_mtus:
        down = [min(length, settings.ipv6.mtu - IPV6_HEADER) for length in down]
        up = [min(length, settings.ipv4.mtu) for length in up]

    instance = settings.instances[0]
    outside, inside = _standalone(instance.ipv4), _standalone(instance.ipv6)
    settings = replace(
        settings,
        instances=(replace(instance, ipv4=outside, ipv6=inside),),
        ipv4=replace(settings.ipv4, mtu=max(settings.ipv4.mtu, *up)),
        ipv6=replace(settings.ipv6, mtu=max(settings.ipv6.mtu, max(down) + IPV6_HEADER)),
    )
    macs = (outside.mac, inside.mac, _next_hop(outside), _next_hop(inside))
    addresses = {int.from_bytes(mac) for mac in macs}
    chosen = list(islice(_flows(settings, bindings, flows, rng), flows))
    v4, v6 = [], []
    for n, (softwire, port, remote, remote_port) in enumerate(islice(cycle(chosen), frame_count)):
        addresses.update((softwire.ipv4, softwire.b4, softwire.br, remote))
        inbound = _frames.udp_packet(remote, remote_port, softwire.ipv4, port, down[n % len(down)])
        outbound = _frames.udp_packet(softwire.ipv4, port, remote, remote_port, up[n % len(up)])
        v4.append(_arriving(outside, inbound))
        v6.append(
            _arriving(inside, _frames.tunnelled(_frames.tunnel_ends(softwire.b4, softwire.br), outbound))
        )
    # Were both sides in one order, each lookup would warm the cache for the other direction's.
    rng.shuffle(v6)
    return Workload(settings, flows, v4, v6, addresses, cut=asked != (down, up))


def _next_hop(interface: Interface) -> bytes:
    return interface.next_hop_mac or _NEXT_HOP_MACS[interface.ip.version]


def _standalone(interface: Interface) -> Interface:
    return replace(interface, next_hop_ip=None, next_hop_mac=_next_hop(interface), device=None)


def _arriving(interface: Interface, packet: bytes) -> bytes:
    return _frames.ethernet(interface.mac, _next_hop(interface), interface.vlan, packet)


def _flows(
    settings: Settings, bindings: BindingTable, wanted: int, rng: random.Random
) -> Iterator[tuple[Softwire, int, int, int]]:
    """Distinct flows, over as many softwires as there are before any is used twice."""
    subscribers = []
    for softwire in rng.sample(list(bindings), min(wanted, len(bindings))):
        # The highest of its ranges of ports, which neither reading of the PSID offset excludes.
        layout = softwire.layout
        port = (0xFFFF & ~layout.mask | softwire.psid << layout.shift) - rng.getrandbits(layout.shift) // 2
        if bindings.holder(softwire.ipv4, port, settings.behaviour.rfc_port_exclusion):
            subscribers.append((softwire, port))
    if not subscribers:
        raise InputError("the configuration has no softwire to send traffic through")
    own = int(settings.instances[0].ipv4.ip)
    for remote in count(_FIRST_REMOTE):
        if remote != own and remote not in bindings.addresses:
            for remote_port in _REMOTE_PORTS:
                for softwire, port in subscribers:
                    yield softwire, port, remote, remote_port
