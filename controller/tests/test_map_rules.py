"""MAP-E rules, against the examples of RFC 7597's appendices."""

from ipaddress import IPv4Network, IPv6Network

import pytest
from config_samples import SOFTWIRES, TOML, assert_refused, edit, loaded, save, softwire

from lwaftr._domain import BindingTable, MapRule, b4_in
from lwaftr._formats import load, parse_ipv4, parse_ipv6
from lwaftr._service.documents import port_ranges

BR = "2001:db8:ffff::1"
CE = softwire("192.0.2.18", 0x34, 8, 6, "2001:db8:0012:3400:0000:c000:0212:0034", BR)
RULE = f"""
[[map_rule]]
ipv4_prefix = "198.51.100.0/30"
ipv6_prefix = "2001:db8:100::/52"
ea_bits = 4
br = "{BR}"
"""
LINE = len(TOML.splitlines()) + 2


def domain(ipv4, ipv6, ea_bits, *offset):
    rule = MapRule(IPv4Network(ipv4), IPv6Network(ipv6), ea_bits, *offset)
    table = BindingTable(rule.softwires(parse_ipv6(BR)))
    assert len(table) == rule.size
    return table


def test_examples_1_to_3():
    table = domain("192.0.2.0/24", "2001:db8::/40", 16)
    assert table.holder(CE.ipv4, 1232, rfc_port_exclusion=True) == CE
    ranges = port_ranges(CE, rfc_port_exclusion=True)
    assert len(ranges) == 63
    assert ranges[:2] + ranges[-2:] == [(1232, 1235), (2256, 2259), (63696, 63699), (64720, 64723)]
    assert len({each.b4 >> 72 for each in table}) == 1 << 16

    # Appendix B.2, example 1.
    ranges = port_ranges(table.get(CE.ipv4, 0), rfc_port_exclusion=True)
    assert ranges[:2] + ranges[-2:] == [(1024, 1027), (2048, 2051), (63488, 63491), (64512, 64515)]


def test_example_4_has_no_embedded_bits():
    (only,) = domain("192.0.2.18/32", "2001:db8:0012:3400::/56", 0)
    assert only == softwire("192.0.2.18", 0, 0, 0, "2001:db8:0012:3400:0000:c000:0212:0000", BR)


def test_example_5_has_its_psid_from_elsewhere():
    assert b4_in(IPv6Network("2001:db8:0012:3400::/56"), parse_ipv4("192.0.2.18"), 0x34) == CE.b4


def test_with_no_offset_psid_0_has_the_first_ports():
    table = domain("192.0.2.18/32", "2001:db8::/50", 6, 0)
    assert port_ranges(table.get(CE.ipv4, 0), rfc_port_exclusion=True) == [(0, 1023)]


def test_few_bits_give_each_subscriber_a_prefix():
    assert list(domain("192.0.2.8/30", "2001:db8::/55", 1)) == [
        softwire("192.0.2.8", 0, 0, 0, "2001:db8::c000:208:0", BR),
        softwire("192.0.2.9", 0, 0, 0, "2001:db8::c000:208:0", BR),
        softwire("192.0.2.10", 0, 0, 0, "2001:db8:0:100:0:c000:20a:0", BR),
        softwire("192.0.2.11", 0, 0, 0, "2001:db8:0:100:0:c000:20a:0", BR),
    ]


def test_a_long_prefix_overwrites_the_interface_identifier():
    table = domain("192.0.2.18/32", "2001:db8::/84", 4)
    assert table.get(CE.ipv4, 5).b4 == parse_ipv6("2001:db8::500:212:5")


def test_a_rule_joins_the_files_bindings(tmp_path):
    configuration = loaded(tmp_path, TOML + RULE)
    assert set(configuration.bindings) == {*SOFTWIRES, *domain("198.51.100.0/30", "2001:db8:100::/52", 4)}
    assert not configuration.warnings


def test_one_line_is_enough(tmp_path):
    line = f"map_rule = {{ {', '.join(RULE.splitlines()[2:])}, psid_offset = 4 }}"
    table = loaded(tmp_path, edit(TOML, 'bindings = "table.csv"', line)).bindings
    assert list(table) == list(domain("198.51.100.0/30", "2001:db8:100::/52", 4, 4))


def test_an_edited_rule_is_not_taken_for_known(tmp_path):
    digest = load(save(tmp_path, TOML + RULE), known="").digest
    assert not load(save(tmp_path, TOML + RULE + "# a comment"), known=digest).bindings
    assert len(load(save(tmp_path, TOML + edit(RULE, "= 4", "= 3")), known=digest).bindings) == 2 + 8
    assert len(load(save(tmp_path, TOML), known=digest).bindings) == 2


def test_snabbs_port_rule_draws_a_warning(tmp_path):
    (warning,) = loaded(tmp_path, TOML + RULE + "[behaviour]\nrfc_port_exclusion = false").warnings
    assert "rfc_port_exclusion is off" in warning


@pytest.mark.parametrize(
    ("rule", "line", "cause"),
    [
        (edit(edit(RULE, "198.51.100.0/30", "0.0.0.0/0"), "= 4", "= 40"), 0, "1,099,511,627,776 bindings"),
        (edit(RULE, "198.51.100.0/30", "10.0.0.0/8"), 0, "16,777,216 bindings are over the limit"),
        (edit(RULE, "= 4", "= 13"), 0, "give a PSID length of 11, which does not fit"),
        (edit(RULE, "= 4", "= 49"), 3, "outside the range 0 to 48"),
        (edit(RULE, "/52", "/126"), 0, "do not fit in an IPv6 address"),
        (edit(RULE, "100.0/30", "100.1/30"), 1, "did you mean 198.51.100.0/30?"),
        (edit(RULE, "/52", "/129"), 2, "needs a prefix length from 0 to 128"),
        (edit(RULE, "198.51.100.0", "192.0.2.0"), 0, "192.0.2.1 PSID 0: PSID length 2 and offset 6 differ"),
        (RULE + edit(RULE, "db8:100", "db8:200"), 6, "overlaps one that is already bound"),
        (RULE + edit(RULE, "100.0", "100.4"), 8, f"has a rule on line {LINE} already"),
    ],
)
def test_a_bad_rule_is_refused(tmp_path, rule, line, cause):
    assert_refused(lambda: loaded(tmp_path, TOML + rule), tmp_path / "main", LINE + line, cause)
