"""Reads the target.toml of a folder of target-configs/."""

import os
import tomllib
from collections.abc import Collection
from dataclasses import MISSING, astuple, fields, replace
from pathlib import Path
from typing import Any, TypeVar, get_type_hints

from lwaftr._domain import Extra, InputError, Limits, Ports, Sizes, Target, Tofino
from lwaftr._formats import limits, text
from lwaftr._formats.device_config import PACKERS

DIGEST = "lwaftr.digest"
SLOW_PATH_PORT = 254
HOST_PORTS = 252, 253

_T = TypeVar("_T", Ports, Sizes, Limits)
_PACKAGE = Path(__file__).resolve().parents[1]
_ARCHITECTURES = ("v1model", "tna", "pna")
_LAUNCHERS = ("softswitch", "bmv2")
_CHIPS = ("tofino", "tofino2")
# The pipeline carries ports, BR indices and filter rows in 16 bits. Two architectures have 9-bit ports.
_PORTS = {"v1model": 1 << 9, "tna": 1 << 9, "pna": 1 << 16}
_INDICES = 1 << 16
# The device id and the limits of each Tofino server, where the file does not give them.
_SERVERS: dict[str, tuple[int, dict[str, int]]] = {
    "stratum": (1, {"cpu_frame": 2048}),
    "open-p4studio": (0, {"cpu_frame": 2048, "readable_meters": False}),
}
# The slow path's messages must fit, and so must IPv6's least MTU.
_LEAST_CPU_FRAME = 1536


def _folder() -> Path:
    """A wheel carries the folder inside the package. A checkout has it at the top."""
    packaged = _PACKAGE / "target-configs"
    return packaged if packaged.is_dir() else _PACKAGE.parents[1] / "target-configs"


def load_target(name: str, slow_path_port: int | None = None, host: bool = False) -> Target:
    """Load a target by its folder name under target-configs/, or by the path of its folder or file."""
    places = (_folder() / name / "target.toml", _folder() / name, Path(name) / "target.toml", Path(name))
    path = next((place for place in places if place.is_file()), None)
    if path is None:
        known = ", ".join(sorted(found.parent.name for found in _folder().glob("*/target.toml")))
        raise InputError(f"there is no target {name!r}: give one of {known}, or a target file")
    try:
        table = tomllib.loads(text.read(path, limits.MAX_SETTINGS_BYTES).text)
        architecture = _choice(table, "architecture", _ARCHITECTURES)
        tofino = _tofino(table) if architecture == "tna" else None
        device_id, server_limits = _SERVERS[tofino.server] if tofino else (1, {})
        target = Target(
            name=path.parent.name if path.name == "target.toml" else path.stem,
            folder=path.parent,
            architecture=architecture,
            launcher=_choice(table, "launcher", _LAUNCHERS) if "launcher" in table else None,
            p4info=_path(table, "p4info", path.parent),
            device_config=_path(table, "device_config", path.parent),
            ports=_section(Ports, table, "ports"),
            sizes=_section(Sizes, table, "sizes"),
            limits=_section(Limits, table, "limits", **server_limits),
            tofino=tofino,
            device_id=table.pop("device_id", device_id),
            extras=_extras(table),
        )
        if table:
            raise ValueError(f"unknown key {next(iter(table))!r}")
        if slow_path_port is None and target.ports.slow_path is None and target.launcher == "softswitch":
            slow_path_port = None if SLOW_PATH_PORT in astuple(target.ports) else SLOW_PATH_PORT
        if slow_path_port is not None:
            target = replace(target, ports=replace(target.ports, slow_path=slow_path_port))
        if host and not target.ports.host:
            ports = replace(target.ports, host_ipv4=HOST_PORTS[0], host_ipv6=HOST_PORTS[1])
            target = replace(target, ports=ports)
        _check(target)
    except KeyError as error:
        raise InputError(f"the key {error} is missing", path) from None
    except (OSError, ValueError) as error:
        raise InputError(str(error), path) from None
    except RecursionError:
        raise InputError("values are nested too deeply", path) from None
    return target


