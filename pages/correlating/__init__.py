"""The jobs of the CESSM page."""
