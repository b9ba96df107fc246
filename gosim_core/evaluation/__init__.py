"""Judges measures against interactions and reference similarities."""
