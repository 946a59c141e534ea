"""The settings as a tree of Snabb's schema, and the stored leaves that are laid over the file's.

A record of the kind `SETTING` is one leaf: its path, and its text, or nothing if the leaf was taken away.
Filters are records of their own, and are no part of that.
"""

import contextlib
import dataclasses
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from lwaftr._domain import (
    FILTER,
    BindingTable,
    Edit,
    FilterSlot,
    InputError,
    Instance,
    Interface,
    Policy,
    Records,
    Settings,
)
from lwaftr._formats import quote, snabb
from lwaftr._management.model import Leaf, Tree, decode, encode
from lwaftr._management.paths import Part, leaves, parse_path, put
from lwaftr._management.schemas import SNABB

_T = TypeVar("_T")

SETTING = "setting"
NAME = "/softwire-config/name"
_NAMED = 5
_FILTERS = {
    f"/softwire-config/{side}/{way}-filter": FilterSlot(f"ipv{version}-{way}")
    for version, side in snabb.SIDES.items()
    for way in ("ingress", "egress")
}


def with_leaf(tree: Tree, path: str, value: object) -> Tree:
    return put(SNABB.config, tree, parse_path(SNABB, path).parts, value)


def stored_leaves(records: Records) -> dict[str, str | None]:
    return {path: text.decode() or None for path, text in sorted(records.of(SETTING).items())}


def name_in_force(in_file: Settings, records: Records) -> str | None:
    stored = records.get(SETTING, NAME)
    return stored.decode() if stored else in_file.name


def tree_in_force(in_file: Settings, records: Records) -> Tree:
    tree = _laid_over(file_tree(in_file), stored_leaves(records))
    for path, slot in _FILTERS.items():
        text = records.get(FILTER, slot)
        tree = with_leaf(tree, path, text and text.decode())
    return tree


def overlaid(in_file: Settings, records: Records) -> Settings:
    """The file's settings, with each field that the stored leaves alter."""
    if not records.of(SETTING):
        return in_file
    base = file_tree(in_file)
    return _settings(in_file, base, _laid_over(base, stored_leaves(records)))


def laid_over(in_file: Settings, records: Records) -> Settings:
    """The settings in force. Leaves that no longer suit the file must not keep a node from starting."""
    try:
        return overlaid(in_file, records)
    except InputError:
        return in_file


class Stored(NamedTuple):
    """`None` is no leaf."""

    path: str
    value: str | None
    in_file: str | None


def stored_settings(in_file: Settings, records: Records) -> list[Stored]:
    filed = dict(leaves(SNABB.config, file_tree(in_file)))
    return [Stored(path, value, filed.get(path)) for path, value in stored_leaves(records).items()]


def overruled(file: object, in_file: Settings, records: Records) -> list[str]:
    """A warning, if the stored settings make a difference to a file that has just been read."""
    if not records.of(SETTING):
        return []
    try:
        overlaid(in_file, records)
    except InputError as error:
        return [
            f"the stored settings do not suit {file}, so none applies: {error}; see `lwaftr config stored`"
        ]
    in_force = dict(leaves(SNABB.config, tree_in_force(in_file, records)))
    points = [
        f"{path} is {value or 'absent'}, not {filed or 'absent'}"
        for path, value, filed in stored_settings(in_file, records)
        if in_force.get(path) != filed
    ]
    listed = "; ".join(points[:_NAMED]) + (f"; and {len(points) - _NAMED} more" if points[_NAMED:] else "")
    return [f"the store wins over {file}, until `lwaftr config unset`: {listed}"] if points else []


def edits_for(in_file: Settings, records: Records, wanted: Tree) -> list[Edit]:
    """What makes `wanted` the tree in force. A leaf that is as in the file again needs no record."""
    base = file_tree(in_file)
    _settings(in_file, base, wanted)
    filed, old, new = (dict(leaves(SNABB.config, t)) for t in (base, tree_in_force(in_file, records), wanted))
    edits = []
    for path in sorted(old.keys() | new.keys() | filed.keys()):
        text = new.get(path, "")
        if path in _FILTERS:
            edits.append(records.edit(FILTER, _FILTERS[path], text.encode() if text.strip() else None))
        elif text != old.get(path, ""):
            edits.append(records.edit(SETTING, path, None if text == filed.get(path, "") else text.encode()))
    return edits


def file_tree(settings: Settings) -> Tree:
    """Without filters. Snabb's older schemas and the other formats have no statements that would do."""
    tree = None
    with contextlib.suppress(InputError):
        if settings.statements:
            tree = decode("/", SNABB.config, settings.statements, "")
    tree = tree or decode("/", SNABB.config, encode(SNABB.config, _described(settings)), "")
    for path in _FILTERS:
        tree = with_leaf(tree, path, None)
    return with_leaf(tree, NAME, settings.name)


