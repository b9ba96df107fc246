"""Readers for the files users bring, the writers, the cache and downloads."""
