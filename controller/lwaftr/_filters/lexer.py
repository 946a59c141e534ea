"""Cuts pflang into tokens where libpcap's scanner would, and remembers where each one stands."""

import re
from enum import Enum, auto
from ipaddress import IPv6Address
from typing import NamedTuple

from lwaftr._domain import FilterSource, InputError

MAX_CHARACTERS = 1 << 20
MAX_TOKENS = 200_000
LINKS = ("link", "ether", "ppp", "slip", "fddi", "tr", "wlan")


class Kind(Enum):
    AND = auto()
    OR = auto()
    NOT = auto()
    OPEN = auto()
    CLOSE = auto()
    PROTOCOL = auto()  # tcp, ether
    DIRECTION = auto()  # src, dst, src or dst
    TYPE = auto()  # host, port
    PRIMITIVE = auto()  # begins a clause that has no qualifiers: less, vlan
    VALUE = auto()  # a number, an address or a named constant
    NAME = auto()  # what libpcap would look up
    MASK = auto()  # mask, /
    OPERATOR = auto()


class Token(NamedTuple):
    kind: Kind
    text: str
    line: int
    spaced: bool  # follows white space


_WORDS = {
    Kind.AND: "and &&",
    Kind.OR: "or ||",
    Kind.NOT: "not !",
    Kind.OPEN: "(",
    Kind.CLOSE: ")",
    Kind.MASK: "mask /",
    Kind.DIRECTION: "src dst",
    Kind.TYPE: "host net port portrange proto protochain gateway",
    Kind.PROTOCOL: """link ether ppp slip fddi tr wlan arp rarp ip sctp tcp udp icmp igmp igrp pim vrrp carp
        radio ip6 icmp6 ah esp atalk aarp decnet lat sca moprc mopdl iso esis es-is isis is-is l1 l2 iih lsp
        snp csnp psnp clnp stp ipx netbeui""",
    Kind.PRIMITIVE: """less greater byte broadcast multicast len length inbound outbound ifindex vlan mpls
        pppoed pppoes geneve llc""",
    Kind.VALUE: """icmptype icmpcode icmp-echoreply icmp-unreach icmp-sourcequench icmp-redirect icmp-echo
        icmp-routeradvert icmp-routersolicit icmp-timxceed icmp-paramprob icmp-tstamp icmp-tstampreply
        icmp-ireq icmp-ireqreply icmp-maskreq icmp-maskreply icmp6type icmp6code icmp6-destinationunreach
        icmp6-packettoobig icmp6-timeexceeded icmp6-parameterproblem icmp6-echo icmp6-echoreply
        icmp6-multicastlistenerquery icmp6-multicastlistenerreportv1 icmp6-multicastlistenerdone
        icmp6-routersolicit icmp6-routeradvert icmp6-neighborsolicit icmp6-neighboradvert icmp6-redirect
        icmp6-routerrenum icmp6-nodeinformationquery icmp6-nodeinformationresponse
        icmp6-ineighbordiscoverysolicit icmp6-ineighbordiscoveryadvert icmp6-multicastlistenerreportv2
        icmp6-homeagentdiscoveryrequest icmp6-homeagentdiscoveryreply icmp6-mobileprefixsolicit
        icmp6-mobileprefixadvert icmp6-certpathsolicit icmp6-certpathadvert icmp6-multicastrouteradvert
        icmp6-multicastroutersolicit icmp6-multicastrouterterm
        tcpflags tcp-fin tcp-syn tcp-rst tcp-push tcp-ack tcp-urg tcp-ece tcp-cwr""",
}
_KINDS = {word: kind for kind, words in _WORDS.items() for word in words.split()}

_HEX, _NUMBER = "[0-9A-Fa-f]", "(?:0[xX][0-9A-Fa-f]+|[0-9]+)"
_BLANK = re.compile(r"(?:\s+|#[^\n]*)*+")
_TOKEN = re.compile(
    rf"(?P<colons>(?:{_HEX}{{0,4}}:){{2,8}}(?:[0-9]{{1,3}}(?:\.[0-9]{{1,3}}){{3}}|{_HEX}{{0,4}}))(?![\w.:])"
    r"|(?P<word>len(?=-)|[A-Za-z0-9](?:[-_.A-Za-z0-9]*[.A-Za-z0-9])?|\\[\w.+-]+(?![\w.+-]))"
    r"|&&|\|\||[<>!=]=|<<|>>|[-+*/%:\[\]!<>()&|^=]",
    re.ASCII,
)
_MAC = re.compile(rf"{_HEX}{{1,2}}(?::{_HEX}{{1,2}}){{5}}")
_LITERAL = re.compile(
    rf"{_NUMBER}(?:\.{_NUMBER}){{0,3}}"
    rf"|{_HEX}{{1,2}}([-.])(?:{_HEX}{{1,2}}\1){{4}}{_HEX}{{1,2}}|{_HEX}{{4}}\.{_HEX}{{4}}\.{_HEX}{{4}}|{_HEX}{{12}}"
)


def tokenize(source: FilterSource) -> list[Token]:
    """As in a file for `tcpdump -F`, `#` starts a comment."""
    if len(source.text) > MAX_CHARACTERS:
        raise InputError(
            f"the filter is over the limit of {MAX_CHARACTERS:,} characters", source.file, source.line
        )
    text, at, line = source.text.removeprefix("\ufeff"), 0, source.line
    tokens: list[Token] = []
    while blank := _BLANK.match(text, at):
        line += text.count("\n", at, blank.end())
        if blank.end() == len(text):
            break
        found = _TOKEN.match(text, blank.end())
        if found is None:
            rest = text[blank.end() : blank.end() + 30].partition("\n")[0]
            raise InputError(f"the filter has a stray {rest[0]!a} at {rest!a}", source.file, line)
        if len(tokens) == MAX_TOKENS:
            raise InputError(
                f"the filter is over the limit of {MAX_TOKENS:,} words and signs", source.file, line
            )
        token = Token(_kind(found), found[0], line, blank.end() > at)
        at = found.end()
        if token.kind is Kind.DIRECTION and _opens_direction(tokens[-2:], token):
            first, joint = tokens[-2:]
            tokens[-2:] = [first._replace(text=f"{first.text} {joint.text} {token.text}")]
        else:
            tokens.append(token)
    return tokens


def _kind(found: re.Match[str]) -> Kind:
    if found[0] in _KINDS:
        return _KINDS[found[0]]
    if found["word"]:
        return Kind.VALUE if _LITERAL.fullmatch(found[0]) else Kind.NAME
    if not found["colons"]:
        return Kind.OPERATOR
    if not _MAC.fullmatch(found[0]):
        try:
            IPv6Address(found[0])
        except ValueError:
            # libpcap would look up the part before the first colon as a name.
            return Kind.NAME
    return Kind.VALUE


def _opens_direction(before: list[Token], last: Token) -> bool:
    """In `src or dst`, the `or` joins no clauses."""
    return (
        len(before) == 2
        and {before[0].text, last.text} == {"src", "dst"}
        and before[1].kind in (Kind.AND, Kind.OR)
    )
