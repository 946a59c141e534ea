"""A P4Runtime client, and the schema of whatever program the switch runs. It knows no lwAFTR."""

from lwaftr._p4runtime.client import (
    PORTS_METHOD,
    AlreadyControlledError,
    Client,
    Endpoint,
    Pipeline,
    Tls,
    WriteRefusedError,
)
from lwaftr._p4runtime.election import Heartbeat
from lwaftr._p4runtime.rows import (
    DELETE,
    INSERT,
    MODIFY,
    Inserts,
    Step,
    Steps,
    Table,
    Ternaries,
    Write,
    difference,
)
from lwaftr._p4runtime.schema import Schema
from lwaftr._p4runtime.tables import Tables
