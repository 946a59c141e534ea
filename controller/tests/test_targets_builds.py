"""The committed builds are fresh, are of one core, and take the controller's rows."""

import asyncio
import re
import runpy
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from finsy.proto import p4i, p4r

from lwaftr._domain import Extra, FilterSlot, FilterSource, InputError, LwaftrError, Revision, SwitchError
from lwaftr._formats import DIGEST, load, load_target
from lwaftr._p4runtime import Tables
from lwaftr._switches import BindingWriter, Reconciler
from lwaftr._switches.reconciler import check_stages
from lwaftr._tables import acl, checked_schema, dispatch, make_intent, verdicts
from lwaftr._tables.pipeline import read_p4info
from lwaftr_traffic._filter_sets import filter_set

ROOT = Path(__file__).resolve().parents[2]
BUILDS = ["softswitch", "smartnic", "tofino1", "tofino2", "tofino2-extras"]
FILTERS = {
    FilterSlot.IPV4_INGRESS: "arp or (not udp src portrange 1900-1910 and not tcp[13] & 4 != 0)",
    FilterSlot.IPV4_EGRESS: "not dst net 10.0.0.0/8 and not ether dst 02:00:00:00:00:09",
    FilterSlot.IPV6_INGRESS: "src net 2001:db8::/32 or icmp6",
    FilterSlot.IPV6_EGRESS: "not ip6[4:2] > 1400",
}


def sample_intent(target, filters):
    sample = load(ROOT / "examples/lwaftr.toml")
    sources = {slot: FilterSource(text) for slot, text in filters.items()}
    return make_intent(target, replace(sample.settings, filters=sources), sample.bindings)


@pytest.mark.parametrize("name", BUILDS)
def test_the_digest_is_fresh(name, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "p4src")
    digest, target = runpy.run_path(str(ROOT / "p4src/build.py"))["digest"], load_target(name)
    assert (target.folder / DIGEST).read_text() == digest(target), f"run p4src/build.py {name}"


@pytest.mark.parametrize(("name", "compiler"), [("softswitch", "p4c-bm2-ss"), ("smartnic", "p4c-dpdk")])
def test_the_compiler_makes_the_committed_files(name, compiler):
    if not shutil.which(compiler):
        pytest.skip(f"{compiler} is not installed")
    command = [sys.executable, ROOT / "p4src/build.py", "--check", name]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("name", BUILDS)
def test_no_committed_file_holds_a_path(name):
    files = list(load_target(name).folder.glob("lwaftr.*"))
    assert len(files) >= 2
    for path in files:
        assert not re.findall(r"""(?:^|[\s"'=(])/\w+/\S*|p4include""", path.read_text()), path


def interface(p4info):
    """All of a P4Info that the controller relies on, apart from sizes."""
    names = {action.preamble.id: action.preamble.name for action in p4info.actions}

    def fields(listed):
        return [(field.id, field.name, field.bitwidth, field.type_name.name) for field in listed]

    found = {}
    for table in p4info.tables:
        found["keys", table.preamble.name] = fields(table.match_fields)
        found["matches", table.preamble.name] = [field.match_type for field in table.match_fields]
        found["actions", table.preamble.name] = {(names[ref.id], ref.scope) for ref in table.action_refs}
    found |= {("parameters", each.preamble.name): fields(each.params) for each in p4info.actions}
    found |= {("counter", each.preamble.name): each.spec.unit for each in p4info.counters}
    found |= {("meter", each.preamble.name): (each.spec.unit, each.size) for each in p4info.meters}
    found |= {("header", h.preamble.name): fields(h.metadata) for h in p4info.controller_packet_metadata}
    return found


@pytest.mark.parametrize("name", BUILDS[1:])
def test_every_build_has_the_same_interface_apart_from_optional_stages(name):
    own, fullest = (interface(read_p4info(load_target(each))) for each in (name, BUILDS[0]))
    assert fullest["parameters", "bind"].pop()[1] == "account"
    for table in acl.TABLES.values():
        first = next(n for n, field in enumerate(fullest["keys", table.name]) if field[1] in table.optional)
        del fullest["keys", table.name][first:], fullest["matches", table.name][first:]
    assert own == {part: fullest[part] for part in own}


