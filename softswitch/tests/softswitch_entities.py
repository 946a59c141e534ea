"""What the P4Runtime tests on tables.p4 share."""

import pytest
from finsy.proto import p4r

departs = pytest.mark.bmv2_departs
INVALID = "INVALID_ARGUMENT"


def encoded(entities):
    return sorted(entity.SerializeToString() for entity in entities)


def counter(client, name, index=None, **fields):
    position = None if index is None else {"index": index}
    return p4r.Entity(counter_entry={"counter_id": client.id(name), "index": position, **fields})


def default(client, table, *action, **fields):
    return client.entry(table, None, *action, is_default_action=True, **fields)
