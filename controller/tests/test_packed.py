"""Whatever is done to many packed softwires at once gives what doing it to each in turn does."""

from unittest import mock

import pytest
from config_samples import SNABB
from finsy.proto import p4r
from hypothesis import given, settings
from hypothesis import strategies as st

from lwaftr._domain import BindingTable, InputError, Softwire, pack
from lwaftr._formats import format_ipv4, format_ipv6, load, load_target, parse_bindings, yang
from lwaftr._p4runtime import INSERT, Inserts, Write, schema
from lwaftr._tables import accounts, checked_schema, load_pipeline, softwires

SCHEMA = checked_schema(load_pipeline(load_target("softswitch")).p4info)
# Small values make a record's key turn up again inside its B4 and BR.
IPV6 = st.integers(0, 3) | st.integers(0, 2**128 - 1)
ANY = st.builds(
    Softwire,
    st.integers(0, 2),
    st.integers(0, 4),
    st.just(2) | st.integers(0, 16),
    st.sampled_from([0, 0, 0, 15]),
    IPV6,
    IPV6,
)
patiently = settings(deadline=None)


@st.composite
def tables(draw):
    table = []
    for ipv4 in draw(st.sets(st.integers(0, 2**32 - 1), max_size=4)):
        length = draw(st.integers(0, 16))
        offset, psids = draw(st.integers(0, 16 - length)), st.integers(0, 2**length - 1)
        table += [
            Softwire(ipv4, p, length, offset, draw(IPV6), draw(IPV6))
            for p in draw(st.sets(psids, max_size=5))
        ]
    return table


def contents(table):
    return list(table), len(table), {br: table.br_users(br) for br in table.br_addresses}


def outcome(work):
    try:
        return work()
    except InputError as error:
        return str(error)


@patiently
@given(tables() | st.lists(ANY, max_size=6))
def test_records_are_added_or_refused_as_their_softwires_are(given_softwires):
    one, many = BindingTable(), BindingTable()
    refusal = outcome(lambda: [one.add(each) for each in given_softwires] and None) or None
    assert outcome(lambda: many.add_records(pack(given_softwires))) == refusal
    assert contents(many) == contents(one)
    for ipv4, psid, *_, b4, _ in given_softwires:
        assert (many.layout(ipv4), many.of_b4(b4)) == (one.layout(ipv4), sorted(s for s in one if s.b4 == b4))
        for asked in (psid, psid + 1, 0, -1, 1 << 16):
            assert many.get(ipv4, asked) == one.get(ipv4, asked)


@patiently
@given(tables(), st.data())
def test_a_change_to_a_packed_table_leaves_the_original_alone(old, data):
    new = [s._replace(b4=s.b4 ^ data.draw(st.booleans())) for s in old if data.draw(st.booleans())]
    before, after = BindingTable(old), BindingTable(new)
    before.compact()
    after.compact()
    change = before.change_to(after)
    assert [set(side) for side in change] == [set(old) - set(new), set(new) - set(old)]
    assert set(before.changed(change)) == set(new)
    assert contents(before) == contents(BindingTable(old))


@patiently
@given(tables(), st.data())
def test_columns_are_encoded_as_rows_are(table, data):
    bindings = BindingTable(table)
    indices = {br: data.draw(st.integers(1, 0xFFFF)) for br in bindings.br_addresses}
    bulk = softwires.inserts(map(bindings.on_address, bindings.addresses), indices)
    rows = [Write(INSERT, softwires.TABLE, softwires.key(s), softwires.bind(s, indices)) for s in table]
    assert len(bulk) == len(rows) and set(bulk) == set(rows)
    assert softwires.addresses_in(bulk) == softwires.addresses_in(rows)
    with mock.patch.object(schema, "_BLOCK", data.draw(st.integers(1, 30))):
        assert list(SCHEMA.inserts(bulk)) == [SCHEMA.update(write) for write in bulk]

    numbers = [data.draw(st.integers(0, 2**30 - 1)) for _ in table]
    counted = Inserts(
        accounts.SOFTWIRES, len(bulk), [*bulk.columns, b"".join(n.to_bytes(4) for n in numbers)]
    )
    updates = p4r.WriteRequest.FromString(b"".join(SCHEMA.inserts(counted))).updates
    read = [SCHEMA.codec(accounts.SOFTWIRES).row(update.entity.table_entry) for update in updates]
    assert read == [(write.key, (*write.action, n)) for write, n in zip(bulk, numbers, strict=True)]


def test_a_column_too_wide_for_its_field_is_refused():
    bulk = softwires.inserts([[Softwire(1, 0, 0, 0, 2, 3)]], {3: 1})
    with pytest.raises(OverflowError, match="30 bits of softwires"):
        list(SCHEMA.inserts(Inserts(accounts.SOFTWIRES, 1, [*bulk.columns, (1 << 30).to_bytes(4)])))


@patiently
@given(tables() | st.lists(ANY, max_size=8), st.permutations(range(5)), st.integers(1, 1500), st.data())
def test_a_file_is_read_in_chunks_as_it_is_block_by_block(table, order, chunk, data):
    def block(ipv4, psid, length, offset, b4, br):
        leaves = (
            f"ipv4 {format_ipv4(ipv4)};",
            f"psid {psid};",
            f"b4-ipv6 {format_ipv6(b4)};",
            f"br-address {format_ipv6(br)};",
            f"port-set {{ psid-length {length}; reserved-ports-bit-count {offset}; }}",
        )
        return f"softwire {{ {' '.join(leaves[place] for place in order)} }}\n"

    text = "binding-table {\n" + "".join(block(*each) for each in table) + "}\n"
    at = data.draw(st.integers(0, len(text)))
    text = text[:at] + data.draw(st.sampled_from(["", "", " ", "9", ":", ".", "// a\n", "}"])) + text[at:]

    def read(**constants):
        with mock.patch.multiple(yang, **constants):
            return outcome(lambda: contents(parse_bindings(text.encode(), "t.conf")))

    assert read(_CHUNK=chunk) == read(_LONGEST_MODEL=0)


TIGHT = "softwire{ipv4 9.9.9.9;psid 0;b4-ipv6 ::1;br-address ::2;port-set{psid-length 0;}}"


@pytest.mark.parametrize("between", ["", "// } a comment\n", "version { number 1; }", TIGHT])
@pytest.mark.parametrize("chunk", [50, 300, 10_000])
def test_a_known_file_is_skimmed_to_the_same_settings(tmp_path, monkeypatch, between, chunk):
    monkeypatch.setattr(yang, "_CHUNK", chunk)
    block = (
        "softwire {{ ipv4 9.9.9.1; psid {}; b4-ipv6 ::1; br-address ::2; port-set {{ psid-length 6; }} }}\n"
    )
    blocks = [block.format(psid) for psid in range(12)]
    blocks[6] += between
    (path := tmp_path / "a.conf").write_text(
        SNABB.replace("binding-table {", "binding-table {" + "".join(blocks))
    )
    whole = load(path, known="")
    skimmed = load(path, known=whole.digest)
    assert (skimmed.settings, skimmed.ignored, len(skimmed.bindings)) == (whole.settings, whole.ignored, 0)
    assert len(whole.bindings) >= 12
