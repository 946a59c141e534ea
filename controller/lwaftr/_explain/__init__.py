"""Says what the lwAFTR would do, without a switch: a model of the pipeline, around the real slow path."""

from lwaftr._explain.trace import describe_copy, explain_frames, explain_port
