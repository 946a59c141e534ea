"""The nodes of `snabb-softwire-v3`, of `ietf-softwire-br` in binding mode, and of Snabb's `ietf-alarms`."""

import re
from dataclasses import dataclass, replace

from lwaftr._domain import InputError, read_time
from lwaftr._formats import quote, unknown, values, yang_entries
from lwaftr._management.model import Container, Kind, Leaf, List

_DATE = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)", re.A)


@dataclass(frozen=True, eq=False)
class Schema:
    """`table` is the path of its list of softwires."""

    name: str
    revisions: tuple[str, ...]
    config: Container
    state: Container
    table: tuple[str, ...] = ()


def _date(text: str) -> str:
    if not _DATE.fullmatch(text):
        raise InputError(f"{quote(text)} is not a time such as 2025-03-04T14:05:00Z")
    read_time(text)
    return text


def _text(text: str) -> str:
    if re.search("[\0\ud800-\udfff]", text):
        raise InputError(f"{quote(text)} is not valid text")
    return text


def _number(bounds: tuple[int, int], default: int | None = None) -> Leaf:
    return Leaf(yang_entries.number(bounds), default, wide=bounds[1] >> 32 > 0)


def _needed(leaf: Leaf) -> Leaf:
    return replace(leaf, default=None, mandatory=True)


_TEXT, _TIME, _TRUE = Leaf(_text), Leaf(_date), Leaf(values.parse_boolean, True)
_NAME = Leaf(lambda text: values.parse_name(_text(text)))
_IPV4 = Leaf(lambda text: values.format_ipv4(values.parse_ipv4(text)))
_IPV6 = Leaf(lambda text: values.format_ipv6(values.parse_ipv6(text)))
_MAC = Leaf(lambda text: values.parse_mac(text).hex(":"))
_COUNT, _WIDE, _VLAN = _number(values.COUNT), _number((0, (1 << 64) - 1)), _number(values.VLAN)


def _side(version: int) -> dict[str, Kind]:
    return {
        "mtu": _number(values.MTU[version], values.DEFAULT_MTU[version]),
        "mru": _number((0, 65535), 1460),
        "ingress-filter": _TEXT,
        "egress-filter": _TEXT,
        "allow-incoming-icmp": _TRUE,
        "generate-icmp-errors": _TRUE,
        "error-rate-limiting": Container(
            {"packets": _number(values.COUNT, 200), "period": _number(values.POSITIVE_COUNT, 2)}
        ),
        "reassembly": Container(
            {
                "max-fragments-per-packet": _number(values.POSITIVE_COUNT, 20),
                "max-packets": _number(values.COUNT, 20_000),
            }
        ),
    }


def _interface(address: Leaf) -> Container:
    next_hop = Container({"ip": address, "mac": _MAC}, choice=("ip", "mac"))
    return Container({"ip": _needed(address), "mac": _needed(_MAC), "vlan-tag": _VLAN, "next-hop": next_hop})


_SOFTWIRE = List(
    ("ipv4", "psid"),
    {
        "ipv4": _needed(_IPV4),
        "psid": _needed(_number(values.PSID)),
        "padding": _number((0, 0), 0),
        "b4-ipv6": _needed(_IPV6),
        "br-address": _needed(_IPV6),
        "port-set": Container(
            {
                "psid-length": _needed(_number(values.PORT_BITS)),
                "reserved-ports-bit-count": _number(values.PORT_BITS, 0),
            }
        ),
    },
)
_QUEUE = List(
    ("id",),
    {
        "id": _needed(_number((0, 255))),
        "external-interface": _interface(_IPV4),
        "internal-interface": _interface(_IPV6),
    },
)
_SOFTWIRE_CONFIG = Container(
    {
        "name": _NAME,
        "instance": List(("device",), {"device": _needed(_NAME), "external-device": _NAME, "queue": _QUEUE}),
        "external-interface": Container(_side(4)),
        "internal-interface": Container(
            _side(6) | {"flow-label": _number(values.FLOW_LABEL, 0), "vlan-tag": _VLAN, "hairpinning": _TRUE}
        ),
        "binding-table": Container(
            {"softwire": _SOFTWIRE, "version": Container({"number": _WIDE, "date": _TIME})}
        ),
    }
)


