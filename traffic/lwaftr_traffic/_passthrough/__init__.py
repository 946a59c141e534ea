"""The softswitch with a pipeline that only forwards, as a baseline for load tests."""
