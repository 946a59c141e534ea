"""What the translator refuses, and that no text of a program reaches the C."""

import json
import random

import pytest
from finsy.proto import p4i
from softswitch_rig import program, with_hint

from p4softswitch._translate import ProgramError, translate


def translated(change, name="tables"):
    config = program(name)
    document = json.loads(config.p4_device_config)
    change(document)
    return translate(json.dumps(document).encode(), config.p4info)


def table(document, name):
    return next(t for t in document["pipelines"][0]["tables"] if t["name"] == name)


def add_step(op, *parameters):
    def change(document):
        action = next(a for a in document["actions"] if a["name"] == "answer")
        action["primitives"].append({"op": op, "parameters": list(parameters)})

    return change


def field(*name):
    return {"type": "field", "value": list(name)}


def operation(op, left, right):
    return {"type": "expression", "value": {"op": op, "left": left, "right": right}}


WIDE, RESULT = field("probe", "wide"), field("probe", "result")


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (lambda d: d.update(learn_lists=[{"name": "flows"}]), "learn_lists, such as 'flows'"),
        (lambda d: d.update(header_stacks=[{"name": "labels"}]), "header_stacks"),
        (
            lambda d: d["header_types"][-1]["fields"].append(["options", "*"]),
            "variable-length field 'options'",
        ),
        (lambda d: d["header_types"][-1]["fields"].append(["huge", 256, False]), "'huge'"),
        (lambda d: table(d, "direct").update(type="indirect"), "action profiles"),
        (lambda d: table(d, "direct")["key"][0].update(match_type="range"), "match kind 'range'"),
        (lambda d: table(d, "direct")["key"][0].update(target=["probe", "address"]), "differ on the table"),
        (lambda d: table(d, "direct").update(name="other"), "table 'direct'"),
        (lambda d: table(d, "direct").update(base_default_next="direct"), "loops"),
        (lambda d: table(d, "direct").update(max_size="1); abort("), "expected a number"),
        (lambda d: d["parsers"][0]["parse_states"][0]["transitions"][0].update(next_state="start"), "loops"),
        (add_step("resubmit"), "primitive 'resubmit'"),
        (add_step("assign", RESULT, operation("/", WIDE, WIDE)), "operator '/'"),
        (add_step("assign", RESULT, operation("<", operation("*", WIDE, WIDE), WIDE)), "wider than 128"),
        (add_step("assign", field("standard_metadata", "mcast_grp"), RESULT), "mcast_grp"),
        (lambda d: d.pop("parsers"), "not valid BMv2 JSON"),
    ],
)
def test_refusals_name_their_cause(change, named):
    with pytest.raises(ProgramError) as refusal:
        translated(change)
    assert named in str(refusal.value)


@pytest.mark.parametrize(
    ("hint", "named"),
    [
        (("rare_headers", "probe", "missing"), "'missing', which is not a header"),
        (("prefetch_despite", "missing"), "'missing', which is not a header"),
        (("usual_values", "missing", 0), "'missing', which is not one field"),
        (("usual_headers_for_some", "missing"), "'missing', which is not a header"),
        (("usual_actions", "masked", "send"), "'send', which 'masked' cannot run"),
        (("usually_empty", "direct"), "'direct', which is no table with a constant default"),
        (("usually_ignored", "probe.missing"), "'probe.missing', which is no header's field"),
    ],
)
def test_a_hint_about_nothing_is_refused(hint, named):
    config = with_hint(program("tables"), *hint)
    with pytest.raises(ProgramError, match=named):
        translate(config.p4_device_config, config.p4info)


def test_a_fifth_further_kind_of_packet_is_refused():
    config = program("tables")
    for kind in "abcde":
        with_hint(config, f"usual_headers_for_{kind}", "probe")
    with pytest.raises(ProgramError, match="more than 4 further kinds"):
        translate(config.p4_device_config, config.p4info)


@pytest.mark.parametrize("config", [b"", b"\xff\xfe\xfd", b"[]", b"{}", b"[" * 100_000])
def test_what_is_not_a_program_is_refused(config):
    with pytest.raises(ProgramError, match="not valid BMv2 JSON"):
        translate(config, p4i.P4Info())


def leaves(node):
    for key, child in node.items() if isinstance(node, dict) else enumerate(node):
        if isinstance(child, dict | list):
            yield from leaves(child)
        else:
            yield node, key


@pytest.mark.parametrize("name", ["tables", "language", "externs"])
def test_text_in_any_place_is_refused_or_stays_out_of_the_c(name):
    rng = random.Random(name)

    def plant(document):
        node, key = rng.choice(list(leaves(document)))
        node[key] = "PLANTED"

    sources = []
    for _ in range(150):
        try:
            sources.append(translated(plant, name))
        except ProgramError:
            continue
    assert sources and not any("PLANTED" in source for source in sources)


def test_names_do_not_change_the_c():
    config = program("language")
    renamed = config.p4_device_config.replace(b"summed", b"*/ PLANTED")
    assert translate(renamed, config.p4info) == translate(config.p4_device_config, config.p4info)
