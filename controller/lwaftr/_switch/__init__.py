"""Switches: describing a target, starting one, and keeping it in step over P4Runtime."""
