"""The lwAFTR controller. Its public interfaces are the `lwaftr` command and the HTTP API."""

import os

# gRPC logs even an orderly goodbye. Its failures reach the user as errors of ours.
os.environ.setdefault("GRPC_VERBOSITY", "NONE")
