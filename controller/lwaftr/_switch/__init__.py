"""Switches: describing a target, starting one, and keeping it in step over P4Runtime."""

import os

# gRPC logs even an orderly goodbye. Its failures reach the user as errors of ours.
os.environ.setdefault("GRPC_VERBOSITY", "NONE")
