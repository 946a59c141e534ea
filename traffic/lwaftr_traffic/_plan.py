"""What is sent on which port, and what must come back where.

A plan is the same for every generator. Without a configuration, an IPv4 frame must come back in some
tunnel and a tunnelled one must come back bare. With one, the tunnel's ends must be the subscriber's, and
traffic that the lwAFTR would rightly not forward whole is refused before it can pass for loss.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from lwaftr._domain import BindingTable, InputError, Settings, Softwire
from lwaftr_traffic import _frames
from lwaftr_traffic._devices import Device

MAX_STREAMS = 8
MAX_FRAME = 9216
MAX_FRAMES = 2_000_000
_SMALLEST_FRAME = 60
_PROTOCOLS_WITH_PORTS = (6, 17, 33, 132, 136)


class Source(NamedTuple):
    """One of Snabb's groups of arguments. `origin` names the frames in messages."""

    frames: Sequence[bytes]
    name: str
    rx_name: str
    device: Device
    origin: str


class Answer(NamedTuple):
    """`version` 4 is the bare packet and 6 the packet in a tunnel, between `ends` if those are known."""

    offset: int
    length: int
    version: int
    port: int
    ends: bytes | None

    def frame_length(self, sent: bytes) -> int:
        return _frames.link_header(sent) + _frames.IPV6_HEADER * (self.version == 6) + self.length

    def accepts(self, sent: bytes, arrival: bytes) -> bool:
        """The test that _c/answers.c makes at speed."""
        got, packet = _frames.carried(arrival), sent[self.offset : self.offset + self.length]
        if got is None or (6 if got.ends else 4) != self.version or self.ends not in (None, got.ends):
            return False
        header = (packet[0] & 15) * 4
        return (
            _invariant(got.packet) == _invariant(packet)
            and packet[8] - got.packet[8] in (0, 1)
            and (_frames.checksum(got.packet[:header]) == 0 or _frames.checksum(packet[:header]) != 0)
        )


@dataclass(frozen=True)
class Stream:
    """`shows` is the stream whose answers are printed under this one's name."""

    name: str
    port: int
    answer_port: int
    shows: int
    frames: Sequence[bytes]
    answers: Sequence[Answer]

    @cached_property
    def mean_length(self) -> float:
        return sum(map(len, self.frames)) / len(self.frames)

    @cached_property
    def mean_answer_length(self) -> float:
        """On a wire, which pads."""
        lengths = map(Answer.frame_length, self.answers, self.frames)
        return sum(max(length, _SMALLEST_FRAME) for length in lengths) / len(self.frames)


@dataclass(frozen=True)
class Plan:
    devices: Sequence[Device]
    streams: Sequence[Stream]

    def longest_packet(self, port: int) -> int:
        """The longest IP packet that crosses a port, either way."""
        longest = 0
        for stream in self.streams:
            for frame, answer in zip(stream.frames, stream.answers, strict=True):
                sent = len(frame) if stream.port == port else 0
                answered = answer.frame_length(frame) if answer.port == port else 0
                longest = max(longest, max(sent, answered) - _frames.link_header(frame))
        return longest


