"""Scores against reference similarities, as the CESSM server judges them (Pesquita et al. 2009)."""
