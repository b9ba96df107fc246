"""Current GO releases and published benchmarks, downloaded from a fixed catalogue."""
