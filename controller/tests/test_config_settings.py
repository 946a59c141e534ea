from dataclasses import fields, replace
from ipaddress import ip_address
from pathlib import Path

import pytest
from config_samples import CSV, LEGACY, SNABB, SOFTWIRES, TOML, assert_refused, edit, loaded, save

from lwaftr._domain import PRESETS, Behaviour, FilterSlot, InputError, Interface, Policy
from lwaftr._formats import limits, load

FORMATS = {"snabb": SNABB, "legacy": LEGACY, "toml": TOML}
QUEUE = SNABB[SNABB.index("    queue {") : SNABB.rindex("  }\n}")]
INSTANCE = TOML[TOML.index("[[instance]]") :]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("name", FORMATS)
def test_every_format_describes_the_same_lwaftr(tmp_path, name, newline, encoding):
    configuration = loaded(tmp_path, FORMATS[name].replace("\n", newline).encode(encoding))
    settings = configuration.settings
    (instance,) = settings.instances
    assert replace(instance.ipv4, device=None) == Interface(
        ip_address("203.0.113.1"), bytes.fromhex("020000000401"), next_hop_ip=ip_address("203.0.113.2")
    )
    assert replace(instance.ipv6, device=None) == Interface(
        ip_address("2001:db8:e::1"), bytes.fromhex("020000000601"), next_hop_mac=bytes.fromhex("020000000602")
    )
    defaults = {"error_packets": 600_000, "max_fragments": 40} if name == "legacy" else {}
    assert (settings.ipv4, settings.ipv6) == (Policy(1400, **defaults), Policy(1600, **defaults))
    assert settings.behaviour == PRESETS["rfc" if name == "toml" else "snabb"]
    assert (settings.hairpinning, settings.filters, configuration.warnings) == (True, {}, ())
    assert list(configuration.bindings) == SOFTWIRES


def test_every_snabb_leaf(tmp_path):
    text = edit(SNABB, "softwire-config {", 'snabb-softwire-v3:softwire-config { name "a \\"b\\""; // note')
    text = edit(text, "binding-table {", "binding-table { version { number 7; date 2024-01-01T00:00:00Z; }")
    text = edit(
        text,
        "mtu 1400;",
        """mtu 0x578; mru 1500; allow-incoming-icmp false; generate-icmp-errors false; /* a
        comment */ ingress-filter "net 10.0.0.0/8" + ' or arp'; egress-filter "";
        error-rate-limiting { packets 5; period 010; }
        reassembly { max-fragments-per-packet 3; max-packets 9; }""",
    )
    text = edit(text, "mtu 1600;", "flow-label 77; hairpinning false; vlan-tag 6; egress-filter ip6;")
    text = edit(text, "device eth6;", "device eth6; external-device eth4;")
    text = edit(text, "ip 203.0.113.2;", "ip 203.0.113.2; resolved-mac 02:00:00:00:00:09;")
    text = edit(text, "ip 203.0.113.1;", "ip 203.0.113.1; vlan-tag 0;")
    configuration = loaded(tmp_path, text)
    settings, instance = configuration.settings, configuration.settings.instances[0]
    assert (settings.ipv4, settings.ipv6) == (Policy(1400, False, False, 5, 8, 3, 9), Policy(1500))
    assert (settings.name, settings.flow_label, settings.hairpinning) == ('a "b"', 77, False)
    assert {slot: (source.text, source.line) for slot, source in settings.filters.items()} == {
        FilterSlot.IPV4_INGRESS: ("net 10.0.0.0/8 or arp", 9),
        FilterSlot.IPV6_EGRESS: ("ip6", 12),
    }
    assert [(side.device, side.vlan) for side in (instance.ipv4, instance.ipv6)] == [("eth4", 0), ("eth6", 6)]
    assert instance.ipv4.next_hop_mac is None
    assert configuration.ignored == ("external-interface/mru", "binding-table/version")


