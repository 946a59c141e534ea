"""Recognising a file's format from its content, and handing it to that format's reader."""

import gc
import hashlib
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from enum import Enum, auto
from pathlib import Path

from lwaftr._domain import PRESETS, Behaviour, BindingTable, InputError
from lwaftr._formats import (
    json_table,
    legacy,
    legacy_table,
    limits,
    snabb,
    spreadsheet,
    text,
    toml,
    yang_json,
)
from lwaftr._formats.doubts import doubts
from lwaftr._formats.references import Collector
from lwaftr._formats.text import Source
from lwaftr._formats.tree import Configuration

_COMMENTS = re.compile(r"(?:\s++|(?:#|//)[^\n]*+|/\*.*?\*/)*+", re.S)
_BLOCK = re.compile(rf"""([\w:-]++)(?:(?<=binding-entry)\s++[\w:./"']++)?{_COMMENTS.pattern}\{{|/\*""", re.S)
_V1_BR_ADDRESS = re.compile(r"br-address\s++[\w:.]++\s*+;\s*+(?:br-address|psid-map|softwire)\b")
_JSON_TABLE = re.compile(r'\[\s*+[{\]]|\{[^{\[]{0,1000}?"bindings"\s*+:')
_FOREIGN = re.compile(r"""(?P<XML><\?xml|<[\w:-]++\s*+(?:xmlns|>\s*+<))|(?P<JSON>[\[\s]*+\{\s*+["}])""")
_ASSIGNMENT = re.compile(r"""\[|(?!"?sep=)[\w."'-]++\s*+=""")
_OWN_KEY = re.compile(r"^[ \t]*+(?:format_version[ \t]*+=|\[\[?instance\b)", re.M)
_LEGACY_KEY = re.compile(r"\b(?:aftr_(?:ipv[46]|mac)_\w{1,20}|binding_table)[ \t]*+=")
_HASHED_AT_ONCE = 1 << 22
_NO_INSTANCE = "there is no instance, so the lwAFTR has no addresses and cannot run"


class _Format(Enum):
    SNABB = auto()
    SNABB_TABLE = auto()
    IETF = auto()
    YANG_JSON = auto()
    LEGACY = auto()
    LEGACY_TABLE = auto()
    JSON_TABLE = auto()
    TOML = auto()
    OTHER = auto()


_TABLES = (_Format.SNABB_TABLE, _Format.IETF, _Format.YANG_JSON, _Format.LEGACY_TABLE, _Format.JSON_TABLE)
_FORMAT_OF_FIRST_BLOCK = {
    "binding-table": _Format.SNABB_TABLE,
    "softwire": _Format.SNABB_TABLE,
    "psid-map": _Format.SNABB_TABLE,
    **dict.fromkeys(("br-instances", "binding", "bind-instance", "binding-entry"), _Format.IETF),
    "psid_map": _Format.LEGACY_TABLE,
    "br_addresses": _Format.LEGACY_TABLE,
    "softwires": _Format.LEGACY_TABLE,
}


def load(path: Path, behaviour: str | None = None, known: str | None = None) -> Configuration:
    """A configuration with an instance to run. `behaviour` names a preset that replaces the file's.

    With `known` it has a `digest`. If the two are equal, the caller has the bindings, and they are not read.
    """
    digest = ""

    def is_known(holder: Source) -> bool:
        nonlocal digest
        if known is not None:
            digest = _digest(holder.text)
        return digest == known

    with _collector_paused():
        configuration = _configuration(text.read(path, limits.MAX_FILE_BYTES), is_known)
    configuration = _finished(replace(configuration, digest=digest), path, behaviour)
    if not configuration.settings.instances:
        raise InputError(f"{_NO_INSTANCE}: add one", path, 1)
    return configuration


def _digest(whole: str) -> str:
    digest = hashlib.sha256()
    for start in range(0, len(whole), _HASHED_AT_ONCE):
        digest.update(whole[start : start + _HASHED_AT_ONCE].encode(errors="surrogatepass"))
    return digest.hexdigest()


def read_configuration(path: Path, behaviour: str | None = None) -> Configuration:
    with _collector_paused():
        return _finished(_configuration(text.read(path, limits.MAX_FILE_BYTES)), path, behaviour)


def read_either(path: Path, behaviour: str | None = None) -> Configuration | BindingTable:
    """Read a file that may be a configuration or bindings. Its name decides only where its content cannot."""
    source = text.read(path, limits.MAX_FILE_BYTES)
    found = _detect(source)
    if found in _TABLES or (found is _Format.OTHER and path.suffix.lower() not in (".toml", ".conf")):
        return _bindings(source)
    with _collector_paused():
        return _finished(_configuration(source), path, behaviour)


