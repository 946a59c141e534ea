"""What the P4 program means: its verdicts, its counters, and the rows that express a configuration."""