def test_snabb_v2_names_the_external_device_in_the_queue(tmp_path):
    text = edit(SNABB, "ip 203.0.113.1;", "ip 203.0.113.1; device eth4;")
    assert loaded(tmp_path, text).settings.instances[0].ipv4.device == "eth4"


def test_queues_with_their_own_addresses_become_instances_in_file_order(tmp_path):
    same, other = edit(QUEUE, "id 0", "id 9"), edit(edit(QUEUE, "id 0", "id 3"), "113.1", "113.7")
    text = edit(SNABB, QUEUE, f"{QUEUE}{same}{other} }} instance {{ device a; {QUEUE}")
    instances = loaded(tmp_path, text).settings.instances
    assert [(i.name, str(i.ipv4.ip), i.ipv4.device) for i in instances] == [
        ("eth6", "203.0.113.1", "eth6"),
        ("eth6-3", "203.0.113.7", "eth6"),
        ("a", "203.0.113.1", "a"),
    ]


def test_every_older_key(tmp_path):
    (tmp_path / "six.pf").write_text("not udp\nnot tcp\n")
    text = LEGACY + (
        "policy_icmpv4_incoming = drop, policy_icmpv4_outgoing = Allow, policy_icmpv6_outgoing = DROP\n"
        "icmpv4_rate_limiter_n_packets = 6e2, icmpv4_rate_limiter_n_seconds = 0.5, hairpinning = FALSE\n"
        "max_fragments_per_reassembly_packet = 7, max_ipv6_reassembly_packets = 11\n"
        "vlan_tagging = true, v4_vlan_tag = 0x10, v6_vlan_tag = 6\n"
        'ipv4_egress_filter = "ip, # kept"\nipv6_ingress_filter = <six.pf,'
    )
    settings = loaded(tmp_path, text).settings
    assert settings.ipv4 == Policy(1400, False, True, 600, 0.5, 7, 20_000)
    assert settings.ipv6 == Policy(1600, True, False, 600_000, 2, 7, 11)
    assert (settings.instances[0].ipv4.vlan, settings.instances[0].ipv6.vlan) == (16, 6)
    assert not settings.hairpinning
    assert [(f.text, Path(f.file).name, f.line) for f in settings.filters.values()] == [
        ("ip, # kept", "main", 12),
        ("not udp\nnot tcp\n", "six.pf", 1),
    ]


def test_an_older_key_may_come_again_after_false_or_unchanged(tmp_path):
    text = f"vlan_tagging = FALSE\n{LEGACY}v4_vlan_tag = 10, v6_vlan_tag = 20\n"
    configuration = loaded(tmp_path, text + "vlan_tagging = true, ipv4_mtu = 1400")
    (instance,) = configuration.settings.instances
    assert (instance.ipv4.vlan, instance.ipv6.vlan) == (10, 20)
    assert configuration.warnings == (
        f"{tmp_path}/main:10: 'vlan_tagging' is repeated: it is also on line 1, and the later value counts",
    )


@pytest.mark.parametrize(
    "text",
    [
        r"hairpinning = false; ipv4_egress_filter = 'ip proto \tcp';",
        r'hairpinning=false;ipv4_egress_filter="ip proto \\tcp"',
        'hairpinning\n= false, ipv4_egress_filter = # why\n  "ip proto \\tcp"',
        "ipv6_egress_filter =\nhairpinning = false\nipv4_egress_filter = ip proto \\tcp",
    ],
)
def test_older_punctuation(tmp_path, text):
    settings = loaded(tmp_path, LEGACY + text).settings
    assert not settings.hairpinning
    assert [source.text for source in settings.filters.values()] == ["ip proto \\tcp"]