def _choice(table: dict[str, Any], key: str, choices: Collection[str]) -> str:
    value = table.pop(key)
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{key} must be {' or '.join(choices)}, not {value!r}")
    return value


def _path(table: dict[str, Any], key: str, folder: Path) -> Path:
    value = table.pop(key)
    if not isinstance(value, str) or "\0" in value:
        raise ValueError(f"{key} must be a path in quotes")
    return Path(os.path.realpath(folder / value))


def _extras(table: dict[str, Any]) -> frozenset[Extra]:
    names = table.pop("extras", [])
    if not isinstance(names, list):
        raise ValueError("extras must be a list of names in quotes")
    for name in names:
        if name not in list(Extra):
            raise ValueError(f"there is no stage {name!r}: extras may name {', '.join(Extra)}")
    return frozenset(map(Extra, names))


def _tofino(table: dict[str, Any]) -> Tofino:
    return Tofino(_choice(table, "chip", _CHIPS), _choice(table, "server", PACKERS))


def _section(kind: type[_T], table: dict[str, Any], name: str, **defaults: Any) -> _T:
    values, types = table.pop(name, None), get_type_hints(kind)
    if not isinstance(values, dict):
        raise ValueError(f"the section [{name}] is missing")
    for key in values.keys() - types.keys():
        raise ValueError(f"unknown key {key!r} in [{name}]")
    for field in fields(kind):
        key, expected = field.name, bool if types[field.name] is bool else int
        if key not in values:
            if field.default is MISSING:
                raise ValueError(f"the key {key!r} is missing from [{name}]")
            continue
        if type(values[key]) is not expected or not 0 <= values[key] < 1 << 31:
            wanted = "true or false" if expected is bool else "a whole number below 2^31"
            raise ValueError(f"{key} in [{name}] must be {wanted}")
    return kind(**defaults | values)


def _check(target: Target) -> None:
    ports, sizes, architecture = target.ports, target.sizes, target.architecture
    if target.launcher and architecture != "v1model":
        raise ValueError(f"the {target.launcher} launcher runs v1model, not {architecture}")
    if target.limits.frame_length and architecture != "v1model":
        raise ValueError(f"frame_length must be false: {architecture} does not know a frame's length")
    if type(target.device_id) is not int or not 0 <= target.device_id < 1 << 64:
        raise ValueError("device_id must be a whole number below 2^64")
    if target.limits.cpu_frame is not None and target.limits.cpu_frame < _LEAST_CPU_FRAME:
        raise ValueError(f"cpu_frame in [limits] must be at least {_LEAST_CPU_FRAME}")
    numbers = [number for number in astuple(ports) if number is not None]
    if max(numbers) >= _PORTS[architecture]:
        raise ValueError(f"[ports] takes the device's own port numbers, below {_PORTS[architecture]}")
    hosts = f", as must the host's {ports.host_ipv4} and {ports.host_ipv6}" if ports.host else ""
    if len(set(numbers)) != len(numbers) - (ports.ipv4 == ports.ipv6):
        raise ValueError("slow_path, cpu and recirculation in [ports] must each be a port of its own" + hosts)
    if (ports.host_ipv4 is None) != (ports.host_ipv6 is None):
        raise ValueError("host_ipv4 and host_ipv6 in [ports] go together")
    if ports.host:
        target.require(Extra.HOST, "a host interface")
    if min(astuple(sizes)) < 2:
        raise ValueError("every size in [sizes] must be at least 2")
    if max(sizes.br_addresses, sizes.ipv4_filter_rows, sizes.ipv6_filter_rows) > _INDICES:
        raise ValueError(f"br_addresses and the filter rows in [sizes] must be at most {_INDICES}")
