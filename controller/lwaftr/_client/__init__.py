"""Where the controller's API is, and a client for it. It imports little, so that commands start quickly."""

from lwaftr._client.address import VARIABLE, listening, named_socket, serving_socket, socket_path, sockets_for
from lwaftr._client.api import REMOVAL_HEADER, Api, Query
