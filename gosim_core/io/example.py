"""The bundled example: GO and the human annotations of January 2019."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the files inside the package; a clone keeps them in data/.
EXAMPLE_DIR = _PACKAGE / "example" if (_PACKAGE / "example").is_dir() else _PACKAGE.parent / "data"
EXAMPLE_ONTOLOGY = EXAMPLE_DIR / "go.obo.gz"
EXAMPLE_ANNOTATIONS = EXAMPLE_DIR / "human.gaf.gz"
EXAMPLE_PFAM_EC = EXAMPLE_DIR / "pfam_ec.tsv"
EXAMPLE_CREDIT = "Gene Ontology Consortium and UniProt-GOA, CC BY 4.0"