def test_snabb_v1_has_one_instance_in_its_interface_blocks(tmp_path):
    text = """softwire-config {
      binding-table {
        br-address 2001:db8:f::1;
        psid-map { addr 192.0.2.1; psid-length 0; }
        softwire { ipv4 192.0.2.1; psid 0; b4-ipv6 2001:db8::1; }
      }
      external-interface { ip 203.0.113.1; mac 02:00:00:00:04:01; next-hop { ip 203.0.113.2; } mtu 1400; }
      internal-interface { ip 2001:db8:e::1; mac 02:00:00:00:06:01; next-hop { mac 02:00:00:00:06:02; }
                           mtu 1600; }
    }"""
    configuration, same = loaded(tmp_path, text), loaded(tmp_path, edit(TOML, "one", "default"), "snabb")
    assert (configuration.settings, list(configuration.bindings)) == (same.settings, SOFTWIRES[:1])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-be"])
@pytest.mark.parametrize("name", ["Zürich", "Ēⵑ", "㐲𢽠", "──→"])
def test_a_name_is_never_taken_for_another_encoding(tmp_path, name, encoding):
    text = "\ufeff" * (encoding == "utf-32-be") + f"{'#' * 70}\nname = '{name}'\n{TOML}"
    assert loaded(tmp_path, text.encode(encoding)).settings.name == name


def test_older_keys_without_effect_are_warned_of(tmp_path):
    configuration = loaded(tmp_path, LEGACY + "v4_vlan_tag = 4\ninet_mac = 02:00:00:00:04:02")
    side = configuration.settings.instances[0].ipv4
    assert (side.vlan, side.next_hop_ip, side.next_hop_mac) == (None, None, bytes.fromhex("020000000402"))
    assert [warning.split(" has no effect")[0] for warning in configuration.warnings] == [
        f"{tmp_path}/main:8: v4_vlan_tag",
        f"{tmp_path}/main:2: next_hop_ipv4_addr",
    ]


@pytest.mark.parametrize("switch", [field.name for field in fields(Behaviour)])
def test_a_switch_goes_over_its_preset_and_the_argument_over_both(tmp_path, switch):
    value = getattr(PRESETS["rfc"], switch)
    text = f'{TOML}[behaviour]\npreset = "Snabb"\n{switch} = {str(value).lower()}\n'
    assert loaded(tmp_path, text).settings.behaviour == replace(PRESETS["snabb"], **{switch: value})
    overridden = loaded(tmp_path, text, "snabb")
    assert overridden.settings.behaviour == PRESETS["snabb"]
    assert overridden.warnings[0].endswith(f"overrides the file's {switch}")


def test_a_flow_label_that_is_hashed_over_is_warned_of(tmp_path):
    assert "flow label has no effect" in loaded(tmp_path, "flow_label = 5\n" + TOML).warnings[0]


def test_toml_filters_know_where_they_start(tmp_path):
    (tmp_path / "out.pf").write_text("ip")
    text = edit(TOML, "mtu = 1400", 'ingress_filter = """\nnot udp\n[x]\n"""\negress_filter_file = "out.pf"')
    filters = loaded(tmp_path, text).settings.filters
    assert [(f.text, Path(f.file).name, f.line) for f in filters.values()] == [
        ("not udp\n[x]\n", "main", 6),
        ("ip", "out.pf", 1),
    ]


