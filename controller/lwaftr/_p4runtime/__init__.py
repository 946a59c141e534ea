"""A P4Runtime client, and the schema of whatever program the switch runs. It knows no lwAFTR."""

from lwaftr._p4runtime.client import (
    AlreadyControlledError,
    Client,
    Endpoint,
    Pipeline,
    Tls,
    WriteRefusedError,
)
from lwaftr._p4runtime.schema import DELETE, INSERT, MODIFY, Key, Kind, Rows, Schema, packet_out
from lwaftr._p4runtime.tables import Tables
