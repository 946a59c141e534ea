"""`lwaftr run`: the controller as a service.

A change takes one road: `api` reads it, `edits` plans it, `transactions` stores it, and every switch follows.
`daemon` starts and stops the whole.
"""

from lwaftr._service.daemon import Membership, Options, run
from lwaftr._service.management import TRACE
from lwaftr._service.mirror import open_tap
from lwaftr._service.remote import listen_on, open_remote, read_tls
from lwaftr._service.source import ConfigurationFile