def _each(patterns: str, *fillings: str) -> list[str]:
    return [pattern.format(filling) for pattern in patterns.split() for filling in fillings]


_VOLUMES = [
    *_each("in-ipv{} out-ipv{} drop-all-ipv{}-iface drop-misplaced-not-ipv{}", "4", "6"),
    *_each("in-icmpv{}-echo out-icmpv{}-echo out-icmpv{}-error drop-in-by-policy-icmpv{}", "4", "6"),
    *_each("{}-arp-request {}-arp-reply {}-ndp-ns {}-ndp-na", "in", "out"),
    *_each("drop-{}-ipv4", "no-dest-softwire", "over-mtu-but-dont-fragment", "ttl-zero"),
    *_each("drop-{}-ipv6", "no-source-softwire", "unknown-protocol"),
    *_each("drop-{}-icmpv4", "bad-checksum", "in-by-rfc7596"),
    *_each("drop-{}-icmpv6", "over-rate-limit", "over-time-but-not-hop-limit", "too-big-type-but-not-code"),
    "drop-unknown-protocol-icmpv6",
    "hairpin-ipv4",
]
SNABB_COUNTERS = (
    *(f"{volume}-{unit}" for volume in _VOLUMES for unit in ("packets", "bytes")),
    *_each("in-ipv{}-frag-needs-reassembly in-ipv{}-frag-reassembled out-ipv{}-frag", "4", "6"),
    *_each("in-ipv{}-frag-reassembly-unneeded out-ipv{}-frag-not drop-ipv{}-frag-disabled", "4", "6"),
    *_each("drop-ipv{}-frag-invalid-reassembly drop-ipv{}-frag-random-evicted", "4", "6"),
    *_each("drop-out-by-policy-icmpv{}-packets memuse-ipv{}-frag-reassembly-buffer", "4", "6"),
    "ingress-packet-drops",
)
_SOFTWIRE_STATE = Container({"discontinuity-time": _TIME} | dict.fromkeys(SNABB_COUNTERS, _WIDE))
_RESOLVED = Container({"next-hop": Container({"resolved-mac": _MAC})})
_QUEUE_STATE = List(
    ("id",), {"id": _QUEUE.members["id"], "external-interface": _RESOLVED, "internal-interface": _RESOLVED}
)
_INSTANCE_STATE = List(
    ("device",), {"device": _NAME, "queue": _QUEUE_STATE, "softwire-state": _SOFTWIRE_STATE}
)
SNABB = Schema(
    "snabb-softwire-v3",
    ("2021-11-08", "2019-09-17", "2018-10-13", "2017-04-17", "2016-11-04"),
    Container({"softwire-config": _SOFTWIRE_CONFIG}),
    Container(
        {"softwire-config": Container({"instance": _INSTANCE_STATE}), "softwire-state": _SOFTWIRE_STATE}
    ),
    ("softwire-config", "binding-table", "softwire"),
)

