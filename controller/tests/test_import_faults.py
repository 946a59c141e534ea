"""What a bindings file is told about: all its bad rows, and its doubtful ones. And JSON as such a file."""

import json

import pytest
from config_samples import CSV, SOFTWIRES, TOML, assert_refused, softwire
from service_support import as_json, lwaftr, softwires

from lwaftr._domain import BindingTable, ConflictError, InputError
from lwaftr._formats import doubts, format_bindings, format_ipv4, format_ipv6, limits, parse_bindings
from lwaftr._service import edits


def parsed(text):
    return list(parse_bindings(text.encode() if isinstance(text, str) else text, "f"))


def refusal(text):
    with pytest.raises(InputError) as caught:
        parsed(text)
    return str(caught.value).splitlines()


def lines(head, row, tail):
    def write(table):
        rows = (row % (format_ipv4(s.ipv4), s.psid, format_ipv6(s.b4)) for s in table)
        return "\n".join([head, *rows, tail])

    return write


# Each has one line before the first softwire.
WRITERS = {
    "csv": lambda table: "".join(format_bindings(table, "csv")),
    "snabb": lambda table: "".join(format_bindings(table, "snabb")),
    "ietf": lines(
        "",
        "binding-entry { binding-ipv4-addr %s; port-set { psid-len 6; psid %d; } binding-ipv6info %s; "
        "br-ipv6-addr ::2; }",
        "",
    ),
    "v1": lines(
        "binding-table { br-address ::2; psid-map { addr 198.18.0.0; end-addr 198.18.1.0; psid-length 6; }",
        "softwire { ipv4 %s; psid %d; b4-ipv6 %s; }",
        "}",
    ),
    "older": lines(
        "psid_map { 198.18.0.0-198.18.1.0 {psid_length=6} } br_addresses { ::2 } softwires {",
        "{ ipv4=%s, psid=%d, b4=%s }",
        "}",
    ),
}


@pytest.mark.parametrize("form", WRITERS)
def test_every_bad_row_is_named_up_to_the_limit(form):
    table = softwires(9)
    table[1], table[8] = table[1]._replace(psid=64), table[0]
    first, second, third = refusal(WRITERS[form](table).replace("b4::5", "b4:::5"))
    assert first.startswith("f:3: ") and "does not fit" in first
    assert second.startswith("f:6: ") and "not an IPv6 address" in second
    assert third.startswith("f:10: ") and "already bound" in third

    bad = [s._replace(psid=64) for s in softwires(150)]
    assert len(refusal(WRITERS[form](bad[:100]))) == 100
    *shown, last = refusal(WRITERS[form](bad))
    assert [line.split(":")[1] for line in shown] == [str(n) for n in range(2, 102)]
    assert last == "and more: only the first 100 faults are shown"


def test_a_fault_in_the_syntax_ends_the_list():
    text = WRITERS["snabb"]([s._replace(psid=64) for s in softwires(3)])
    assert ["not fit" in line for line in refusal(text[:-20])] == [True, True, False]


def test_a_merge_names_every_address_that_clashes():
    with pytest.raises(ConflictError) as caught:
        edits.merge(BindingTable(softwires(130)), softwires(9, length=2))
    assert [line.split()[0] for line in str(caught.value).splitlines()] == [f"198.18.0.{n}" for n in range(3)]


ITEMS = list(map(as_json, SOFTWIRES))
JSON = json.dumps({"count": 2, "bindings": ITEMS})


@pytest.mark.parametrize(
    "text",
    [
        JSON,
        json.dumps(ITEMS),
        json.dumps({"bindings": ITEMS, "count": 7}, indent=2, sort_keys=True).encode("utf-16"),
        json.dumps([{key: str(value) for key, value in item.items()} for item in ITEMS]),
        json.dumps([item | {"customer": {"name": "Lee"}} for item in ITEMS]),
        JSON.replace('"psid": 0', '"psid": null').replace("1200", "1200.0"),
    ],
)
def test_json_as_tools_rewrite_it(text):
    assert parsed(text) == SOFTWIRES


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (JSON[:-2], 1, "cut off"),
        (JSON[:-9], 1, "cut off"),
        (JSON.replace("}, {", "}\n{"), 2, "not JSON"),
        (JSON.replace("psid_offset", "psid_ofset"), None, "did you mean 'psid_offset'?"),
        (JSON.replace('"psid": 0', '"psid": 0, "psid": 1'), None, "both give psid"),
        (JSON.replace('"psid": 0', '"psid": false'), None, "bindings[0]: psid: 'bool' is not a whole number"),
        (JSON.replace("1200", "9" * 5000), None, "bindings[1]: psid:"),
        (JSON.replace('"192.0.2.1"', '"#192.0.2.1"'), None, "bindings[0]: this is not a softwire"),
        (JSON.replace("[", "[{}, 7, "), None, "'ipv4' is missing\nf: bindings[1]: this is not a softwire"),
        (JSON.replace('"count"', '"bindings"'), None, "expected a list"),
        ('{"bindings": ' + "[" * 100_000, None, "nesting"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_bad_json_gets_its_cause(text, line, cause):
    assert_refused(lambda: parsed(text), "f", line, cause)


def test_json_may_be_empty_but_not_too_long(monkeypatch):
    assert parsed("[]") == parsed('{"count": 0, "bindings": [\n]}') == []
    monkeypatch.setattr(limits, "MAX_BINDINGS", 1)
    assert_refused(lambda: parsed(JSON[:-1]), "f", None, "over the limit of 1")


@pytest.mark.parametrize(
    ("ipv4", "b4", "br", "cause"),
    [
        ("0.0.0.0", "::1", "::2", "IPv4 address is unspecified"),
        ("224.0.0.0", "::1", "::2", "IPv4 address is multicast"),
        ("239.255.255.255", "::1", "::2", "IPv4 address is multicast"),
        ("255.255.255.255", "::1", "::2", "IPv4 address is the broadcast address"),
        ("192.0.2.1", "::", "::2", "B4 address is unspecified"),
        ("192.0.2.1", "ff00::", "::2", "B4 address is multicast"),
        ("192.0.2.1", "::1", "::", "BR address is unspecified"),
        ("192.0.2.1", "::1", "ff02::1", "BR address is multicast"),
        ("192.0.2.1", "::2", "::2", "B4 address is the BR address"),
    ],
)
def test_a_doubtful_softwire_draws_a_warning(ipv4, b4, br, cause):
    table = [*SOFTWIRES, *(softwire(ipv4, psid, 2, 0, b4, br) for psid in range(3))]
    assert doubts(table[:3]) == [f"{ipv4} PSID 0: the {cause}"]
    assert doubts(table) == [f"{ipv4} PSID 0 and 2 more: the {cause}"]


def test_the_neighbours_of_doubtful_addresses_draw_none():
    assert not doubts(softwire(a, 0, 0, 0, "feff::1", "::1") for a in ("223.255.255.255", "240.0.0.0"))


def test_config_check_warns_of_a_table_and_of_its_configuration(tmp_path):
    (tmp_path / "table.csv").write_text(CSV.replace("2001:db8::2", "ff02::2"))
    (tmp_path / "lwaftr.toml").write_text(TOML)
    for name in ("table.csv", "lwaftr.toml"):
        result = lwaftr("config", "check", tmp_path / name)
        assert result.code == 0 and "192.0.2.2 PSID 1200: the B4 address is multicast" in result.err
