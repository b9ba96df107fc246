"""The comparisons of the HVSM paper (Zhang et al. 2018) and the spgk paper (Alvarez et al. 2011)."""
