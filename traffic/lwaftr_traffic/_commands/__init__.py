"""The commands that measure. `lwaftr` imports each by name, when it is called."""
