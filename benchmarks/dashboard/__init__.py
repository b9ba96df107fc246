"""Starts dashboards and visits them, for the server benchmark and the tests."""
