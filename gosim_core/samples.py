"""Sample inputs for the bundled example."""

from pathlib import Path

import pandas as pd

from gosim_core.errors import InputError
from gosim_core.io.atomic import atomic_path
from gosim_core.io.example import EXAMPLE_ANNOTATIONS, EXAMPLE_ONTOLOGY, EXAMPLE_PFAM_EC
from gosim_core.io.writers import table_bytes
from gosim_core.loading import load
from gosim_core.partners import interactions

SAMPLE_PAIRS = [
    ("TP53", "MDM2"),
    ("BRCA1", "BARD1"),
    ("CDK1", "CCNB1"),
    ("EGFR", "GRB2"),
    ("BCL2", "BAX"),
    ("HBA1", "HBB"),
    ("TP53", "HBB"),
    ("BRCA1", "ALB"),
    ("CDK1", "COL1A1"),
    ("EGFR", "RPL3"),
]
SAMPLE_SETS = {
    "DNA repair": ["BRCA1", "BRCA2", "RAD51", "PALB2", "XRCC2", "XRCC3", "MRE11", "NBN"],
    "glycolysis": ["HK1", "GPI", "PFKM", "GAPDH", "TPI1", "PGK1", "ENO1", "PKM"],
    "ribosome": ["RPL3", "RPL4", "RPL5", "RPL7", "RPS2", "RPS5", "RPS8", "RPS9"],
    "apoptosis": ["BAX", "BAK1", "BCL2", "BID", "CASP3", "CASP8", "CASP9", "APAF1"],
}
SAMPLE_GENES = [gene for genes in SAMPLE_SETS.values() for gene in genes]
SAMPLE_TERMS = [
    *("GO:0006915", "GO:0012501", "GO:0097190", "GO:0097193"),  # cell death
    *("GO:0006281", "GO:0006302", "GO:0000724", "GO:0006974"),  # DNA repair
    *("GO:0006096", "GO:0006090", "GO:0006006"),  # sugar metabolism
]
SAMPLE_TERM_PAIRS = ["GO:0006915\tGO:0012501", "GO:0006281,GO:0006915\tGO:0006302", "GO:0006096\tGO:0006281"]


def write_samples(folder: Path) -> dict[Path, str]:
    """Write the files and say what each is. A different file of the same name is never replaced."""
    sets = ["\t".join([name, "sample", *genes]) for name, genes in SAMPLE_SETS.items()]
    files = {
        "pairs.tsv": ("gene pairs", table_bytes(pd.DataFrame(SAMPLE_PAIRS, columns=["gene_a", "gene_b"]))),
        "interactions.tsv": (
            "interacting pairs that three or more papers report",
            table_bytes(interactions(load())[["gene_a", "gene_b"]]),
        ),
        "genes.txt": ("a gene list", _lines(SAMPLE_GENES)),
        "sets.gmt": ("the same genes as named sets", _lines(sets)),
        "terms.txt": ("a list of GO terms", _lines(SAMPLE_TERMS)),
        "term_pairs.tsv": ("pairs of term sets", _lines(SAMPLE_TERM_PAIRS)),
        EXAMPLE_PFAM_EC.name: ("Pfam families and EC numbers", EXAMPLE_PFAM_EC.read_bytes()),
        EXAMPLE_ONTOLOGY.name: ("the ontology", EXAMPLE_ONTOLOGY.read_bytes()),
        EXAMPLE_ANNOTATIONS.name: ("the human annotations", EXAMPLE_ANNOTATIONS.read_bytes()),
    }
    try:
        folder.mkdir(parents=True, exist_ok=True)
        taken = [name for name, (_, content) in files.items() if _differs(folder / name, content)]
    except OSError as error:
        raise InputError(str(folder), f"cannot be used as a folder ({error.strerror}).") from None
    if taken:
        raise InputError(
            str(folder), f"it already has a different {', '.join(taken)}. Choose another folder."
        )
    for name, (_, content) in files.items():
        with atomic_path(folder / name) as partial:
            partial.write_bytes(content)
    return {folder / name: description for name, (description, _) in files.items()}


def _lines(lines: list[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()


def _differs(path: Path, content: bytes) -> bool:
    return path.exists() and path.read_bytes() != content