def make_plan(
    sources: Sequence[Source],
    lwaftr: tuple[Settings, BindingTable] | None = None,
    *,
    unchanged: bool = False,
) -> Plan:
    """With `unchanged`, the device is a cable or a pass-through, and frames come back as they went."""
    names = [source.name for source in sources]
    if len(sources) > MAX_STREAMS:
        raise InputError(f"{len(sources)} streams are over the limit of {MAX_STREAMS}")
    if len(set(names)) < len(names):
        raise InputError("each stream needs a TX-NAME of its own")
    for source in sources:
        if source.rx_name not in names:
            raise InputError(f"the RX-NAME {source.rx_name!r} is not the TX-NAME of any stream")
    devices = list(dict.fromkeys(source.device for source in sources))
    ports = [devices.index(source.device) for source in sources]
    # `v4 v4` and `v6 v6` on two interfaces set what an interface receives beside what it sends. Those
    # arrivals answer the other stream.
    crossed = len(sources) == len(devices) == 2 and all(source.name == source.rx_name for source in sources)
    streams = []
    for n, source in enumerate(sources):
        answer_port = ports[1 - n if crossed else names.index(source.rx_name)]
        if not 0 < len(source.frames) <= MAX_FRAMES:
            raise InputError(
                f"a stream needs 1 to {MAX_FRAMES} packets, not {len(source.frames)}", source.origin
            )
        answers: list[Answer] = []
        try:
            for frame in source.frames:
                answers.append(_answer(frame, ports[n], answer_port, lwaftr, unchanged))
        except InputError as error:
            raise InputError(f"packet {len(answers) + 1} {error.cause}", source.origin) from None
        streams.append(
            Stream(source.name, ports[n], answer_port, 1 - n if crossed else n, source.frames, answers)
        )
    return Plan(devices, streams)


def both_ways(v4: Sequence[bytes], v6: Sequence[bytes], v4_device: Device, v6_device: Device) -> list[Source]:
    """A stream for each direction, named for it. One device twice is a stick."""
    return [
        Source(v4, "encap", "decap", v4_device, "the IPv4 traffic"),
        Source(v6, "decap", "encap", v6_device, "the IPv6 traffic"),
    ]


def _invariant(packet: bytes) -> tuple[int, int, bytes, int, bytes]:
    return packet[0], packet[1] >> 2, packet[2:8], packet[9], packet[12:]


def _answer(
    frame: bytes, port: int, answer_port: int, lwaftr: tuple[Settings, BindingTable] | None, unchanged: bool
) -> Answer:
    if len(frame) > MAX_FRAME:
        raise InputError(f"is over the limit of {MAX_FRAME} bytes")
    inner = _frames.carried(frame)
    if inner is None:
        raise InputError("is neither IPv4 nor IPv4 in IPv6, so an lwAFTR has no answer to it")
    offset, packet, ends = inner
    if unchanged:
        return Answer(offset, len(packet), 6 if ends else 4, answer_port, ends)
    if lwaftr is None:
        return Answer(offset, len(packet), 4 if ends else 6, answer_port, None)

    settings, bindings = lwaftr
    if ends:
        sender = _holder(packet, 0, settings, bindings)
        if sender and ends != _frames.tunnel_ends(sender.b4, sender.br):
            raise InputError(f"does not come through the tunnel of {sender.label}")
        if not (settings.hairpinning and int.from_bytes(packet[16:20]) in bindings.addresses):
            _require_fit(len(packet), settings.ipv4.mtu)
            return Answer(offset, len(packet), 4, answer_port, None)
        answer_port = port
    _require_fit(len(packet) + _frames.IPV6_HEADER, settings.ipv6.mtu)
    receiver = _holder(packet, 1, settings, bindings)
    return Answer(
        offset, len(packet), 6, answer_port, receiver and _frames.tunnel_ends(receiver.br, receiver.b4)
    )


def _require_fit(length: int, mtu: int) -> None:
    if length > mtu:
        raise InputError(f"would leave as {length} bytes, over the MTU of {mtu}, and be fragmented")


def _holder(packet: bytes, end: int, settings: Settings, bindings: BindingTable) -> Softwire | None:
    """The softwire of the source (0) or destination (1), or None where ports alone do not tell."""
    if packet[9] not in _PROTOCOLS_WITH_PORTS or int.from_bytes(packet[6:8]) & 0x3FFF:
        return None
    at = (packet[0] & 15) * 4 + 2 * end
    address, port = int.from_bytes(packet[12 + 4 * end : 16 + 4 * end]), int.from_bytes(packet[at : at + 2])
    softwire = bindings.holder(address, port, settings.behaviour.rfc_port_exclusion)
    if softwire is None:
        raise InputError("matches no softwire of the configuration")
    return softwire