MAX_IETF_PSID_LENGTH = 15
_BINDING_ENTRY = List(
    ("binding-ipv6info",),
    {
        "binding-ipv6info": Leaf(lambda text: values.format_ipv6(yang_entries.parse_b4(text)), None, True),
        "binding-ipv4-addr": _needed(_IPV4),
        "br-ipv6-addr": _needed(_IPV6),
        "port-set": Container(
            {
                "psid": _needed(_number(values.PSID)),
                "psid-len": _needed(_number((0, MAX_IETF_PSID_LENGTH))),
                "psid-offset": _number(values.PORT_BITS, 0),
            }
        ),
    },
)
_BIND_INSTANCE: dict[str, Kind] = {
    "binding-table-versioning": Container({"version": _WIDE, "date": _TIME}),
    "softwire-num-max": _needed(_number(values.POSITIVE_COUNT)),
    "softwire-payload-mtu": _needed(_number(values.MTU[6])),
    "softwire-path-mru": _needed(_number(values.MTU[4])),
    "enable-hairpinning": _TRUE,
    "binding-table": Container({"binding-entry": _BINDING_ENTRY}),
    "icmp-policy": Container(
        {
            "icmpv4-errors": Container(
                {"allow-incoming-icmpv4": _TRUE, "generate-icmpv4-errors": _TRUE, "icmpv4-rate": _COUNT}
            ),
            "icmpv6-errors": Container({"generate-icmpv6-errors": _TRUE, "icmpv6-rate": _COUNT}),
        }
    ),
}
_IETF_VOLUMES = {
    "sent-ipv4": "out-ipv4",
    "sent-ipv6": "out-ipv6",
    "rcvd-ipv4": "in-ipv4",
    "rcvd-ipv6": "in-ipv6",
    "dropped-ipv4": "drop-all-ipv4-iface",
    "dropped-ipv6": "drop-all-ipv6-iface",
    "dropped-icmpv4": "drop-in-by-policy-icmpv4",
    "out-icmpv4-error": "out-icmpv4-error",
    "out-icmpv6-error": "out-icmpv6-error",
    "hairpin-ipv4": "hairpin-ipv4",
}
IETF_COUNTERS = {
    f"{name}-{unit}": f"{ours}-{unit}"
    for name, ours in _IETF_VOLUMES.items()
    for unit in ("packets", "bytes")
} | {"ipv6-fragments-reassembled": "in-ipv6-frag-reassembled"}
"""The counter that each leaf shows."""
_TRAFFIC_STAT = Container(
    {"discontinuity-time": _TIME, "active-softwire-num": _COUNT}
    | dict.fromkeys(IETF_COUNTERS, _WIDE)
    | dict.fromkeys(
        ("dropped-ipv4-fragments", "dropped-ipv4-fragment-bytes", "ipv6-fragments-bytes-reassembled"), _WIDE
    )
)


def _br_instances(members: dict[str, Kind]) -> Container:
    instances = List(("name",), {"name": _needed(_NAME), **members})
    return Container({"br-instances": Container({"binding": Container({"bind-instance": instances})})})


IETF = Schema(
    "ietf-softwire-br",
    ("2019-11-16", "2019-01-11"),
    _br_instances(_BIND_INSTANCE),
    _br_instances({"traffic-stat": _TRAFFIC_STAT}),
    ("br-instances", "binding", "bind-instance", "binding-table", "binding-entry"),
)
DEFAULT_SCHEMA = IETF.name

_FLAG = Leaf(values.parse_boolean)
_ALARM_TYPE_KEY = {"alarm-type-id": _TEXT, "alarm-type-qualifier": _TEXT}
_STATUS = {"perceived-severity": _TEXT, "alarm-text": _TEXT}
_ALARM = List(
    ("resource", *_ALARM_TYPE_KEY),
    {"resource": _TEXT, **_ALARM_TYPE_KEY, **_STATUS, "is-cleared": _FLAG}
    | {"time-created": _TIME, "last-changed": _TIME}
    | {"status-change": List(("time",), {"time": _TIME, **_STATUS})},
)
_SUMMARY = List(("severity",), {"severity": _TEXT, "total": _COUNT, "cleared": _COUNT})
_ALARM_TYPE = List(tuple(_ALARM_TYPE_KEY), {**_ALARM_TYPE_KEY, "has-clear": _FLAG, "description": _TEXT})
_ALARMS = {
    "alarm-inventory": Container({"alarm-type": _ALARM_TYPE}),
    "alarm-list": Container({"alarm": _ALARM, "number-of-alarms": _COUNT, "last-changed": _TIME}),
    "summary": Container({"alarm-summary": _SUMMARY}),
}
ALARMS = Schema("ietf-alarms", ("2017-05-08",), Container({}), Container({"alarms": Container(_ALARMS)}))


def schema_named(name: str, revision: str | None = None) -> Schema:
    known = {schema.name: schema for schema in (IETF, SNABB)}
    if name not in known:
        raise InputError(unknown("schema", name, known))
    if revision and revision not in known[name].revisions:
        raise InputError(
            f"{name} has the revisions {', '.join(known[name].revisions)}, not {quote(revision)}"
        )
    return known[name]
