import random

import pytest
from service_support import softwires

from lwaftr._domain import BindingTable, Change, ConflictError, Edit, Records, Step, attached_key
from lwaftr._service.steps import completed, undoing

ALICE, BOB = softwires(2)
LIMIT = "softwire/limit"


def test_records_are_a_mapping_that_is_never_altered():
    rng, states = random.Random(1), [(Records(), {})]
    for _ in range(200):
        records, model = states[-1]
        wanted = {
            str(rng.randrange(40)): rng.choice([None, b"", b"a", b"b"]) for _ in range(rng.randrange(9))
        }
        later = records.changed(records.edit("kind", key, value) for key, value in wanted.items())
        states.append((later, {key: value for key, value in (model | wanted).items() if value is not None}))
    for records, model in states:
        other, its_model = rng.choice(states)
        assert records.of("kind") == model and bool(records.kinds()) == bool(model)
        assert records.changed(records.edits_to(other, "kind")).of("kind") == its_model


@pytest.mark.parametrize(
    ("successors", "given", "left"),
    [
        ([], None, None),
        ([], b"old", None),
        ([ALICE._replace(b4=5)], None, None),
        ([ALICE._replace(b4=5)], b"old", b"old"),
        ([ALICE._replace(br=5)], None, b"old"),
    ],
)
def test_an_attached_record_goes_with_its_holder(successors, given, left):
    records = Records().changed(Edit(LIMIT, attached_key(each), None, b"old") for each in (ALICE, BOB))
    after, edits = BindingTable([BOB, *successors]), [Edit(LIMIT, attached_key(ALICE), None, given)]
    step = completed(Step(Change([ALICE], successors), edits if given else []), after, records)
    later = records.changed(step.edits)
    assert [later.get(LIMIT, attached_key(each)) for each in (ALICE, BOB)] == [left, b"old"]
    assert later.changed(undoing(step, after, later).edits).of(LIMIT) == records.of(LIMIT)


def test_a_record_that_was_edited_again_is_not_undone():
    step = Step(edits=[Edit("pool", "a", None, b"1")])
    with pytest.raises(ConflictError, match="pool record a"):
        undoing(step, BindingTable(), Records().changed([Edit("pool", "a", None, b"2")]))
