"""Load generators, the ramp, statistics and reports behind `lwaftr`. Every module is private."""
