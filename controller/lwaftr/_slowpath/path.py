"""Turns each punted frame into the frames that go back into the switch.

Whatever is to be forwarded goes back through the pipeline, marked with the step that has been done for
it, so that filters, source checks and counters stay in one place. The exception is a datagram too long
for the switch, which takes the same passes through the model.
"""

import random
from collections.abc import Callable, Mapping

from lwaftr._domain import BindingTable, FilterSlot, Instance, Interface, Settings
from lwaftr._filters import CompiledFilter
from lwaftr._packets import ETHERNET, ICMP_HEADER, IPV4_HEADER, IPV6_HEADER, Ipv4, wire
from lwaftr._slowpath import fragments, icmp, model, neighbours
from lwaftr._slowpath.context import Context, Refused, Tally
from lwaftr._slowpath.options import without_options
from lwaftr._slowpath.ports import quoted_port, subscriber_port
from lwaftr._slowpath.reassembly import Reassembler
from lwaftr._tables import DROP_NAMES, Injection, Reason, Side, Step

IPV4_REASSEMBLY_SECONDS, IPV6_REASSEMBLY_SECONDS = 30, 60


class SlowPath:
    """The controller's share of one instance's packets. Frames have no VLAN tag, in or out."""

    def __init__(
        self,
        settings: Settings,
        instance: Instance,
        bindings: BindingTable,
        filters: Mapping[FilterSlot, CompiledFilter],
        max_frame: int,
    ) -> None:
        self._context = Context(settings, instance, bindings, filters)
        self._max_frame = max_frame
        self._tally = Tally()
        self.counters = self._tally.counters
        self._hop4, self._hop6 = neighbours.NextHop(instance.ipv4), neighbours.NextHop(instance.ipv6)
        self._limit4, self._limit6 = icmp.RateLimit(), icmp.RateLimit()
        self._identifications = random.Random()
        # Hairpinned fragments have passed a source check, so the Internet's must never join them.
        self._reassemblers = {
            Side.IPV4: Reassembler("ipv4", IPV4_REASSEMBLY_SECONDS, self._tally),
            Side.HAIRPIN: Reassembler("ipv4", IPV4_REASSEMBLY_SECONDS, self._tally),
            Side.IPV6: Reassembler("ipv6", IPV6_REASSEMBLY_SECONDS, self._tally),
        }
        self._handlers: dict[Reason, Callable[[Side, bytes, float], list[Injection]]] = {
            Reason.FRAGMENT_IPV4: lambda side, frame, now: self._fragment(frame),
            Reason.FRAGMENT_IPV6: lambda side, frame, now: self._fragment(frame),
            Reason.NEIGHBOUR: self._neighbour,
            Reason.ECHO: self._echo,
            Reason.REASSEMBLE: self._reassemble,
            Reason.IPV6_OPTIONS: self._strip_options,
            Reason.LATER_FRAGMENT: self._check_later_fragment,
            Reason.INSPECT_ICMP: self._inspect_icmp,
            Reason.ICMPV6_ERROR: self._relay,
            Reason.NO_DESTINATION: self._report_no_destination,
            Reason.NO_SOURCE: self._report_no_source,
            Reason.TTL_EXPIRED: self._report_expiry,
            Reason.TOO_BIG: self._report_too_big,
        }

    @property
    def next_hops(self) -> tuple[bytes | None, bytes | None]:
        """The MACs of the IPv4 and the IPv6 next hop, where known."""
        return self._hop4.mac, self._hop6.mac

    def adopt_next_hops(self, ipv4: bytes | None, ipv6: bytes | None) -> None:
        """Use what a switch already holds until the next hops answer."""
        self._hop4.adopt(ipv4)
        self._hop6.adopt(ipv6)

    def reconfigure(
        self,
        settings: Settings,
        instance: Instance,
        bindings: BindingTable,
        filters: Mapping[FilterSlot, CompiledFilter],
    ) -> None:
        self._context = Context(settings, instance, bindings, filters)
        self._hop4.reconfigure(instance.ipv4)
        self._hop6.reconfigure(instance.ipv6)

    def tick(self, now: float) -> list[Injection]:
        """Ask for the next hops when it is time, and forget fragments that have waited too long."""
        for reassembler in self._reassemblers.values():
            reassembler.expire(now)
        held = {side: reassembler.bytes_held for side, reassembler in self._reassemblers.items()}
        self.counters["memuse-ipv4-frag-reassembly-buffer"] = held[Side.IPV4] + held[Side.HAIRPIN]
        self.counters["memuse-ipv6-frag-reassembly-buffer"] = held[Side.IPV6]
        instance, questions = self._context.instance, []
        if address := self._hop4.due(now):
            questions.append(
                Injection(neighbours.arp_request(instance.ipv4, address), Side.IPV4, Step.FINISHED)
            )
            self._tally.packet("out-arp-request", len(questions[-1].frame))
        if address := self._hop6.due(now):
            questions.append(
                Injection(neighbours.solicitation(instance.ipv6, address), Side.IPV6, Step.FINISHED)
            )
            self._tally.packet("out-ndp-ns", len(questions[-1].frame))
        return questions

    def handle(self, reason: Reason, side: Side, frame: bytes, now: float) -> list[Injection]:
        """Deal with one packet-in, whatever it holds."""
        try:
            if reason not in self._handlers or side not in self._reassemblers:
                raise wire.Malformed
            return self._handlers[reason](side, frame, now)
        except wire.Malformed:
            self._count_drop(Reason.MALFORMED, side, frame)
        except Refused as refusal:
            self._tally.drop(refusal.args[0], side, len(frame))
        return []

    def _count_drop(self, reason: Reason, side: Side, frame: bytes) -> None:
        cause, *others = (name.format(v=_version(side)) for name in DROP_NAMES[reason])
        self._tally.drop(cause, side, len(frame))
        for name in others:
            self._tally.packet(name, len(frame))

    # Frames that are still on their way.

    def _reassemble(self, side: Side, frame: bytes, now: float) -> list[Injection]:
        settings, ipv6 = self._context.settings, side == Side.IPV6
        piece = fragments.ipv6_piece(frame) if ipv6 else fragments.ipv4_piece(frame)
        if piece is None:
            return self._resume(Injection(frame, side, Step.RECEIVED), now)
        whole = self._reassemblers[side].add(piece, settings.ipv6 if ipv6 else settings.ipv4, now)
        if whole is None:
            return []
        datagram = fragments.join_ipv6(whole) if ipv6 else fragments.join_ipv4(whole)
        if datagram is None:
            self._tally.event(f"drop-ipv{_version(side)}-frag-invalid-reassembly")
            return []
        self._tally.event(f"in-ipv{_version(side)}-frag-reassembled")
        return self._resume(Injection(datagram, side, Step.RECEIVED), now)

    def _strip_options(self, side: Side, frame: bytes, now: float) -> list[Injection]:
        bare = without_options(frame)
        if bare is None:
            raise Refused("drop-unknown-protocol-ipv6")
        return self._resume(Injection(bare, side, Step.FILTERED), now)

    def _check_later_fragment(self, side: Side, frame: bytes, now: float) -> list[Injection]:
        outer, inner = wire.read_tunnel(frame)
        b4, br = int.from_bytes(outer.src), int.from_bytes(outer.dst)
        for softwire in self._context.bindings.on_address(inner.src):
            if softwire.b4 == b4 and softwire.br == br:
                return self._resume(Injection(frame, side, Step.CHECKED), now)
        raise Refused(*DROP_NAMES[Reason.NO_SOURCE])

    def _inspect_icmp(self, side: Side, frame: bytes, now: float) -> list[Injection]:
        behaviour, outbound = self._context.settings.behaviour, side == Side.IPV6
        packet = _ipv4_in(side, frame)
        if (
            not outbound
            and behaviour.verify_icmp_checksum
            and wire.checksum(packet.data[packet.header_length :])
        ):
            raise Refused("drop-bad-checksum-icmpv4")
        is_error = packet.icmp_type in wire.QUOTING_ERRORS
        port = quoted_port(packet, behaviour, outbound=outbound) if is_error else None
        return self._resume(_with_port(frame, side, port), now)

    def _resume(self, entry: Injection, now: float) -> list[Injection]:
        """Give a frame back to the pipeline or, if the switch cannot take it, to the model."""
        if len(entry.frame) <= self._max_frame:
            return [entry]
        result, side = model.run_pass(self._context, entry), entry.side
        reason, frame = result.reason, result.frame
        if reason == Reason.HAIRPINNED:
            self._tally.packet("hairpin-ipv4", len(frame))
            if wire.read_ipv4(frame).fragment & (wire.MORE_FRAGMENTS | wire.OFFSET):
                return self._reassemble(Side.HAIRPIN, frame, now)
            return self._resume(Injection(frame, Side.HAIRPIN, Step.FILTERED), now)
        if reason in model.ENCAPSULATING:
            return self._send_onwards(Side.IPV6, wire.read_ipv6(frame).data)
        if reason in model.DECAPSULATING:
            return self._send_onwards(Side.IPV4, wire.read_ipv4(frame).data)
        if reason in DROP_NAMES:
            self._count_drop(reason, side, frame)
        return self.handle(reason, side, frame, now) if reason in self._handlers else []

    # Frames that are for the lwAFTR itself.

    def _neighbour(self, side: Side, frame: bytes, now: float) -> list[Injection]:
        if side == Side.IPV6:
            answer = neighbours.receive_ndp(self._context, self._hop6, self._tally, frame, now)
        else:
            answer = neighbours.receive_arp(self._context, self._hop4, self._tally, frame, now)
        return [Injection(answer, side, Step.FINISHED)] if answer else []

    def _echo(self, side: Side, frame: bytes, now: float) -> list[Injection]:
        if side == Side.IPV6:
            reply = icmp.echo6_reply(self._context, wire.read_ipv6(frame))
        else:
            reply = icmp.echo_reply(wire.read_ipv4(frame))
        self._tally.packet(f"in-icmpv{_version(side)}-echo", len(frame))
        self._tally.packet(f"out-icmpv{_version(side)}-echo", ETHERNET + len(reply))
        own_mac = self._interface(side).mac if frame[0] & 1 else frame[:6]
        return self._send(side, frame[6:12] + own_mac + frame[12:ETHERNET] + reply)

    def _relay(self, side: Side, frame: bytes, now: float) -> list[Injection]:
        problem, packet = icmp.tunnel_error(self._context, wire.read_ipv6(frame))
        return self._send_error(problem, packet, packet.data, now)

    # Frames that the pipeline has dropped, and counted.

    def _report_no_destination(self, side: Side, frame: bytes, now: float) -> list[Injection]:
        packet = wire.read_ipv4(frame)
        return self._report(icmp.HOST_UNREACHABLE, packet, packet.data, now)

    def _report_expiry(self, side: Side, frame: bytes, now: float) -> list[Injection]:
        packet = _ipv4_in(side, frame)
        return self._report(icmp.TTL_EXCEEDED, packet, wire.with_lower_ttl(packet.data), now)

    def _report_too_big(self, side: Side, frame: bytes, now: float) -> list[Injection]:
        packet, settings = _ipv4_in(side, frame), self._context.settings
        if side != Side.IPV6:
            mtu, lower = settings.ipv6.mtu - IPV6_HEADER, True
        else:
            mtu, lower = self._mtu(Side.IPV4), settings.behaviour.decrement_ttl_on_decap
        return self._report(
            icmp.too_big(mtu), packet, wire.with_lower_ttl(packet.data) if lower else packet.data, now
        )

    def _report(self, problem: icmp.Problem, packet: Ipv4, quote: bytes, now: float) -> list[Injection]:
        if not self._context.settings.ipv4.generate_icmp_errors:
            self._tally.event("drop-out-by-policy-icmpv4-packets")
            return []
        return self._send_error(problem, packet, quote, now)

    def _send_error(self, problem: icmp.Problem, packet: Ipv4, quote: bytes, now: float) -> list[Injection]:
        context = self._context
        if not icmp.may_report(packet):
            return []
        quote = quote[: icmp.IPV4_QUOTE]
        length = ETHERNET + IPV4_HEADER + ICMP_HEADER + len(quote)
        if not self._limit4.allows(context.settings.ipv4, now):
            self._tally.packet("drop-over-rate-limit-icmpv4", length)
            return []
        self._tally.packet("out-icmpv4-error", length)
        body = problem.mtu.to_bytes(4) + quote
        error = wire.icmp_packet(int(context.instance.ipv4.ip), packet.src, problem.kind, problem.code, body)
        if packet.src not in context.bindings.addresses:
            return self._send_onwards(Side.IPV4, error)
        port = subscriber_port(packet, context.settings.behaviour, outbound=True)
        return [_with_port(bytes(12) + wire.TYPE_IPV4 + error, Side.HAIRPIN, port)]

    def _report_no_source(self, side: Side, frame: bytes, now: float) -> list[Injection]:
        settings = self._context.settings
        if not settings.ipv6.generate_icmp_errors:
            self._tally.event("drop-out-by-policy-icmpv6-packets")
            return []
        outer, inner = wire.read_tunnel(frame)
        if not icmp.may_report_tunnel(outer, inner):
            return []
        quote = outer.data[: icmp.IPV6_QUOTE]
        length = ETHERNET + IPV6_HEADER + ICMP_HEADER + len(quote)
        if not self._limit6.allows(settings.ipv6, now):
            self._tally.packet("drop-over-rate-limit-icmpv6", length)
            return []
        self._tally.packet("out-icmpv6-error", length)
        port = subscriber_port(inner, self._context.settings.behaviour, outbound=True)
        softwire = self._context.holder(inner.src, port)
        source = softwire.br.to_bytes(16) if softwire else outer.dst
        error = wire.icmpv6_packet(source, outer.src, *icmp.SOURCE_FAILED_POLICY, bytes(4) + quote)
        return self._send_onwards(Side.IPV6, error)

    # The way out.

    def _interface(self, side: Side) -> Interface:
        return self._context.instance.ipv6 if side == Side.IPV6 else self._context.instance.ipv4

    def _mtu(self, side: Side) -> int:
        policy = self._context.settings.ipv6 if side == Side.IPV6 else self._context.settings.ipv4
        return min(policy.mtu, self._max_frame - ETHERNET)

    def _send_onwards(self, side: Side, packet: bytes) -> list[Injection]:
        """Send to the next hop. The switch does not count the controller's frames as `out`, so this does."""
        hop, kind = (self._hop6, wire.TYPE_IPV6) if side == Side.IPV6 else (self._hop4, wire.TYPE_IPV4)
        if hop.mac is None:
            self._tally.packet("drop-no-next-hop", ETHERNET + len(packet))
            return []
        injections = self._send(side, hop.mac + self._interface(side).mac + kind + packet)
        if injections:
            self._tally.packet(f"out-ipv{_version(side)}", ETHERNET + len(packet))
        return injections

    def _send(self, side: Side, frame: bytes) -> list[Injection]:
        """Send a finished frame. One that must be fragmented meets the egress filter here, while whole."""
        if len(frame) <= ETHERNET + self._mtu(side):
            return [Injection(frame, side, Step.FINISHED)]
        if self._context.passes(
            FilterSlot.IPV6_EGRESS if side == Side.IPV6 else FilterSlot.IPV4_EGRESS, frame
        ):
            return self._fragment(frame)
        self._tally.packet(f"drop-egress-filter-ipv{_version(side)}", len(frame))
        return []

    def _fragment(self, frame: bytes) -> list[Injection]:
        if frame[12:ETHERNET] == wire.TYPE_IPV6:
            side, name = Side.IPV6, "out-ipv6-frag"
            parts = fragments.split_ipv6(frame, self._mtu(side), self._identifications.getrandbits(32))
        else:
            side, name = Side.IPV4, "out-ipv4-frag"
            parts = fragments.split_ipv4(frame, self._mtu(side))
        self._tally.event(name, len(parts))
        return [Injection(part, side, Step.FRAGMENT) for part in parts]


def _version(side: Side) -> int:
    return 6 if side == Side.IPV6 else 4


def _ipv4_in(side: Side, frame: bytes) -> Ipv4:
    return wire.read_tunnel(frame)[1] if side == Side.IPV6 else wire.read_ipv4(frame)


def _with_port(frame: bytes, side: Side, port: int | None) -> Injection:
    return Injection(frame, side, Step.CHECKED) if port is None else Injection(frame, side, Step.QUOTED, port)
