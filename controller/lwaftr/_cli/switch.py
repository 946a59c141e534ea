"""`lwaftr switch` is the softswitch's own command."""

from p4softswitch._command import command

__all__ = ["command"]
