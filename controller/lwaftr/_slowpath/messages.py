"""What the controller and the slow path say to each other. The slow path's messages.c has the format."""

import hashlib
import struct
from collections.abc import Set
from dataclasses import dataclass, field
from functools import cached_property

from lwaftr._domain import Instance, Interface, Policy, Settings
from lwaftr._tables import NextHops, max_mss

_CONFIGURE, _ASK, _STATUS, _CHANGED, _LOST = 1, 2, 3, 4, 5
_FORMAT, _PART_BYTES, _NANOSECONDS = 1, 1360, 10**9
# A message stands in an Ethernet frame of no type, which no wire pads or strips.
_START = struct.Struct("!14xBH")
_INTERFACE = struct.Struct("!6s16s16s6s??HIIIQ")


@dataclass(frozen=True)
class Config:
    """All that the slow path is told. A rate of 0 is no limit."""

    settings: Settings
    instance: Instance
    br_addresses: Set[int]
    max_frame: int
    sender_rate: int = 0
    search_rate: int = 0
    announce: bool = False
    replay: int = 0
    """Unless this is 0, time is what `ask` says. Another number starts the slow path afresh."""
    has_host: bool = False

    @cached_property
    def digest(self) -> int:
        return int.from_bytes(hashlib.sha256(self._packed((None, None))).digest()[:8]) | 1

    def messages(self, next_hops: NextHops) -> list[bytes]:
        """A slow path that knows no better uses `next_hops` until they answer."""
        whole = self._packed(next_hops)
        return [
            _message(
                _CONFIGURE, struct.pack("!QII", self.digest, len(whole), at) + whole[at : at + _PART_BYTES]
            )
            for at in range(0, len(whole), _PART_BYTES)
        ]

    def _packed(self, next_hops: NextHops) -> bytes:
        settings, behaviour = self.settings, self.settings.behaviour
        flags = (
            self.announce,
            settings.proxy_arp,
            behaviour.echo_by_identifier,
            behaviour.decrement_ttl_on_decap,
            behaviour.verify_icmp_checksum,
            behaviour.answer_for_br_addresses,
            behaviour.ndp_override,
            behaviour.always_report_too_big,
            behaviour.relay_too_big_only_with_df,
            behaviour.report_ipv6_faults,
        )
        numbers = _FORMAT, self.replay, self.max_frame, max_mss(settings), self.sender_rate, self.search_rate
        return b"".join(
            (
                struct.pack("!BQHHII", *numbers),
                bytes(flags),
                _interface(self.instance.ipv4, settings.ipv4, next_hops[0]),
                _interface(self.instance.ipv6, settings.ipv6, next_hops[1]),
                *(address.to_bytes(16) for address in sorted(self.br_addresses)),
                b"\1" * self.has_host,
            )
        )


def _interface(interface: Interface, policy: Policy, next_hop: bytes | None) -> bytes:
    return _INTERFACE.pack(
        interface.mac,
        interface.ip.packed,
        interface.next_hop_ip.packed if interface.next_hop_ip and not interface.next_hop_mac else b"",
        interface.next_hop_mac or next_hop or b"",
        policy.allow_incoming_icmp,
        policy.generate_icmp_errors,
        policy.mtu,
        min(policy.error_packets, 0xFFFFFFFF),
        policy.max_fragments,
        policy.max_reassemblies,
        round(policy.error_period * _NANOSECONDS),
    )


def _message(kind: int, body: bytes) -> bytes:
    return _START.pack(kind, len(body)) + body


def _parts(message: bytes) -> tuple[int, bytes]:
    kind, size = _START.unpack_from(message.ljust(_START.size, b"\0"))
    return kind, message[_START.size : _START.size + size]


def ask(number: int, seconds: float) -> bytes:
    """A request for the status. The number has 24 bits, and the time counts only in a replay."""
    return _message(_ASK, struct.pack("!IQ", number, min(round(seconds * _NANOSECONDS), 1 << 62)))


def losses(frames: int) -> bytes:
    """Tells a slow path how many frames its host has lost, so that its status counts them."""
    return _message(_LOST, struct.pack("!Q", frames))


def is_news(message: bytes) -> bool:
    """Whether the slow path says that its status has changed."""
    return _parts(message)[0] == _CHANGED


@dataclass(frozen=True, slots=True)
class Status:
    digest: int = 0
    received: int = 0
    emitted: int = 0
    next_hops: NextHops = (None, None)
    silent: tuple[bool, bool] = (False, False)
    """Whether each next hop has left three questions in a row unanswered."""
    counters: dict[str, int] = field(default_factory=dict)


class StatusReader:
    """Joins the pages of the answer to one `ask`."""

    def __init__(self, number: int) -> None:
        self._number, self._pages = number, 0
        self._values: dict[str, int] = {}

    def read(self, message: bytes) -> Status | None:
        kind, body = _parts(message)
        if (kind, int.from_bytes(body[:4])) != (_STATUS, self._pages << 24 | self._number):
            return None
        self._pages += 1
        words, values = body[4:].decode().split(), self._values
        values.update(zip(words[::2], map(int, words[1::2]), strict=True))
        if "end" not in values:
            return None
        ipv4, ipv6 = (
            values[key].to_bytes(6) if key in values else None for key in ("next-hop-0", "next-hop-1")
        )
        return Status(
            values["digest"],
            values["received"],
            values["emitted"],
            (ipv4, ipv6),
            (bool(values["silent-0"]), bool(values["silent-1"])),
            {name[1:]: value for name, value in values.items() if name[0] == "#"},
        )
