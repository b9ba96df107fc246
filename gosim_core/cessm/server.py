"""What the CESSM server reported for its own 11 measures on its 2008 pairs."""

import hashlib

import pandas as pd

SERVER_SOURCE = (
    "The CESSM server (Pesquita et al. 2009), quoted from its replies in the repository itraveribon/OnSim. "
    "It followed all relations and took information content from all of UniProt, "
    "so only measures without information content can match it closely."
)
SERVER_REFERENCES = ["ECC", "Pfam", "SeqSim"]
# The measures whose printed resolution is recognisably the top bin. Some of the others' look like a range.
PRINTED_AS_TOP_BIN = ["simGIC", "simUI"]

_PAIR_COUNT = 13_430
_PAIRS_SHA256 = "e88c7a899127df0205e8520bd907e51f45809069ac3ea68cadf0597ef9118f18"
_FIGURES = [
    ("BP", "simGIC", 0.3981, 0.4547, 0.7733, 0.8373),
    ("BP", "simUI", 0.4023, 0.4505, 0.7304, 0.8628),
    ("BP", "Resnik avg", 0.3022, 0.3232, 0.4068, 0.3367),
    ("BP", "Resnik max", 0.3076, 0.2627, 0.3027, 0.6452),
    ("BP", "Resnik BMA", 0.4444, 0.4588, 0.7397, 0.9004),
    ("BP", "Lin avg", 0.3041, 0.2866, 0.3407, 0.3706),
    ("BP", "Lin max", 0.3134, 0.2064, 0.2540, 0.4589),
    ("BP", "Lin BMA", 0.4352, 0.3727, 0.6369, 0.9327),
    ("BP", "Jiang avg", 0.1931, 0.1732, 0.2164, 0.1452),
    ("BP", "Jiang max", 0.2541, 0.1649, 0.2350, 0.2328),
    ("BP", "Jiang BMA", 0.3707, 0.3319, 0.5864, 0.3346),
    ("CC", "simGIC", 0.3613, 0.4974, 0.7500, 0.9001),
    ("CC", "simUI", 0.3757, 0.5214, 0.6721, 0.9338),
    ("CC", "Resnik avg", 0.3267, 0.4170, 0.4991, 0.4596),
    ("CC", "Resnik max", 0.2922, 0.3778, 0.4845, 1.0000),
    ("CC", "Resnik BMA", 0.3777, 0.4931, 0.7113, 0.9167),
    ("CC", "Lin avg", 0.3293, 0.4199, 0.4390, 0.5138),
    ("CC", "Lin max", 0.2636, 0.3504, 0.4241, 1.0000),
    ("CC", "Lin BMA", 0.3683, 0.4851, 0.6398, 0.9359),
    ("CC", "Jiang avg", 0.2161, 0.2453, 0.3445, 0.2313),
    ("CC", "Jiang max", 0.1817, 0.2110, 0.3339, 0.2491),
    ("CC", "Jiang BMA", 0.2599, 0.3124, 0.5014, 0.3099),
    ("MF", "simGIC", 0.6220, 0.6381, 0.7172, 0.9559),
    ("MF", "simUI", 0.6366, 0.6181, 0.5925, 0.9672),
    ("MF", "Resnik avg", 0.3964, 0.4404, 0.5014, 0.4149),
    ("MF", "Resnik max", 0.4539, 0.1815, 0.1246, 0.3806),
    ("MF", "Resnik BMA", 0.6027, 0.5718, 0.6683, 0.9577),
    ("MF", "Lin avg", 0.4227, 0.4475, 0.4698, 0.4512),
    ("MF", "Lin max", 0.4535, 0.1805, 0.1205, 0.2483),
    ("MF", "Lin BMA", 0.6417, 0.5639, 0.6063, 0.5705),
    ("MF", "Jiang avg", 0.3415, 0.3323, 0.2980, 0.1753),
    ("MF", "Jiang max", 0.3625, 0.1282, 0.1042, 0.0839),
    ("MF", "Jiang BMA", 0.5613, 0.4909, 0.5459, 0.2409),
]


def is_cessm_2008(pairs: pd.DataFrame) -> bool:
    """Whether these are the server's pairs, in any order."""
    if len(pairs) != _PAIR_COUNT:
        return False
    lines = sorted(
        "\t".join(sorted(pair))
        for pair in zip(pairs["gene_a"].tolist(), pairs["gene_b"].tolist(), strict=True)
    )
    return hashlib.sha256("\n".join(lines).encode()).hexdigest() == _PAIRS_SHA256


def server_figures() -> pd.DataFrame:
    return pd.DataFrame(_FIGURES, columns=["aspect", "measure", *SERVER_REFERENCES, "resolution"])
