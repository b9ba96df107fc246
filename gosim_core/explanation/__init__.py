"""Why a pair of genes has its score."""
