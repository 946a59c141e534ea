"""The lwAFTR controller. Its public interfaces are the `lwaftr` command and the HTTP API."""