def test_a_digest_covers_only_the_stages_that_its_target_has(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(shutil.copytree(ROOT / "p4src", tmp_path / "p4src"))
    digest, stage = (
        runpy.run_path(str(tmp_path / "p4src/build.py"))["digest"],
        tmp_path / "p4src/extras/host.p4",
    )
    targets = [replace(load_target("tofino2"), extras=frozenset(each)) for each in ([], [Extra.HOST])]
    before = [digest(target) for target in targets]
    stage.write_text(stage.read_text() + "// A comment\n")
    assert [digest(target) for target in targets] == before
    stage.write_text(stage.read_text().replace("0x88cc", "0x88cd"))
    assert [digest(target) == old for target, old in zip(targets, before, strict=True)] == [True, False]


def test_a_stage_that_a_target_lacks_is_refused_by_name():
    with pytest.raises(InputError, match="a limit needs the stage `limits`, which the tofino1 target lacks"):
        load_target("tofino1").require(Extra.LIMITS, "a limit")


@pytest.mark.parametrize("name", BUILDS[1:])
def test_nothing_is_direct_but_the_meter_of_limits(name):
    p4info = read_p4info(target := load_target(name))
    assert len(p4info.direct_meters) == (Extra.LIMITS in target.extras) and not p4info.direct_counters


@pytest.mark.parametrize("name", BUILDS)
def test_a_build_has_the_stages_that_its_file_lists(name):
    schema = checked_schema(read_p4info(target := load_target(name)))
    check_stages(schema, target)
    for lacking in set(Extra) - target.extras:
        with pytest.raises(SwitchError):
            check_stages(schema, replace(target, extras=frozenset({lacking})))


@pytest.mark.parametrize("name", BUILDS)
def test_the_tables_have_the_sizes_of_the_target_file(name):
    target = load_target(name)
    p4info, sizes = read_p4info(target), target.sizes
    wanted = {"softwires": sizes.softwires, "sources": sizes.addresses, "destinations": sizes.addresses}
    wanted |= {"br_addresses": sizes.br_addresses, "br_indices": sizes.br_addresses}
    for version, rows in ((4, sizes.ipv4_filter_rows), (6, sizes.ipv6_filter_rows)):
        wanted |= {
            f"ipv{version}_{way}.{part}": rows for way in ("ingress", "egress") for part in ("acl", "hits")
        }
    found = {each.preamble.name: each.size for each in (*p4info.tables, *p4info.counters)}
    assert {name: found[name] for name in wanted} == wanted


class Recorder:
    """Stands where the client does, and keeps the updates."""

    def __init__(self):
        self.updates = []

    async def write(self, updates):
        self.updates += p4r.WriteRequest.FromString(b"".join(updates)).updates


async def load_everything(tables, target, intent):
    (instance,), reconciler = intent.settings.instances, Reconciler(tables, target)
    writer = BindingWriter(tables, target.sizes)
    writer.want(intent, Revision(1, 1, 1))
    await writer.write_all()
    await reconciler.hold_settings(intent, instance)
    next_hops = instance.ipv4.next_hop_mac, instance.ipv6.next_hop_mac
    await tables.hold(
        dispatch.TABLE, dispatch.rows(intent.settings, instance, target.ports, target.ports.cpu, next_hops)
    )
    await tables.set_meter("punt_meter", dispatch.punt_rates(target.limits.punt_rate), dispatch.PUNT_BURST)


def check_entry(entry, table, action):
    """The rules of the P4Runtime specification for a table entry."""
    fields = {field.id: field for field in table.match_fields}
    exact = {field.id for field in table.match_fields if field.match_type == p4i.MatchField.EXACT}
    assert {match.field_id for match in entry.match if match.HasField("exact")} == exact
    assert len({match.field_id for match in entry.match}) == len(entry.match)
    assert (entry.priority > 0) == (len(exact) < len(fields))
    for match in entry.match:
        value, mask = int.from_bytes(match.ternary.value), int.from_bytes(match.ternary.mask)
        assert match.field_id in exact or (mask and not value & ~mask)
        assert (mask | int.from_bytes(match.exact.value)).bit_length() <= fields[match.field_id].bitwidth
    usable = {ref.id for ref in table.action_refs if ref.scope != p4i.ActionRef.DEFAULT_ONLY}
    assert action.preamble.id in usable
    for given, declared in zip(entry.action.action.params, action.params, strict=True):
        assert given.param_id == declared.id
        assert int.from_bytes(given.value).bit_length() <= declared.bitwidth


@pytest.mark.parametrize("name", BUILDS)
def test_the_controllers_entries_are_valid(name):
    target, recorder = load_target(name), Recorder()
    p4info = read_p4info(target)
    tables = Tables(recorder, checked_schema(p4info))
    asyncio.run(load_everything(tables, target, sample_intent(target, FILTERS)))
    everything = *p4info.tables, *p4info.actions, *p4info.counters, *p4info.meters
    by_id = {each.preamble.id: each for each in everything}
    entities = [update.entity for update in recorder.updates]
    entries = [entity.table_entry for entity in entities if entity.HasField("table_entry")]
    for entry in entries:
        check_entry(entry, by_id[entry.table_id], by_id[entry.action.action.action_id])
    core = {table.preamble.name for table in read_p4info(load_target("tofino1")).tables}
    for table in p4info.tables:
        least = table.preamble.name in core
        assert least <= sum(entry.table_id == table.preamble.id for entry in entries) <= table.size, (
            table.preamble
        )
    for entity in entities:
        if entity.HasField("counter_entry"):
            assert entity.counter_entry.index.index < by_id[entity.counter_entry.counter_id].size
        elif entity.HasField("meter_entry"):
            assert entity.meter_entry.index.index < by_id[entity.meter_entry.meter_id].size


@pytest.mark.parametrize("name", ["tofino1", "tofino2"])
def test_800_random_clauses_fit_a_tofino_twice(name):
    target = load_target(name)
    intent = sample_intent(target, {slot: each.text for slot, each in filter_set("random", set()).items()})
    room = min(target.sizes.ipv4_filter_rows, target.sizes.ipv6_filter_rows)
    assert [200 <= len(each.rows) <= room // 2 for each in intent.filters.values()] == [True] * 4


def test_a_tofino_parser_without_branches_is_refused(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "p4src")
    check, assembly = runpy.run_path(str(ROOT / "p4src/build.py"))["_check_parser"], tmp_path / "a.bfa"
    text = "\nparser ingress:\n  start:\n{}\ndeparser ingress:\nstage 0:\n  match: [ a ]\n"
    assembly.write_text(text.format("    match: [ half ]"))
    check(assembly)
    assembly.write_text(text.format(""))
    with pytest.raises(LwaftrError, match="never branches"):
        check(assembly)


@pytest.mark.parametrize("name", BUILDS)
def test_a_length_filter_is_refused_by_name_where_the_length_is_unknown(name):
    target, slot = load_target(name), FilterSlot.IPV4_INGRESS
    assert not sample_intent(target, {slot: "not len < 0"}).filters[slot].rows
    if target.architecture == "v1model":
        assert sample_intent(target, {slot: "len > 100"}).filters[slot].rows
    else:
        with pytest.raises(InputError, match=r"len > 100.*length|length.*len > 100"):
            sample_intent(target, {slot: "len > 100"})


@pytest.mark.parametrize("kind", [verdicts.Side, verdicts.Step, verdicts.Reason, verdicts.Outcome])
def test_the_controller_and_the_pipeline_share_their_numbers(kind):
    source = (ROOT / "p4src/core/verdicts.p4").read_text()
    constants = re.findall(rf"^(?:IN_ROWS )?const \S+ +{kind.__name__.upper()}_(\w+) *= (\d+);", source, re.M)
    # The pipeline has no name for this one: it is a meter's colour.
    named = {each.name: each.value for each in kind if each is not verdicts.Outcome.METERED}
    assert {name: int(value) for name, value in constants} == named


def test_the_controller_and_the_pipeline_share_the_reentry_header():
    source = (ROOT / "p4src/core/headers.p4").read_text()
    assert int(re.search(r"ETHERTYPE_REENTRY *= (\w+);", source)[1], 0) == verdicts.REENTRY_ETHER_TYPE
    header = interface(read_p4info(load_target("softswitch")))["header", "packet_out"]
    assert sum(bits for _, _, bits, _ in header) == 8 * verdicts.REENTRY_BYTES
