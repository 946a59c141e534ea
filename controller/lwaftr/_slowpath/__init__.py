"""The controller's end of the slow path, which is C: its configuration, its status and its two headers."""

from lwaftr._slowpath.headers import Injection, Punt
from lwaftr._slowpath.messages import Config, Status, StatusReader, ask, is_news, losses
