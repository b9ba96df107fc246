"""Runs any measure over pair lists, matrices and nearest neighbours."""
