"""A node of a cluster. Only a controller with a shared store loads this."""

from lwaftr._service.cluster.head import SharedHead
from lwaftr._service.cluster.joining import join
from lwaftr._service.cluster.nodes import Nodes

__all__ = ["Nodes", "SharedHead", "join"]
