"""What the pipeline cannot do: neighbours, ICMP, fragments. It does no I/O and has no clock of its own."""

from lwaftr._slowpath.path import SlowPath

__all__ = ["SlowPath"]
