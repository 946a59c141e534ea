import gc
from itertools import permutations

import pytest
from config_samples import CSV, LEGACY, LEGACY_TABLE, SNABB, SOFTWIRES, TOML, assert_refused, edit, softwire

from lwaftr._domain import InputError
from lwaftr._formats import format_ipv4, format_ipv6, limits, parse_bindings, parse_ipv4, parse_ipv6, yang

HEADER, *ROWS = CSV.splitlines()
FORMATS = {"csv": CSV, "snabb": SNABB, "legacy": LEGACY_TABLE}
LEAVES = (
    "ipv4 192.0.2.2;",
    "psid 1200;",
    "b4-ipv6 2001:db8::2;",
    "br-address 2001:db8:f::2;",
    "port-set { reserved-ports-bit-count 4; psid-length 12; }",
    "padding 0;",
)


def parsed(text):
    return list(parse_bindings(text.encode() if isinstance(text, str) else text, "f"))


def each_line(change):
    return "".join(change(line) + "\n" for line in CSV.splitlines())


SAVED = {
    "clean": CSV,
    "mark and CRLF": CSV.replace("\n", "\r\n").encode("utf-8-sig"),
    "doubled CR": CSV.replace("\n", "\r\r\n"),
    "UTF-16 with tabs": CSV.replace(",", "\t").encode("utf-16"),
    "UTF-16 without a mark": CSV.encode("utf-16-le"),
    "Windows-1252": ("Abonnés €\n" + CSV).encode("cp1252"),
    "another code page": ("Ћирилица ЃЌ\n" + CSV).encode("cp1251"),
    "a mark before Windows-1252": b"\xef\xbb\xbf" + (CSV + "# é").encode("cp1252"),
    "sep line": "sep=;\n" + CSV.replace(",", ";"),
    "bars": CSV.replace(",", "|"),
    "quotes": each_line(lambda line: '"' + line.replace(",", '", "') + '"'),
    "spaces": CSV.replace(",", " ,\xa0"),
    "reversed columns": each_line(lambda line: ",".join(reversed(line.split(",")))),
    "empty rows and columns": each_line(lambda line: f",{line},,\n,,,,,,,,\n"),
    "title": "Softwires, site 2\nExported from 192.0.2.77\n\n" + CSV,
    "comments": f"# ours\n{CSV}#192.0.2.9,0,0,0,::1,::2\n",
    "commented header": "# " + CSV,
    "spelt-out header": edit(CSV, HEADER, "IPv4 Address,PSID,PSID-Len,Offset,B4 (IPv6),BR address"),
    "Snabb's names": edit(CSV, HEADER, "ipv4,psid,psid-length,reserved-ports-bit-count,b4-ipv6,br-address"),
    "two files joined": f"{HEADER}\n{ROWS[0]}\n\ufeff{HEADER}\n{ROWS[1]}",
    "other columns": f'customer,{HEADER},note\n"Lee, A",{ROWS[0]},"two\nlines"\nBo,{ROWS[1]}\n',
    "empty cells for a whole address": edit(CSV, "0,0,0", ",,"),
    "formatted numbers": edit(CSV, "1200,12,4", "1\xa0200,12.0,0x4"),
}


@pytest.mark.parametrize("name", SAVED)
def test_csv_as_people_save_it(name):
    assert parsed(SAVED[name]) == SOFTWIRES


def test_csv_needs_only_the_columns_in_use():
    assert parsed("ipv4,b4,br\n192.0.2.1,2001:db8::1,2001:db8:f::1") == SOFTWIRES[:1]
    assert parsed(HEADER) == []


def test_plain_softwires_in_any_order_and_layout_stay_on_the_fast_path(monkeypatch):
    monkeypatch.setitem(yang.ADDERS, "softwire", None)
    for leaves in permutations(LEAVES):
        for gap in ("", "\n\t"):
            assert parsed("softwire {" + gap.join(leaves) + "} // note") == SOFTWIRES[1:]


def test_other_softwires_take_the_general_parser():
    text = "softwire { /* } */ " + " ".join(LEAVES).replace("192.0.2.2", '"192.0." + "2.2"') + " }"
    assert parsed(text) == parsed(f"binding-table {{ {text} }}") == SOFTWIRES[1:]
    assert parsed(edit(SNABB, "psid 1200", "psid 02260")) == SOFTWIRES


@pytest.mark.parametrize("leaf", LEAVES)
def test_a_repeated_leaf_is_refused(leaf):
    assert_refused(lambda: parsed(f"softwire {{ {' '.join(LEAVES)}\n{leaf} }}"), "f", 2, "repeated")


