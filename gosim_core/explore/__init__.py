"""Clusters, maps and rankings of gene lists and term lists."""
