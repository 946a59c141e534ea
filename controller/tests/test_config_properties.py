"""Round trips and fuzzing. LWAFTR_FUZZ_EXAMPLES asks for a longer, unseeded search."""

import os
from dataclasses import fields, replace

import pytest
from config_samples import CSV, LEGACY, LEGACY_TABLE, SNABB, SOFTWIRES, TOML, loaded
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lwaftr._domain import (
    PRESETS,
    FilterSlot,
    FilterSource,
    InputError,
    Instance,
    Interface,
    Policy,
    Settings,
    Softwire,
    StateLimits,
)
from lwaftr._formats import format_bindings, load, parse_bindings, write_configuration

RFC = PRESETS["rfc"]
EXAMPLES = int(os.environ.get("LWAFTR_FUZZ_EXAMPLES", 0))
search = settings(
    max_examples=EXAMPLES or 100,
    derandomize=not EXAMPLES,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
PIECES = [
    *"{}[]\"';,=#-+.<\\\n\t /0",
    "//",
    "/*",
    '"""',
    "[[",
    "]]",
    "1e99",
    "::",
    "9" * 30,
    "\xa0",
    "\u0663",
]


@st.composite
def mutations(draw, text):
    """A sample with a few spans replaced by punctuation, by text, or by other spans of itself."""
    for _ in range(draw(st.integers(1, 3))):
        at, other = draw(st.integers(0, len(text))), draw(st.integers(0, len(text)))
        new = draw(st.sampled_from([*PIECES, "", text[other : other + 25]]) | st.text(max_size=3))
        text = text[:at] + new + text[at + draw(st.sampled_from([0, 0, 1, 2, 12, 10_000])) :]
    return text


@st.composite
def softwires(draw):
    length = draw(st.integers(0, 16))
    psid, offset = draw(st.integers(0, (1 << length) - 1)), draw(st.integers(0, 16 - length))
    ipv4, b4, br = (int(draw(st.ip_addresses(v=version))) for version in (4, 6, 6))
    return Softwire(ipv4, psid, length, offset, b4, br)


names = st.text(st.characters(exclude_categories=["C", "Z"]), min_size=1, max_size=6)
macs = st.binary(min_size=6, max_size=6)
counts = st.integers(1, (1 << 32) - 1)
filter_texts = st.text(st.sampled_from([*"ab \n\t\"'\\{};#/*é"]), max_size=12).filter(str.strip)


def interfaces(version):
    common = {"ip": st.ip_addresses(v=version), "mac": macs, "vlan": st.none() | st.integers(0, 4095)}
    return st.builds(Interface, **common, device=names, next_hop_mac=macs) | st.builds(
        Interface, **common, device=names, next_hop_ip=st.ip_addresses(v=version)
    )


policies = st.builds(Policy, st.integers(1280, 65535), st.booleans(), st.booleans(), *[counts] * 4)
instances = st.builds(lambda v4, v6: Instance(v6.device, v4, v6), interfaces(4), interfaces(6))
any_settings = st.builds(
    Settings,
    instances=st.lists(instances, min_size=1, max_size=3, unique_by=lambda i: i.name).map(tuple),
    behaviour=st.builds(replace, st.just(RFC), **{f.name: st.booleans() for f in fields(RFC)}),
    ipv4=policies,
    ipv6=policies,
    filters=st.dictionaries(st.sampled_from(FilterSlot), st.builds(FilterSource, filter_texts)),
    hairpinning=st.booleans(),
    flow_label=st.integers(0, (1 << 20) - 1),
    clamp_tcp_mss=st.booleans(),
    proxy_arp=st.booleans(),
    keep_state=st.booleans(),
    state=st.builds(StateLimits, st.none() | st.integers(8, 1 << 24), udp_timeout=st.integers(1, 604_800)),
    name=st.none() | names,
)


@search
@given(st.lists(softwires(), max_size=5, unique_by=lambda s: s.ipv4), st.sampled_from(["csv", "snabb"]))
def test_bindings_round_trip(table, format):
    assert list(parse_bindings("".join(format_bindings(table, format)).encode(), "f")) == table


@search
@given(any_settings)
def test_toml_holds_every_setting(tmp_path, original):
    assert write_configuration(tmp_path / "a.toml", original, SOFTWIRES, "toml") == ()
    configuration = load(tmp_path / "a.toml")
    assert (configuration.settings, list(configuration.bindings)) == (original, SOFTWIRES)


@search
@given(any_settings)
def test_snabb_holds_every_setting_or_names_it(tmp_path, original):
    warnings = " ".join(write_configuration(tmp_path / "a.conf", original, SOFTWIRES, "snabb"))
    configuration = load(tmp_path / "a.conf")
    kept = replace(original, behaviour=PRESETS["snabb"], clamp_tcp_mss=False, proxy_arp=False)
    kept = replace(kept, keep_state=False, state=StateLimits())
    assert (configuration.settings, list(configuration.bindings)) == (kept, SOFTWIRES)
    for before, after in ((original, kept), (original.behaviour, kept.behaviour)):
        for name in {field.name for field in fields(before)} - {"behaviour"}:
            assert (f" {name} = " in warnings or f"[{name}]" in warnings) == (
                getattr(before, name) != getattr(after, name)
            )


@pytest.mark.parametrize("sample", [SNABB, LEGACY, TOML], ids=["snabb", "legacy", "toml"])
@search
@given(data=st.data())
def test_a_damaged_configuration_loads_or_is_refused_with_its_place(tmp_path, sample, data):
    try:
        assert loaded(tmp_path, data.draw(mutations(sample))).settings.instances
    except InputError as error:
        assert error.file and error.line


@pytest.mark.parametrize("sample", [CSV, LEGACY_TABLE], ids=["csv", "legacy"])
@search
@given(data=st.data())
def test_a_damaged_table_loads_or_is_refused_with_its_place(sample, data):
    try:
        parse_bindings(data.draw(mutations(sample)).encode(), "f")
    except InputError as error:
        assert error.file and error.line


@search
@given(st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf", b"a\0b\0"]), st.binary(max_size=40))
def test_arbitrary_bytes_are_refused(tmp_path, start, data):
    for read in (lambda: parse_bindings(start + data, "f"), lambda: loaded(tmp_path, start + data)):
        with pytest.raises(InputError):
            read()


@search
@given(mutations(SNABB[SNABB.index("ipv4 192") : SNABB.index("  }\n  external")]))
def test_the_fast_path_agrees_with_the_general_parser(rest):
    def outcome(text):
        try:
            return list(parse_bindings(text.encode(), "f"))
        except InputError as error:
            return str(error)

    # A comment inside the first block keeps it off the fast path.
    assert outcome("softwire { " + rest) == outcome("softwire {/**/ " + rest)
