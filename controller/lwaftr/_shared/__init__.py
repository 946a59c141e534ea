"""The log that the nodes of a cluster share. Only a node that has one loads this, and psycopg with it."""

from lwaftr._shared.copies import DivergedError, catch_up, fill, give_back
from lwaftr._shared.postgres import Address, Node, SharedLog