FAULTS = [
    ("snabb", "mtu 1400", "mtu 67", 8, "mtu: 67 is outside the range 68 to 65535"),
    ("snabb", "mtu 1600", "mtu 1279", 9, "1280 to 65535"),
    ("snabb", "mtu 1600", "mtu 01900", 9, "not an octal number"),
    ("snabb", "mtu 1600", "flow-label 1048576", 9, "0 to 1048575"),
    ("snabb", "mtu 1600", "vlan-tag 4096", 9, "0 to 4095"),
    ("snabb", "mtu 1600", "hairpining true", 9, "did you mean 'hairpinning'?"),
    ("snabb", "mtu 1600", "hairpinning yes", 9, "neither true nor false"),
    ("snabb", "mtu 1600", "mtu 1600;\nmtu 1600", 10, "repeated: it is also on line 9"),
    ("snabb", "mtu 1600;", "mtu { }", 9, "takes a value"),
    ("snabb", "mtu 1600", "reassembly 3", 9, "takes a block"),
    ("snabb", "device eth6;", "device eth6", 11, "expected ';' after 'device eth6'"),
    ("snabb", "device eth6;", 'device "eth6"', 11, "expected ';'"),
    ("snabb", "device eth6;", 'device "eth6;', 11, "string is never closed"),
    ("snabb", "device eth6;", 'device "eth" + 6;', 11, "after '+'"),
    ("snabb", "device eth6;", "/* device", 11, "comment is never closed"),
    ("snabb", "device eth6;", "# device", 11, "comments start with //"),
    ("snabb", "device eth6;", "", 10, "'device' is missing from 'instance'"),
    ("snabb", "ip 203.0.113.1", "ip 2001:db8::1", 14, "not an IPv4 address"),
    ("snabb", "ip 203.0.113.2;", "", 14, "exactly one of"),
    ("snabb", "06:01", "06", 15, "not a MAC address"),
    ("snabb", QUEUE, QUEUE + QUEUE, 18, "two queues"),
    ("snabb", QUEUE, "", 1, "no instance"),
    ("snabb", QUEUE, f"{QUEUE}}} instance {{ device eth6; {QUEUE}", 17, "two instances"),
    ("snabb", SNABB, "softwire-config { }", 1, "no instance"),
    ("snabb", "  }\n}\n", "", 10, "ends before the '}' that closes 'instance'"),
    ("snabb", "  }\n}\n", "}}}", 17, "expected a key, found '}'"),
    ("snabb", "binding-table", "binding-tabel", 3, "not in 'softwire-config/binding-tabel'"),
    ("snabb", "mtu 1600;", "a {" * 5000, 9, "nesting is over the limit"),
    ("snabb", SNABB, "binding-table { }", 1, "only a binding table"),
    ("snabb", SNABB, "br-instances { }", 1, "this is ietf-softwire-br"),
    ("snabb", SNABB, "binding-table { }\nexternal-interface { }", 2, "first snabb-softwire-v1 files"),
    ("legacy", "ipv4_mtu = 1400", "ipv4_mtu = 1400\nipv4_mtu = 1", 7, "also on line 6, with another value"),
    ("legacy", "ipv4_mtu", "ipv4mtu", 6, "did you mean 'ipv4_mtu'?"),
    ("legacy", "ipv4_mtu =", "ipv4_mtu", 6, "expected 'key = value'"),
    ("legacy", "ipv4_mtu = 1400", "policy_icmpv4_incoming = maybe", 6, "neither ALLOW nor DROP"),
    ("legacy", "ipv4_mtu = 1400", "vlan_tagging = true", 1, "'v4_vlan_tag' is missing"),
    ("legacy", "ipv4_mtu = 1400", "ipv4_egress_filter = <gone.pf", 6, "gone.pf: cannot read"),
    ("legacy", "ipv4_mtu = 1400", 'ipv4_egress_filter = "ip', 6, "quote is not closed"),
    ("legacy", "next_hop6_mac", "#", 1, "IPv6 side has no next hop"),
    ("legacy", "table.txt", "gone.txt", 7, "No such file"),
    ("toml", "format_version = 1", "", 1, "'format_version = 1' is missing"),
    ("toml", "format_version = 1", "new = 1\nformat_version = 2", 2, "reads format version 1, not 2"),
    ("toml", "mtu = 1600", "mtu = 1000", 8, "1280 to 65535"),
    ("toml", "mtu = 1600", "mut = 1600", 8, "did you mean 'mtu'?"),
    ("toml", "mtu = 1600", "mtu = 1600\nmtu = 1500", 9, "repeated"),
    ("toml", "[ipv6]\nmtu = 1600", "[ipv6] # a\nreassembly.a = 1", 8, "unknown key 'reassembly'"),
    ("toml", "mtu = 1600", "egress_filter = '''\nmtu = 1\n[a]\n'''\nmtu = 1", 12, "1280 to 65535"),
    ("toml", "[ipv4]\nmtu = 1400", "ipv4.max_fragments = 1\nipv4 . 'mtu' = 1", 5, "68 to 65535"),
    ("toml", "mtu = 1600", "mtu = ", 8, "not valid TOML"),
    ("toml", "mtu = 1600", "mtu = [1600]", 8, "cannot be a list"),
    ("toml", "mtu = 1600", "mtu = " + "9" * 5000, None, "too long"),
    ("toml", "mtu = 1600", "mtu = " + "[" * 5000, None, "nesting is over the limit"),
    ("toml", "mtu = 1600", "a." * 5000 + "a = 1", 8, "nesting is over the limit"),
    ("toml", "mtu = 1600", "error_period = nan", 8, "not a number of seconds"),
    ("toml", "mtu = 1600", 'egress_filter = ""\negress_filter_file = "f"', 9, "not both"),
    ("toml", "[ipv6]\nmtu = 1600", '[behaviour]\n"preset" = "rcf"', 8, "did you mean 'rfc'?"),
    ("toml", "[ipv6]", "[ip6]", 7, "did you mean 'ipv6'?"),
    ("toml", '"203.0.113.2"', '"::1"', 12, "not an IPv4 address or a MAC address"),
    ("toml", '"one"', '""', 11, "empty"),
    ("toml", "table.csv", "\\u0000", 2, "not a valid file name"),
    ("toml", INSTANCE, "", 1, "no instance"),
    ("toml", INSTANCE, INSTANCE * 2, 19, "two instances"),
    ("toml", INSTANCE, INSTANCE + edit(INSTANCE, "one", "two") + "vlan = -1", 26, "0 to 4095"),
    ("toml", TOML, "", 1, "the file is empty"),
    ("toml", TOML, CSV, 1, "not a configuration"),
    ("toml", "one", "\0", 11, "not a text file"),
]