@pytest.mark.parametrize(
    ("entry", "layout"), [("shift=10", (6, 0)), ("psid_length=6", (6, 0)), ("shift=4, psid_length=6", (6, 6))]
)
def test_the_older_psid_map_implies_what_it_leaves_out(entry, layout):
    text = f"psid_map {{ 0.0.0.0 - 255.255.255.255 {{{entry}}} }} br_addresses {{ ::2 }}"
    text += "softwires { { ipv4=192.0.2.1, psid=3, b4=::1 } }"
    assert parsed(text) == [softwire("192.0.2.1", 3, *layout, "::1", "::2")]


V1 = """\
binding-table {
  softwire { ipv4 192.0.2.1; psid 0; b4-ipv6 2001:db8::1; }
  softwire { ipv4 192.0.2.2; psid 1200; padding 0; br 2; b4-ipv6 2001:db8::2; }
  br-address 2001:db8:f::1;
  br-address 2001:db8:f::2;
  psid-map { addr 192.0.2.1; psid-length 0; }
  psid-map { addr 192.0.2.2; end-addr 192.0.2.9; psid-length 12; shift 0; }
}
"""
IETF = """\
binding-entry 2001:db8::1 {
  binding-ipv4-addr 192.0.2.1; br-ipv6-addr 2001:db8:f::1; port-set { psid-len 0; psid 0; }
}
binding-entry {
  binding-ipv6info "2001:db8::2/128";
  binding-ipv4-addr 192.0.2.2;
  port-set { psid-offset 4; psid-len 12; psid 1200; }
  br-ipv6-addr 2001:db8:f::2;
}
"""
FORMATS |= {"v1": V1, "ietf": IETF}
BIND_INSTANCE = f"bind-instance {{ name a; softwire-num-max 9; binding-table {{ {IETF} }} }}"
FORMS = {
    "v1": V1,
    "v1 with reserved bits": edit(V1, "shift 0", "reserved-ports-bit-count 4"),
    "v1 with no block": edit(V1, "binding-table {", "").removesuffix("}\n"),
    "v1 from its BR addresses": "".join(V1.splitlines()[n] for n in (3, 4, 5, 6, 1, 2)),
    "IETF entries": IETF,
    "IETF table": f"binding-table {{ {IETF} }}",
    "IETF instance": BIND_INSTANCE,
    "IETF module": f"ietf-softwire-br:br-instances {{ binding {{ {BIND_INSTANCE} }} }}",
    "older with semicolons": LEGACY_TABLE.replace("}\n", "};\n"),
    "older in capitals": edit(edit(LEGACY_TABLE, "psid_map", "PSID_MAP"), "softwires", "Softwires"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_table_gives_the_same_softwires(form):
    assert parsed(FORMS[form]) == SOFTWIRES


FAULTS = [
    ("v1", "br 2", "br 0", 3, "br 0 counts from 1 in snabb-softwire-v1"),
    ("v1", "br 2", "br 3", 3, "among 2"),
    ("v1", "ipv4 192.0.2.2", "ipv4 192.0.2.10", 3, "not in psid-map"),
    ("v1", "addr 192.0.2.1", "addr 192.0.2.5", 7, "in psid-map twice: it is also on line 6"),
    ("v1", "shift 0", "shift 5", 7, "do not fit"),
    ("v1", "f::2", "f:::2", 5, "not an IPv6 address"),
    ("v1", V1, "softwire { ipv4 192.0.2.1; psid 0; b4-ipv6 ::1; }", 1, "'port-set' is missing"),
    ("v1", V1, V1 + "external-interface { }", 9, "as in the first snabb-softwire-v1 files"),
    ("ietf", "/128", "/56", 5, "is a prefix"),
    ("ietf", "psid 1200", "psid 4096", 4, "does not fit in its length"),
    ("ietf", "psid-len 12", "psid-length 12", 7, "did you mean 'psid-len'?"),
    ("ietf", IETF, f"binding {{ br {{ {IETF} }} }}", 1, "'binding-entry' belongs in"),
    ("ietf", IETF, '<?xml version="1.0"?>', 1, "this is XML"),
    ("ietf", IETF, '{\n  "ietf-interfaces:interfaces": {}}', 1, "this is JSON"),
    ("ietf", IETF, "yangconf\0\0", None, "Snabb compiled"),
    ("csv", "1200", '"1,200"', 3, "could be a fraction or thousands"),
    ("csv", "1200", "1.000", 3, "could be a fraction or thousands"),
    ("csv", "1200", "4096", 3, "does not fit in its length"),
    ("csv", "1200", "", 3, "psid is empty"),
    ("csv", "1200,12", "0,", 3, "psid_length is empty"),
    ("csv", "12,4", "12,5", 3, "do not fit in a 16-bit port"),
    ("csv", "192.0.2.2", "192.0.2.1", 3, "port sets could overlap"),
    ("csv", "192.0.2.2", "192.0.02.2", 3, "leading zero"),
    ("csv", ROWS[1], ROWS[0], 3, "already bound"),
    ("csv", "2001:db8::2", "192.0.2.9", 3, "b4: '192.0.2.9' is not an IPv6 address"),
    ("csv", ",2001:db8:f::2", "", 3, "5 cells and the header has 6"),
    ("csv", "f::2", "f::2,7", 3, "7 cells"),
    ("csv", "psid_offset", "psid_ofset", 1, "did you mean 'psid_offset'?"),
    ("csv", "psid_offset", "shift", 1, "may describe ports"),
    ("csv", "psid_offset", "b4-ipv6", 1, "both give b4"),
    ("csv", "psid_length", "size", 1, "no 'psid_length' column"),
    ("csv", ",br", "", 1, "no 'br' column"),
    ("csv", HEADER, f"{ROWS[0]}\n{HEADER}", 1, "before any header"),
    ("csv", CSV, f'{HEADER},note\n{ROWS[0]},"open\n{ROWS[1]},x\n', 2, "quote is not closed"),
    ("csv", CSV, f"ticket,{HEADER}\n#12,{ROWS[0]}\n", 2, "a comment or a binding"),
    ("csv", CSV, "", 1, "empty"),
    ("csv", ROWS[1], "," * 70_000, 3, "line is over the limit"),
    ("csv", CSV, "PK\x03\x04", None, "save the sheet as CSV"),
    ("csv", CSV, TOML, 1, "holds settings"),
    ("csv", CSV, LEGACY, 1, "holds settings"),
    ("snabb", "psid 1200", "psid 4096", 5, "does not fit in its length"),
    ("snabb", "psid 1200;", "", 5, "'psid' is missing"),
    ("snabb", "psid-length 12", "psid-length 17", 6, "0 to 16"),
    ("snabb", "psid-length 12", "psid-lenght 12", 6, "did you mean 'psid-length'?"),
    ("snabb", "2001:db8::2", "2001:db8:::2", 5, "not an IPv6 address"),
    ("snabb", "192.0.2.2", "192.0.2.1", 5, "could overlap"),
    ("snabb", "0; } }", "0; }", 5, "'softwire' belongs in"),
    ("legacy", "aftr = 1", "aftr = 2", 8, "br_addresses holds 2"),
    ("legacy", "ipv4=192.0.2.1", "ipv4=192.0.2.10", 7, "not in psid_map"),
    ("legacy", "ipv4=192.0.2.1", "ipv4=192.0.2.0", 7, "not in psid_map"),
    ("legacy", "psid = 1200", "pisd = 1200", 8, "did you mean 'psid'?"),
    ("legacy", "psid = 1200", "psid = 1, psid = 2", 8, "repeated"),
    ("legacy", "198.51.100.1", "192.0.2.1", 3, "in psid_map twice"),
    ("legacy", "192.0.2.9", "192.0.2.0", 3, "ends before it starts"),
    ("legacy", "shift=0", "shift=5", 3, "do not fit"),
    ("legacy", "order\n}\n", "order", 8, "closes softwires"),
    ("legacy", "order\n}\n", "order\n} more", 9, "expected the end"),
]


@pytest.mark.parametrize(
    ("name", "old", "new", "line", "cause"), FAULTS, ids=[f"{f[0]}: {f[4]}" for f in FAULTS]
)
def test_a_fault_names_file_line_and_cause(name, old, new, line, cause):
    assert_refused(lambda: parsed(edit(FORMATS[name], old, new)), "f", line, cause)
    assert gc.isenabled()


@pytest.mark.parametrize("name", FORMATS)
def test_the_binding_limit_is_met_before_any_binding_is_parsed(monkeypatch, name):
    monkeypatch.setattr(limits, "MAX_BINDINGS", 2)
    assert parsed(FORMATS[name]) == SOFTWIRES
    monkeypatch.setattr(limits, "MAX_BINDINGS", 1)
    broken = FORMATS[name].replace("2001:db8::1", "x")
    assert_refused(lambda: parsed(broken), "f", None, "over the limit of 1")


def test_the_line_limit():
    assert_refused(lambda: parsed(CSV + "\n" * limits.MAX_CSV_LINES), "f", None, "10,000,000 lines")


@pytest.mark.parametrize("name", ["csv", "snabb"])
def test_equal_br_addresses_are_one_object(name):
    first, second = parsed(edit(FORMATS[name], "f::2", "f::1"))
    assert first.br is second.br


@pytest.mark.parametrize(
    "text", ["", "1.2.3", "1.2.3.256", "01.2.3.4", " 1.2.3.4", "::1%1", "::/0", "\0", "\ud800"]
)
@pytest.mark.parametrize("parse", [parse_ipv4, parse_ipv6])
def test_addresses_are_strict(parse, text):
    with pytest.raises(InputError, match="is not an IPv"):
        parse(text)


def test_addresses_are_written_in_their_shortest_form():
    assert format_ipv6(parse_ipv6("2001:0DB8:0:0:0:0:0:1")) == "2001:db8::1"
    assert format_ipv4(0xC0000201) == "192.0.2.1"
    with pytest.raises(InputError):
        format_ipv4(1 << 32)
