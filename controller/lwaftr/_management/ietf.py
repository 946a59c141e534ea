"""Translates a tree of Snabb's schema to RFC 8676's and back, as Snabb does."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from itertools import chain
from typing import Any

from lwaftr._domain import BindingTable, InputError, NotFoundError, Settings
from lwaftr._formats import quote
from lwaftr._management.model import Tree
from lwaftr._management.paths import Path, parse_path
from lwaftr._management.printing import render
from lwaftr._management.schemas import IETF
from lwaftr._management.settings import file_tree, with_leaf
from lwaftr._management.softwires import Softwires, check_ietf

UNNAMED = "unnamed"
NO_LIMIT = (1 << 32) - 1
_INSIDE, _OUTSIDE = "/softwire-config/internal-interface", "/softwire-config/external-interface"
_TWINS = {
    "binding-table-versioning/version": "/softwire-config/binding-table/version/number",
    "binding-table-versioning/date": "/softwire-config/binding-table/version/date",
    "softwire-payload-mtu": f"{_INSIDE}/mtu",
    "softwire-path-mru": f"{_OUTSIDE}/mtu",
    "enable-hairpinning": f"{_INSIDE}/hairpinning",
    "icmp-policy/icmpv4-errors/allow-incoming-icmpv4": f"{_OUTSIDE}/allow-incoming-icmp",
    "icmp-policy/icmpv4-errors/generate-icmpv4-errors": f"{_OUTSIDE}/generate-icmp-errors",
    "icmp-policy/icmpv6-errors/generate-icmpv6-errors": f"{_INSIDE}/generate-icmp-errors",
}
_RATES = {
    "icmp-policy/icmpv4-errors/icmpv4-rate": f"{_OUTSIDE}/error-rate-limiting",
    "icmp-policy/icmpv6-errors/icmpv6-rate": f"{_INSIDE}/error-rate-limiting",
}
_DEFAULT_RATE = 100


def _at(tree: Tree, path: str) -> Any:
    return reduce(lambda data, name: data.get(name, {}), path.strip("/").split("/"), tree)


def _leaf(tree: Tree, path: str) -> Any:
    return None if (value := _at(tree, path)) == {} else value


def wrapped(instance: Tree) -> Tree:
    return {"br-instances": {"binding": {"bind-instance": {(instance["name"],): instance}}}}


def check_name(path: Path, name: str | None) -> None:
    if (
        path.schema is IETF
        and len(path.parts) > 2
        and (key := path.parts[2].key) not in (None, (name or UNNAMED,))
    ):
        given = quote(str(key and key[0]))
        raise NotFoundError(
            f"the instance name does not match: this is {quote(name or UNNAMED)}, not {given}"
        )


def to_ietf(native: Tree, softwires: Softwires | None = None) -> Tree:
    instance: Tree = {
        "name": native["softwire-config"].get("name", UNNAMED),
        "softwire-num-max": NO_LIMIT,
        "binding-table": {"binding-entry": softwires or {}},
    }
    values = {path: _leaf(native, twin) for path, twin in _TWINS.items()}
    values |= {path: (r := _at(native, twin))["packets"] // r["period"] for path, twin in _RATES.items()}
    for path, value in values.items():
        *containers, name = path.split("/")
        if value is not None:
            reduce(lambda data, each: data.setdefault(each, {}), containers, instance)[name] = value
    return wrapped(instance)


def only_instance(tree: Tree) -> Tree:
    instances = list(tree["br-instances"]["binding"]["bind-instance"].values())
    if len(instances) != 1:
        raise InputError(f"there is exactly one bind-instance, and this would make {len(instances)}")
    return dict(instances[0])


def from_ietf(native: Tree, wanted: Tree) -> Tree:
    """`native` with what `wanted` changes, and with all else as it is."""
    old, new = only_instance(to_ietf(native)), only_instance(wanted)
    for path, twin in {**_TWINS, "name": "/softwire-config/name"}.items():
        if _leaf(new, path) != _leaf(old, path):
            native = with_leaf(native, twin, _leaf(new, path))
    for path, twin in _RATES.items():
        if (rate := _leaf(new, path)) != _leaf(old, path):
            rate = _DEFAULT_RATE if rate is None else rate
            period = 2 if 2 * rate <= NO_LIMIT else 1
            native = with_leaf(native, twin, {"packets": rate * period, "period": period})
    return native


def export_ietf(settings: Settings, table: BindingTable, as_json: bool) -> Iterator[str]:
    """A whole document, which a validator accepts. What the model cannot hold is refused at once."""
    check_ietf(table)
    tree = to_ietf(file_tree(replace(settings, statements=())), Softwires(IETF, table))
    return chain(render(parse_path(IETF, "/"), tree, "json" if as_json else "yang"), ["\n"] * as_json)