@pytest.mark.parametrize(
    ("name", "old", "new", "line", "cause"), FAULTS, ids=[f"{f[0]}: {f[4]}" for f in FAULTS]
)
def test_a_fault_names_file_line_and_cause(tmp_path, name, old, new, line, cause):
    assert_refused(lambda: loaded(tmp_path, edit(FORMATS[name], old, new)), tmp_path / "main", line, cause)


def test_a_fault_in_a_named_file_names_that_file(tmp_path):
    path = save(tmp_path, TOML)
    (tmp_path / "table.csv").write_text(CSV + "x,,,,,\n")
    assert_refused(lambda: load(path), tmp_path / "table.csv", 4, "not an IPv4 address")


def test_unreadable_and_oversized_files_are_refused(tmp_path):
    assert_refused(lambda: load(tmp_path), tmp_path, None, "Is a directory")
    with (tmp_path / "big").open("wb") as file:
        file.truncate(limits.MAX_FILE_BYTES + 1)
    assert_refused(lambda: load(tmp_path / "big"), tmp_path / "big", None, "over the limit of 1,024 MiB")


@pytest.mark.parametrize("name", FORMATS)
def test_the_statement_limit(tmp_path, monkeypatch, name):
    monkeypatch.setattr(limits, "MAX_STATEMENTS", 5)
    with pytest.raises(InputError, match="limit of 5 statements"):
        loaded(tmp_path, FORMATS[name])


def test_the_example_loads_with_whole_and_shared_addresses():
    configuration = load(Path(__file__).parents[2] / "examples/lwaftr.toml")
    assert {bool(softwire.psid_length) for softwire in configuration.bindings} == {False, True}
    assert configuration.warnings == ()
