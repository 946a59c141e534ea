"""Settings and softwires as files that `load` reads back the same.

What a format cannot hold is named in a warning. Files appear whole or not at all.
"""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from functools import lru_cache
from itertools import chain, tee
from pathlib import Path
from typing import Any, Literal

from lwaftr._domain import (
    PRESETS,
    FilterSlot,
    InputError,
    Instance,
    Interface,
    Settings,
    Softwire,
    StateLimits,
)
from lwaftr._formats import references, snabb, spreadsheet, toml
from lwaftr._formats.read import differences
from lwaftr._formats.values import format_ipv4, format_ipv6, quote

_Block = list[tuple[str, Any]]


def format_bindings(softwires: Iterable[Softwire], format: Literal["csv", "snabb"]) -> Iterator[str]:
    """The lines of a bindings file, each with its line feed."""
    ipv4_text, br_text = lru_cache(256)(format_ipv4), lru_cache(256)(format_ipv6)
    if format == "csv":
        yield ",".join(spreadsheet.COLUMNS) + "\n"
        for ipv4, psid, length, offset, b4, br in softwires:
            yield f"{ipv4_text(ipv4)},{psid},{length},{offset},{format_ipv6(b4)},{br_text(br)}\n"
        return
    yield "binding-table {\n"
    for ipv4, psid, length, offset, b4, br in softwires:
        reserved = f" reserved-ports-bit-count {offset};" if offset else ""
        yield (
            f"  softwire {{ ipv4 {ipv4_text(ipv4)}; psid {psid}; b4-ipv6 {format_ipv6(b4)}; "
            f"br-address {br_text(br)}; port-set {{ psid-length {length};{reserved} }} }}\n"
        )
    yield "}\n"


def format_with_references(
    softwires: Iterable[Softwire], reference_of: Callable[[Softwire], str | None]
) -> Iterator[str]:
    """The lines of a CSV file that has a last column for references."""
    softwires, again = tee(softwires)
    cells = chain([references.COLUMN], (references.to_cell(reference_of(each) or "") for each in again))
    for line, cell in zip(format_bindings(softwires, "csv"), cells, strict=True):
        yield f"{line[:-1]},{cell}\n"


def configuration_files(path: Path, format: Literal["toml", "snabb"]) -> tuple[Path, ...]:
    """The files that `write_configuration` writes."""
    if format == "snabb":
        return (path,)
    if path.suffix.lower() == ".csv" or not path.name:
        raise InputError("the settings need a name of their own, such as lwaftr.toml", path)
    return path, path.with_suffix(".csv")


def write_configuration(
    path: Path, settings: Settings, softwires: Iterable[Softwire], format: Literal["toml", "snabb"]
) -> tuple[str, ...]:
    """Write a configuration, replacing any file there, and return a warning for each thing left out."""
    warnings = [
        f"the next hop {side.next_hop_ip} is left out, because its MAC is given"
        for instance in settings.instances
        for side in (instance.ipv4, instance.ipv6)
        if side.next_hop_ip and side.next_hop_mac
    ]
    if format == "toml":
        bindings = configuration_files(path, format)[1]
        write_files(
            {bindings: format_bindings(softwires, "csv"), path: [format_settings(settings, bindings.name)]}
        )
    else:
        head = list(_statements(_snabb(settings, warnings), "  "))
        table = ("  " + line for line in format_bindings(softwires, "snabb"))
        write_files({path: chain(["softwire-config {\n"], head, table, ["}\n"])})
    return tuple(f"{path}: {warning}" for warning in warnings)


def write_files(files: dict[Path, Iterable[str]]) -> None:
    """Write each file under a temporary name, and rename them only once all are complete."""
    drafts: dict[Path, tuple[Path, Path]] = {}
    try:
        for path, lines in files.items():
            draft = target = path
            # A device or a pipe is written to, never replaced.
            if not path.exists() or path.is_file():
                target = Path(os.path.realpath(path))
                draft = target.with_name(f".{target.name}.{os.getpid()}")
                drafts[path] = draft, target
            with draft.open("w", encoding="utf-8", newline="") as file:
                if path in drafts and target.exists():
                    draft.chmod(target.stat().st_mode)
                file.writelines(lines)
        for path in drafts:
            os.replace(*drafts[path])
    except OSError as error:
        raise InputError(f"cannot write the file: {error.strerror}", path) from None
    finally:
        for draft, _ in drafts.values():
            if os.path.lexists(draft):
                draft.unlink()


def _filter_texts(settings: Settings, version: int) -> Iterator[tuple[str, str]]:
    for way in ("ingress", "egress"):
        if source := settings.filters.get(FilterSlot(f"ipv{version}-{way}")):
            yield way, source.text


def _next_hop(side: Interface) -> tuple[str, str]:
    if side.next_hop_mac:
        return "mac", side.next_hop_mac.hex(":")
    if side.next_hop_ip is None:
        raise InputError(f"the interface {side.ip} has no next hop")
    return "ip", str(side.next_hop_ip)


