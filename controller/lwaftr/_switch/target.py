"""A target: the ports, sizes and compiled pipeline in one folder of target-configs/."""

import json
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar, get_type_hints

from finsy.proto import p4i
from google.protobuf import text_format

from lwaftr._errors import InputError

_T = TypeVar("_T")
_PACKAGE = Path(__file__).resolve().parents[1]
_LAUNCHERS = ("softswitch", "bmv2")


@dataclass(frozen=True, slots=True)
class Ports:
    ipv4: int
    ipv6: int
    cpu: int
    recirculation: int


@dataclass(frozen=True, slots=True)
class Sizes:
    """Table sizes. Half of the BR addresses and filter rows is room for a change to be made in."""

    softwires: int
    addresses: int
    br_addresses: int
    ipv4_filter_rows: int
    ipv6_filter_rows: int


@dataclass(frozen=True, slots=True)
class Limits:
    max_frame: int
    frame_length: bool
    punt_rate: int


@dataclass(frozen=True, slots=True)
class Target:
    name: str
    folder: Path
    architecture: str
    launcher: str | None
    p4info: Path
    device_config: Path
    ports: Ports
    sizes: Sizes
    limits: Limits


@dataclass(frozen=True, slots=True)
class Pipeline:
    p4info: p4i.P4Info
    device_config: bytes


def _folder() -> Path:
    """A wheel carries the folder inside the package. A checkout has it at the top."""
    packaged = _PACKAGE / "target-configs"
    return packaged if packaged.is_dir() else _PACKAGE.parents[1] / "target-configs"


def load_target(name: str) -> Target:
    """Load a target by its folder name under target-configs/, or by the path of its folder or file."""
    places = (_folder() / name / "target.toml", _folder() / name, Path(name) / "target.toml", Path(name))
    path = next((place for place in places if place.is_file()), None)
    if path is None:
        known = ", ".join(sorted(found.parent.name for found in _folder().glob("*/target.toml")))
        raise InputError(f"there is no target {name!r}: give one of {known}, or a target file")
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        target = Target(
            name=path.parent.name if path.name == "target.toml" else path.stem,
            folder=path.parent,
            architecture=table.pop("architecture"),
            launcher=table.pop("launcher", None),
            p4info=path.parent / table.pop("p4info"),
            device_config=path.parent / table.pop("device_config"),
            ports=_section(Ports, table, "ports"),
            sizes=_section(Sizes, table, "sizes"),
            limits=_section(Limits, table, "limits"),
        )
        if table:
            raise ValueError(f"unknown key {next(iter(table))!r}")
        if target.launcher not in (None, *_LAUNCHERS):
            raise ValueError(f"the launcher must be {' or '.join(_LAUNCHERS)}, or left out")
    except KeyError as error:
        raise InputError(f"the key {error} is missing", path) from None
    except (OSError, ValueError, TypeError) as error:
        raise InputError(str(error), path) from None
    return target


def _section(kind: type[_T], table: dict[str, Any], name: str) -> _T:
    values, types = dict(table.pop(name)), get_type_hints(kind)
    for key in values.keys() - types.keys():
        raise ValueError(f"unknown key {key!r} in [{name}]")
    for key, expected in types.items():
        if type(values[key]) is not expected or values[key] < 0:
            wanted = "true or false" if expected is bool else "a whole number"
            raise ValueError(f"{key} in [{name}] must be {wanted}")
    return kind(**values)


def load_pipeline(target: Target) -> Pipeline:
    try:
        p4info = text_format.Parse(target.p4info.read_text(), p4i.P4Info(), allow_unknown_field=True)
        device_config = target.device_config.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read the compiled pipeline: {error.strerror}", error.filename) from None
    except (text_format.ParseError, UnicodeDecodeError) as error:
        raise InputError(f"not a P4Info in text format: {error}", target.p4info) from None
    if target.architecture == "v1model":
        return _resized(p4info, device_config, target)
    return Pipeline(p4info, device_config)


def _resized(p4info: p4i.P4Info, device_config: bytes, target: Target) -> Pipeline:
    """In a v1model pipeline the size of an exact table is only a number, so it needs no compiler."""
    sizes = {
        "softwires": target.sizes.softwires,
        "sources": target.sizes.addresses,
        "destinations": target.sizes.addresses,
    }
    stale = [t for t in p4info.tables if sizes.get(t.preamble.name, t.size) != t.size]
    if not stale:
        return Pipeline(p4info, device_config)
    for table in stale:
        table.size = sizes[table.preamble.name]
    try:
        program = json.loads(device_config)
        for control in program["pipelines"]:
            for entry in control["tables"]:
                entry["max_size"] = sizes.get(entry["name"], entry["max_size"])
    except (ValueError, KeyError, TypeError):
        raise InputError("not a pipeline that p4c-bm2-ss wrote", target.device_config) from None
    return Pipeline(p4info, json.dumps(program).encode())
