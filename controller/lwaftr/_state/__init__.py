"""The store: a log of every change to the bindings and records."""

from lwaftr._domain import RECORD_BYTES, pack, unpack
from lwaftr._state import audit, backups, history
from lwaftr._state.folder import InUseError
from lwaftr._state.log import Entry, new_stamp
from lwaftr._state.packing import PackedChange, difference, pack_change, without
from lwaftr._state.store import FileNotes, Store, open_store
from lwaftr._state.touches import Touch
