"""What the pipeline cannot do: neighbours, ICMP, fragments. It does no I/O and has no clock of its own."""

from lwaftr._slowpath import fragments, neighbours
from lwaftr._slowpath.explain import explain_frames, explain_port
from lwaftr._slowpath.path import SlowPath
