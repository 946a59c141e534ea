"""The store: bindings, filters and their history."""

from lwaftr._state.packing import difference, pack, unpack, without
from lwaftr._state.store import Rules, Store, Tenure, open_store
