"""Numbered packets both ways through a site, and streams of changes to its bindings."""

import contextlib
import itertools
import random
import select
import socket
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

from cluster_model import MADE, REFUSED, UNAVAILABLE, UNSURE, Call, check_history
from cluster_site import BR, POOL, SERVER, SUBSCRIBERS, Node, Site, until
from scapy.layers.inet import IP, UDP

from lwaftr._domain import InputError, LwaftrError, NotFoundError, Softwire
from lwaftr._formats import format_ipv4, format_ipv6, parse_ipv6

PACKETS_A_SECOND = 200
_SERVER_PORT, _SUBSCRIBER_PORT = 7596, 1024
_SO_RCVBUFFORCE = 33
_NUMBER_BYTES, _LATE_SECONDS = 6, 1.5
_DOUBTS = "may or may not have been made", "stopped while answering", "may still make"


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
        self._sent = 0
        self._under_way: tuple[dict[int, float], dict[int, float]] = {}, {}

    @contextlib.contextmanager
    def flowing(self) -> Iterator[None]:
        self._sent, self._under_way = 0, ({}, {})
        with _repeating(self._receive):
            with _repeating(self._send):
                yield
            deadline = time.monotonic() + _LATE_SECONDS
            while any(self._under_way) and time.monotonic() < deadline:
                time.sleep(0.02)

    def loss(self) -> Loss:
        """Of both directions, in the last flow."""
        lost = [when for direction in self._under_way for when in direction.values()]
        return Loss(self._sent, len(lost), max(lost) - min(lost) if lost else 0)

    def _send(self) -> None:
        number = next(self._numbers)
        subscriber, payload = _subscriber(number), number.to_bytes(_NUMBER_BYTES)
        self._sent += 2
        self._under_way[0][number] = self._under_way[1][number] = time.monotonic()
        self._server.sendto(payload, (format_ipv4(subscriber.ipv4), _SUBSCRIBER_PORT))
        source = socket.IPPROTO_IPV6, socket.IPV6_PKTINFO, subscriber.b4.to_bytes(16) + bytes(4)
        self._b4s.sendmsg([self._headers[subscriber], payload], [source], 0, (format_ipv6(BR), 0))
        time.sleep(1 / PACKETS_A_SECOND)

    def _receive(self) -> None:
        for each in select.select([self._server, self._b4s], [], [], 0.1)[0]:
            packet, notes, _, sender = each.recvmsg(2048, 64)
            number = int.from_bytes(packet[-_NUMBER_BYTES:])
            if each is self._server and sender[0] == format_ipv4(_subscriber(number).ipv4):
                self._under_way[0].pop(number, None)
            elif each is self._b4s and notes[0][2][:16] == _subscriber(number).b4.to_bytes(16):
                self._under_way[1].pop(number, None)


class Changes:
    """Two clients of each node contend for a few port sets, and note what they are told.

    Two of the addresses are shared with subscribers. The other two come and go, which splits and merges the
    subscribers' prefix.
    """

    _ADDRESSES = POOL, POOL + 1, POOL + len(SUBSCRIBERS), POOL + len(SUBSCRIBERS) + 1

    def __init__(self, site: Site, seed: int = 1, rate: float = 30) -> None:
        self._site, self._table = site, site.first_table
        self._clients = [
            (node, random.Random(f"{seed} {node.name} {n}")) for node in site.nodes for n in (1, 2)
        ]
        self._pause = len(self._clients) / rate
        self.history: list[Call] = []

    def flowing(self) -> contextlib.AbstractContextManager[None]:
        return _repeating(*(partial(self._ask, *client) for client in self._clients))

    def wait_for(self, *nodes: Node) -> None:
        """Until each has acknowledged a change that was asked for from now on."""
        now, names = time.monotonic(), {node.name for node in nodes}
        until(
            lambda: names <= {each.node for each in self.history if each.start > now and each.answer == MADE},
            f"changes are taken by {', '.join(names)}",
        )

    def check(self) -> list[Call]:
        """Hold the history and the nodes' table against the model. Returns the history, and starts anew."""
        before, self._table = self._table, self._site.common_table()
        history, self.history = self.history, []
        check_history(before, history, self._table)
        return history

    def _ask(self, node: Node, rng: random.Random) -> None:
        verb = rng.choice(("add", "overwrite", "remove", "remove"))
        ipv4, psid, length = rng.choice(self._ADDRESSES), rng.choice((2, 3)), rng.choice((5, 6, 6))
        softwire = Softwire(ipv4, psid, length, 0, SUBSCRIBERS[0].b4 + (rng.getrandbits(47) + 1 << 16), BR)
        item = {"ipv4": format_ipv4(ipv4), "psid": psid}
        whole = item | {"psid_length": length, "b4": format_ipv6(softwire.b4), "br": format_ipv6(BR)}
        edit = {"remove": [item]} if verb == "remove" else {"add": [whole], "overwrite": verb == "overwrite"}
        start, former = time.monotonic(), None
        try:
            [difference] = node.api.call("PATCH", "/v1/bindings", None, edit)["differences"]
            answer, former = MADE, difference["before"] and parse_ipv6(difference["before"]["b4"])
        except (InputError, NotFoundError):
            answer = REFUSED
        except LwaftrError as error:
            answer = UNSURE if any(words in str(error) for words in _DOUBTS) else UNAVAILABLE
        self.history.append(Call(node.name, verb, softwire, start, time.monotonic(), answer, former))
        time.sleep(max(0, start + rng.uniform(0, 2 * self._pause) - time.monotonic()))
