"""A small network for the slow path's tests, and an lwAFTR made of the model and the slow path."""

from collections import Counter
from dataclasses import replace
from ipaddress import IPv4Address, IPv6Address

from scapy.layers.inet import IP, UDP
from scapy.layers.inet6 import IPv6
from scapy.layers.l2 import Ether

from lwaftr._domain import (
    PRESETS,
    BindingTable,
    FilterSource,
    Instance,
    Interface,
    Policy,
    Settings,
    Softwire,
)
from lwaftr._explain.context import Context
from lwaftr._explain.simulation import Simulation, side_of
from lwaftr._filters import compile_filter
from lwaftr._slowpath import Config
from lwaftr._tables import Reason

__all__ = ["side_of"]

MAC4, HOP4, MAC6, HOP6 = "02:00:00:00:04:01", "02:00:00:00:04:02", "02:00:00:00:06:01", "02:00:00:00:06:02"
OWN4, ROUTER4, SERVER = "203.0.113.1", "203.0.113.2", "198.51.100.7"
OWN6, ROUTER6, BR, OTHER_BR = "2001:db8:e::1", "2001:db8:e::2", "2001:db8:f::1", "2001:db8:f::2"
SHARED, WHOLE, SPREAD = "192.0.2.10", "192.0.2.1", "192.0.2.20"
# Alice holds ports 1024-2047 of the shared address and Bob 2048-3071. Carol has a whole address.
ALICE, BOB, CAROL, DAVE = "2001:db8:b4::a", "2001:db8:b4::b", "2001:db8:b4::c", "2001:db8:b4::d"
# No frame gets these until an optional stage is in use. PTF has their tests.
REASONS_OF_STAGES = {Reason.HOST_IPV4, Reason.HOST_IPV6, Reason.TO_HOST}
REASONS_OF_STAGES |= {reason for reason in Reason if reason >= Reason.SUSPENDED}


def mac(text):
    return bytes.fromhex(text.replace(":", ""))


def bindings():
    rows = [
        (SHARED, 1, 6, 0, ALICE, BR),
        (SHARED, 2, 6, 0, BOB, BR),
        (WHOLE, 0, 0, 0, CAROL, BR),
        (SPREAD, 0, 4, 6, DAVE, OTHER_BR),
    ]
    return BindingTable(
        Softwire(int(IPv4Address(ipv4)), *psid, int(IPv6Address(b4)), int(IPv6Address(br)))
        for ipv4, *psid, b4, br in rows
    )


def settings(preset="rfc", *, resolve=False, filters=(), **changes):
    ipv4 = Interface(IPv4Address(OWN4), mac(MAC4), IPv4Address(ROUTER4), None if resolve else mac(HOP4))
    ipv6 = Interface(IPv6Address(OWN6), mac(MAC6), IPv6Address(ROUTER6), None if resolve else mac(HOP6))
    base = Settings(
        (Instance("test", ipv4, ipv6),),
        PRESETS[preset],
        Policy(mtu=1460, max_fragments=64),
        Policy(mtu=1500, max_fragments=64),
        {slot: FilterSource(text) for slot, text in dict(filters).items()},
    )
    return replace(base, **changes)


def from_internet(packet):
    return bytes(Ether(src=HOP4, dst=MAC4) / packet)


def from_access(packet):
    return bytes(Ether(src=HOP6, dst=MAC6) / packet)


def from_b4(b4, packet, br=BR, **outer):
    return from_access(IPv6(src=b4, dst=br, **outer) / packet)


def udp_in(port=1500, size=10, dst=SHARED, **fields):
    return IP(**{"src": SERVER, "dst": dst, **fields}) / UDP(sport=7000, dport=port) / payload(size)


def udp_out(port=1500, size=10, src=SHARED, dport=7000, **fields):
    return IP(**{"src": src, "dst": SERVER, **fields}) / UDP(sport=port, dport=dport) / payload(size)


def payload(size):
    return (bytes(range(251)) * (size // 251 + 1))[:size]


class Modelled:
    """Takes frames from the wire to the wire. `verdicts` counts the reasons of its passes."""

    def __init__(self, configured=None, max_frame=9216, next_hops=(None, None), **config):
        self._config, self.verdicts = {"max_frame": max_frame, "replay": 1, **config}, Counter()
        self.simulation = Simulation(*self._told(configured or settings()), next_hops)
        self.at_start = self.wait(0)

    def _told(self, configured):
        filters = {slot: compile_filter(source, slot) for slot, source in configured.filters.items()}
        self.settings, (instance,) = configured, configured.instances
        self.context = Context(configured, instance, bindings(), filters)
        return self.context, Config(configured, instance, self.context.bindings.br_addresses, **self._config)

    def reconfigure(self, configured):
        self.simulation.configure(*self._told(configured))

    @property
    def status(self):
        return self.simulation.advance(0)[0]

    @property
    def counters(self):
        return Counter(self.status.counters)

    def wait(self, seconds):
        """What the slow path's timers send, parsed."""
        return [Ether(out) for out in self._sent(self.simulation.follow(self.simulation.advance(seconds)[1]))]

    def send(self, *frames):
        """What comes out, parsed."""
        return [Ether(out) for frame in frames for out in self.send_bytes(frame)]

    def send_bytes(self, frame):
        return self._sent(self.simulation.receive(frame))

    def _sent(self, events):
        events = list(events)
        assert all(
            len(made.frame) <= self._config["max_frame"] + 8 for event in events for made in event.made
        )
        self.verdicts.update(event.result.reason for event in events)
        return [event.frame for event in events if event.is_sent]