def _described(settings: Settings) -> Tree:
    def present(tree: Tree) -> Tree:
        return {name: value for name, value in tree.items() if value is not None}

    def side(policy: Policy) -> Tree:
        period = max(1, round(policy.error_period))
        packets = min(round(policy.error_packets * period / policy.error_period), (1 << 32) - 1)
        return {
            "mtu": policy.mtu,
            "allow-incoming-icmp": policy.allow_incoming_icmp,
            "generate-icmp-errors": policy.generate_icmp_errors,
            "error-rate-limiting": {"packets": packets, "period": period},
            "reassembly": {
                "max-fragments-per-packet": policy.max_fragments,
                "max-packets": policy.max_reassemblies,
            },
        }

    def interface(each: Interface) -> Tree:
        next_hop = {"mac": each.next_hop_mac.hex(":")} if each.next_hop_mac else {"ip": each.next_hop_ip}
        return present({"ip": each.ip, "mac": each.mac.hex(":"), "vlan-tag": each.vlan, "next-hop": next_hop})

    def instance(device: str, each: Instance) -> Tree:
        queue = {"id": 0, snabb.SIDES[4]: interface(each.ipv4), snabb.SIDES[6]: interface(each.ipv6)}
        external = None if each.ipv4.device == device else each.ipv4.device
        return present({"device": device, "external-device": external, "queue": {(0,): queue}})

    instances = {each.ipv6.device or each.name: each for each in settings.instances}
    if len(instances) < len(settings.instances):
        instances = {each.name: each for each in settings.instances}
    inside = {"hairpinning": settings.hairpinning, "flow-label": settings.flow_label}
    config = {
        "instance": {(device,): instance(device, each) for device, each in instances.items()},
        snabb.SIDES[4]: side(settings.ipv4),
        snabb.SIDES[6]: side(settings.ipv6) | inside,
    }
    return {"softwire-config": config}


def _laid_over(tree: Tree, stored: Mapping[str, str | None]) -> Tree:
    """A list's entry counts only while it has its key, so the leaves of another node's instance do not."""
    for text, value in stored.items():
        path = parse_path(SNABB, text)
        assert isinstance(path.kind, Leaf)
        tree = put(SNABB.config, tree, path.parts, value and path.kind.parse(value))
    for parts in list(_incomplete_entries(tree)):
        tree = put(SNABB.config, tree, parts, None)
    return tree


def _incomplete_entries(tree: Tree) -> Iterator[tuple[Part, ...]]:
    config, instances = parse_path(SNABB, "/softwire-config/instance").parts
    queues = parse_path(SNABB, "/softwire-config/instance[device=any]/queue").parts[-1]
    for device, instance in tree[config.name][instances.name].items():
        place = config, instances._replace(key=device)
        if "device" not in instance:
            yield place
            continue
        for number, queue in instance.get(queues.name, {}).items():
            if "id" not in queue:
                yield (*place, queues._replace(key=number))


def _interpreted(tree: Tree) -> Settings:
    try:
        return snabb.interpret("", encode(SNABB.config, tree), BindingTable()).settings
    except InputError as error:
        raise InputError(error.cause) from None


def _settings(in_file: Settings, base: Tree, tree: Tree) -> Settings:
    """An instance keeps its place among the file's, since a switch was given to it at the start."""
    old, new = _interpreted(base), _interpreted(tree)
    successors = _successors(old, new)
    if len(successors) < len(old.instances):
        lost = next(each.name for each in old.instances if each.name not in successors)
        raise InputError(f"the instance {quote(lost)} is the file's: take it out there, and restart")
    instances = tuple(
        replace(_merged(own, was, successors[was.name]), name=own.name)
        for own, was in zip(in_file.instances, old.instances, strict=True)
    )
    merged = _merged(in_file, old, replace(new, filters={}, statements=old.statements))
    return replace(merged, instances=instances)


def _successors(old: Settings, new: Settings) -> dict[str, Instance]:
    """By the names of the old instances: the one of that name, or else the next that has a new name."""
    names, named = [each.name for each in old.instances], {each.name: each for each in new.instances}
    fresh = [each for each in new.instances if each.name not in names]
    kept = {name: named[name] for name in names if name in named}
    return kept | dict(zip((name for name in names if name not in named), fresh, strict=False))


def _merged(own: _T, old: Any, new: Any) -> _T:
    """`own` with what differs between the other two. So what the tree cannot express is left alone."""
    if old == new:
        return own
    if not dataclasses.is_dataclass(own) or isinstance(own, type):
        return new  # type: ignore[no-any-return]
    names = [each.name for each in dataclasses.fields(own)]
    return replace(own, **{n: _merged(getattr(own, n), getattr(old, n), getattr(new, n)) for n in names})


def places(in_file: Settings, tree: Tree) -> dict[str, tuple[str, int]]:
    """The device and the queue of each instance that a switch can play, by its name in the settings."""
    old, new = _interpreted(file_tree(in_file)), _interpreted(tree)
    successors, entries = _successors(old, new), tree["softwire-config"]["instance"]
    found = {}
    for own, was in zip(in_file.instances, old.instances, strict=True):
        now = successors[was.name]
        device = str(now.ipv6.device)
        queues = {f"{device}-{number}": number for (number,) in entries[device,]["queue"]}
        found[own.name] = device, queues.get(now.name, next(iter(queues.values())))
    return found


def unplayed(in_file: Settings, records: Records) -> set[str]:
    """The instances and queues that were added with addresses of their own. No switch has them."""
    old, new = (_interpreted(tree) for tree in (file_tree(in_file), tree_in_force(in_file, records)))
    return {each.name for each in new.instances} - {each.name for each in _successors(old, new).values()}
