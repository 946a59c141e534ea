"""`lwaftr run`: the controller as a service, and the client of its API.

A change takes one road: `api` reads it, `edits` plans it, `ledger` writes it to `store` and only then to
the table in memory, and `fleet` has every switch follow. `daemon` starts and stops the whole.
"""