def _finished(configuration: Configuration, path: Path, behaviour: str | None) -> Configuration:
    settings, warnings = configuration.settings, list(configuration.warnings)
    if behaviour is not None:
        preset = toml.parse_preset(behaviour)
        if settings.behaviour not in PRESETS.values():
            changed = ", ".join(differences(settings.behaviour, preset))
            warnings.append(f"{path}: the preset '{behaviour}' overrides the file's {changed}")
        settings = replace(settings, behaviour=preset)
    if not settings.instances:
        warnings.append(f"{path}: {_NO_INSTANCE}")
    if settings.flow_label and settings.behaviour.hash_flow_label:
        warnings.append(f"{path}: the flow label has no effect while hash_flow_label is on")
    configuration.bindings.compact()
    warnings += (f"{path}: {doubt}" for doubt in doubts(configuration.bindings))
    return replace(configuration, settings=settings, warnings=tuple(warnings))


def read_bindings(path: Path) -> BindingTable:
    return _bindings(text.read(path, limits.MAX_FILE_BYTES))


def parse_bindings(data: bytes, name: str, references: Collector | None = None) -> BindingTable:
    """Read bindings from memory. No file is opened, whatever the data names."""
    return _bindings(text.decode(data, name, limits.MAX_FILE_BYTES), references)


def differences(behaviour: Behaviour, base: Behaviour) -> dict[str, bool]:
    """The switches of `behaviour` that are not as in `base`."""
    return {name: value for name, value in asdict(behaviour).items() if value != getattr(base, name)}


def _first_statement(source: Source) -> int:
    comments = _COMMENTS.match(source.text)
    return comments.end() if comments else 0


def _detect(source: Source) -> _Format:
    start = _first_statement(source)
    if block := _BLOCK.match(source.text, start):
        return _FORMAT_OF_FIRST_BLOCK.get((block[1] or "").rpartition(":")[2].lower(), _Format.SNABB)
    if _V1_BR_ADDRESS.match(source.text, start):
        return _Format.SNABB_TABLE
    if yang_json.BEGINNING.match(source.text, start):
        return _Format.YANG_JSON
    if _JSON_TABLE.match(source.text, start):
        return _Format.JSON_TABLE
    if foreign := _FOREIGN.match(source.text, start):
        known = "TOML, CSV, an export in JSON, Snabb's text, or the IETF's text or JSON"
        cause = f"this is {foreign.lastgroup} of a kind that is not read: give {known}"
        raise source.error(cause, start)
    head = source.text[start : start + (1 << 20)]
    if _OWN_KEY.search(head):
        return _Format.TOML
    return _Format.LEGACY if _LEGACY_KEY.search(head) else _Format.OTHER


def _configuration(source: Source, is_known: Callable[[Source], bool] = lambda _: False) -> Configuration:
    def unless_known(read: Callable[[Source], BindingTable]) -> Callable[[Source], BindingTable]:
        return lambda holder: BindingTable() if is_known(holder) else read(holder)

    match _detect(source):
        case _Format.SNABB:
            return snabb.read_configuration(source, is_known(source))
        case _Format.SNABB_TABLE if "\nexternal-interface" in source.text:
            return snabb.read_configuration(source, is_known(source))
        case _Format.IETF:
            cause = (
                "this is ietf-softwire-br, which lacks the lwAFTR's addresses: name it as 'bindings' in TOML"
            )
            raise InputError(cause, source.name, 1)
        case _Format.LEGACY:
            return legacy.read_configuration(source, unless_known(legacy_table.read_bindings))
        case _Format.SNABB_TABLE | _Format.LEGACY_TABLE | _Format.JSON_TABLE | _Format.YANG_JSON:
            raise InputError("this is only a binding table: give a whole configuration", source.name, 1)
        case _Format.TOML:
            return toml.read_configuration(source, _bindings, is_known)
    start = _first_statement(source)
    if _ASSIGNMENT.match(source.text, start):
        return toml.read_configuration(source, _bindings, is_known)
    what = "the file is empty" if start == len(source.text) else "this is not a configuration"
    cause = (
        f"{what}: expected TOML with 'format_version', 'softwire-config {{' or Snabb's older 'key = value'"
    )
    raise source.error(cause, start)


def _bindings(source: Source, references: Collector | None = None) -> BindingTable:
    with _collector_paused():
        match _detect(source):
            case _Format.SNABB | _Format.SNABB_TABLE | _Format.IETF:
                return snabb.read_bindings(source)
            case _Format.LEGACY_TABLE:
                return legacy_table.read_bindings(source)
            case _Format.YANG_JSON:
                return yang_json.read_bindings(source)
            case _Format.JSON_TABLE:
                return json_table.read_bindings(source, references)
            case _Format.OTHER:
                return spreadsheet.read_bindings(source, references)
    raise InputError("this file holds settings: give the bindings file that it names", source.name, 1)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Softwires form no cycles, and the collector would walk a growing table again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
