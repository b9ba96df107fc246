"""Figures for pages and notebooks alike. A module named after a call draws that call's result."""