def format_settings(settings: Settings, bindings: str | None = None) -> str:
    """As TOML, with the name of a bindings file if there is one."""
    import tomli_w

    def table(header: str, keys: dict[str, Any]) -> str:
        present = {key: value for key, value in keys.items() if value is not None}
        multiline = not any("\r" in value for value in present.values() if isinstance(value, str))
        return header + tomli_w.dumps(present, multiline_strings=multiline)

    preset = min(PRESETS, key=lambda name: len(differences(settings.behaviour, PRESETS[name])))
    top = {"format_version": toml.FORMAT_VERSION, "name": settings.name, "bindings": bindings}
    top |= {
        key: getattr(settings, key) for key in ("hairpinning", "flow_label", "clamp_tcp_mss", "proxy_arp")
    }
    top["keep_state"] = settings.keep_state or None
    tables = [
        table("", top),
        table("[behaviour]\n", {"preset": preset, **differences(settings.behaviour, PRESETS[preset])}),
    ]
    if settings.state != StateLimits():
        tables.append(table("[state]\n", asdict(settings.state)))
    for version, policy in ((4, settings.ipv4), (6, settings.ipv6)):
        filters = {f"{way}_filter": text for way, text in _filter_texts(settings, version)}
        tables.append(table(f"[ipv{version}]\n", asdict(policy) | filters))
    for instance in settings.instances:
        tables.append(table("[[instance]]\n", {"name": instance.name}))
        for version, side in ((4, instance.ipv4), (6, instance.ipv6)):
            keys = {"address": str(side.ip), "mac": side.mac.hex(":"), "next_hop": _next_hop(side)[1]}
            tables.append(
                table(f"[instance.ipv{version}]\n", keys | {"vlan": side.vlan, "device": side.device})
            )
    return "\n".join(tables)


def _snabb(settings: Settings, warnings: list[str]) -> _Block:
    lost = differences(settings.behaviour, PRESETS["snabb"])
    lost |= {key: True for key in ("clamp_tcp_mss", "proxy_arp", "keep_state") if getattr(settings, key)}
    if lost:
        listed = ", ".join(f"{key} = {str(value).lower()}" for key, value in lost.items())
        warnings.append(f"Snabb's format cannot hold, and so reverses, {listed}")
    if settings.state != StateLimits():
        warnings.append("Snabb's format cannot hold the limits in [state]")
    block: _Block = [("name", settings.name)]
    for version, policy in ((4, settings.ipv4), (6, settings.ipv6)):
        if policy.error_period != int(policy.error_period):
            raise InputError(f"Snabb's format takes whole seconds, not error_period = {policy.error_period}")
        side: _Block = [
            ("mtu", policy.mtu),
            ("allow-incoming-icmp", policy.allow_incoming_icmp),
            ("generate-icmp-errors", policy.generate_icmp_errors),
            (
                "error-rate-limiting",
                [("packets", policy.error_packets), ("period", int(policy.error_period))],
            ),
            (
                "reassembly",
                [
                    ("max-fragments-per-packet", policy.max_fragments),
                    ("max-packets", policy.max_reassemblies),
                ],
            ),
            *((f"{way}-filter", text) for way, text in _filter_texts(settings, version)),
        ]
        if version == 6:
            side += [("hairpinning", settings.hairpinning), ("flow-label", settings.flow_label)]
        block.append((snabb.SIDES[version], side))
    return block + _snabb_instances(settings.instances, warnings)


def _snabb_instances(instances: tuple[Instance, ...], warnings: list[str]) -> _Block:
    """Snabb keys an instance by its IPv6 device, so instances that share one become its queues."""
    by_device: dict[str, list[Instance]] = {}
    for instance in instances:
        by_device.setdefault(instance.ipv6.device or instance.name, []).append(instance)
    block: _Block = []
    for device, sharers in by_device.items():
        external, *others = {instance.ipv4.device or device for instance in sharers}
        if others:
            raise InputError(
                f"Snabb's format cannot pair the device {quote(device)} with several IPv4 devices"
            )
        body: _Block = [("device", device), ("external-device", None if external == device else external)]
        for queue, instance in enumerate(sharers):
            if not instance.ipv6.device:
                warnings.append(f"the instance {quote(instance.name)} has no device, so its name stands in")
            elif instance.name != (f"{device}-{queue}" if queue else device):
                warnings.append(f"Snabb's format cannot hold the instance name {quote(instance.name)}")
            sides = [
                (
                    key,
                    [
                        ("ip", s.ip),
                        ("mac", s.mac.hex(":")),
                        ("vlan-tag", s.vlan),
                        ("next-hop", [_next_hop(s)]),
                    ],
                )
                for key, s in zip(snabb.SIDES.values(), (instance.ipv4, instance.ipv6), strict=True)
            ]
            body.append(("queue", [("id", queue), *sides]))
        block.append(("instance", body))
    return block


def _statements(block: _Block, indent: str) -> Iterator[str]:
    for key, value in block:
        if isinstance(value, list):
            yield f"{indent}{key} {{\n"
            yield from _statements(value, indent + "  ")
            yield f"{indent}}}\n"
        elif value is not None:
            text = str(value).lower() if isinstance(value, bool) else str(value)
            if not re.fullmatch(r"[\w:.-]+", text, re.A):
                text = '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'
            yield f"{indent}{key} {text};\n"
