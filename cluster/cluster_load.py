"""Numbered packets both ways through a site, and streams of changes to its bindings."""

import contextlib
import itertools
import random
import select
import socket
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from cluster_site import BR, POOL, SERVER, SUBSCRIBERS, Node, Site
from scapy.layers.inet import IP, UDP

from lwaftr._domain import Softwire
from lwaftr._formats import format_ipv4, format_ipv6

PACKETS_A_SECOND, _CHANGES_A_SECOND = 200, 5
_SERVER_PORT, _SUBSCRIBER_PORT = 7596, 1024
_SO_RCVBUFFORCE = 33
_NUMBER_BYTES, _LATE_SECONDS = 4, 1.0


class Loss(NamedTuple):
    sent: int
    lost: int
    seconds: float
    """From the first packet that was lost to the last."""


@contextlib.contextmanager
def _repeating(*steps: Callable[[], object]) -> Iterator[None]:
    """Each in a thread, again and again."""
    stop = threading.Event()

    def repeat(step: Callable[[], object]) -> None:
        while not stop.is_set():
            step()

    with ThreadPoolExecutor(len(steps)) as threads:
        running = [threads.submit(repeat, step) for step in steps]
        try:
            yield
        finally:
            stop.set()
    for each in running:
        each.result()


def _subscriber(number: int) -> Softwire:
    return SUBSCRIBERS[number % len(SUBSCRIBERS)]


class Traffic:
    """Packet n goes to subscriber n, and another comes from there. One that goes astray counts as lost."""

    def __init__(self, site: Site) -> None:
        self._server = site.enter_context(site.internet.socket(socket.SOCK_DGRAM))
        self._b4s = site.enter_context(
            site.homes.socket(socket.SOCK_RAW, socket.AF_INET6, socket.IPPROTO_IPIP)
        )
        self._server.bind((SERVER, _SERVER_PORT))
        self._b4s.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_RECVPKTINFO, 1)
        for each in (self._server, self._b4s):
            each.setsockopt(socket.SOL_SOCKET, _SO_RCVBUFFORCE, 1 << 24)
        udp = UDP(sport=_SUBSCRIBER_PORT, dport=_SERVER_PORT, chksum=0) / bytes(_NUMBER_BYTES)
        self._headers = {
            each: bytes(IP(src=format_ipv4(each.ipv4), dst=SERVER) / udp)[:-_NUMBER_BYTES]
            for each in SUBSCRIBERS
        }
        self._numbers = itertools.count()
        self._sent: dict[int, float] = {}
        self._arrived: tuple[set[int], set[int]] = set(), set()

    @contextlib.contextmanager
    def flowing(self) -> Iterator[None]:
        self._sent, self._arrived = {}, (set(), set())
        with _repeating(self._receive):
            with _repeating(self._send):
                yield
            time.sleep(_LATE_SECONDS)

    def loss(self) -> Loss:
        """Of both directions, in the last flow."""
        lost = [when for arrived in self._arrived for n, when in self._sent.items() if n not in arrived]
        return Loss(2 * len(self._sent), len(lost), max(lost) - min(lost) if lost else 0)

    def _send(self) -> None:
        number = next(self._numbers)
        subscriber, payload = _subscriber(number), number.to_bytes(_NUMBER_BYTES)
        self._sent[number] = time.monotonic()
        self._server.sendto(payload, (format_ipv4(subscriber.ipv4), _SUBSCRIBER_PORT))
        source = socket.IPPROTO_IPV6, socket.IPV6_PKTINFO, subscriber.b4.to_bytes(16) + bytes(4)
        self._b4s.sendmsg([self._headers[subscriber], payload], [source], 0, (format_ipv6(BR), 0))
        time.sleep(1 / PACKETS_A_SECOND)

    def _receive(self) -> None:
        for each in select.select([self._server, self._b4s], [], [], 0.1)[0]:
            packet, notes, _, sender = each.recvmsg(2048, 64)
            number = int.from_bytes(packet[-_NUMBER_BYTES:])
            if each is self._server and sender[0] == format_ipv4(_subscriber(number).ipv4):
                self._arrived[0].add(number)
            elif each is self._b4s and notes[0][2][:16] == _subscriber(number).b4.to_bytes(16):
                self._arrived[1].add(number)


class Changes:
    """Two clients bind and unbind beside the subscribers, which splits and merges the subscribers' prefix."""

    def __init__(self) -> None:
        self.table, self.count = set(SUBSCRIBERS), 0
        """What the acknowledged changes come to."""
        self._random = random.Random(1)
        self._others = [
            each._replace(ipv4=POOL + 64 + n, b4=each.b4 + 64) for n, each in enumerate(SUBSCRIBERS)
        ]

    def fill(self, node: Node) -> None:
        self._edit(node, "add", self._others)

    @contextlib.contextmanager
    def flowing(self, first: Node, second: Node) -> Iterator[None]:
        neighbours = [each._replace(psid=2, b4=each.b4 + 128) for each in SUBSCRIBERS]
        with _repeating(lambda: self._flip(first, self._others[-2:]), lambda: self._flip(second, neighbours)):
            yield

    def _flip(self, node: Node, choices: Sequence[Softwire]) -> None:
        softwire = self._random.choice(choices)
        self._edit(node, "remove" if softwire in self.table else "add", [softwire])
        time.sleep(1 / _CHANGES_A_SECOND)

    def _edit(self, node: Node, verb: str, softwires: Sequence[Softwire]) -> None:
        more = {"psid_length": 6, "br": format_ipv6(BR)} if verb == "add" else {}
        items = [
            {"ipv4": format_ipv4(s.ipv4), "psid": s.psid, "b4": format_ipv6(s.b4)} | more for s in softwires
        ]
        node.api.call("PATCH", "/v1/bindings", None, {verb: items})
        self.table ^= set(softwires)
        self.count += 1
