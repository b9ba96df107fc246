"""Where data came from."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Source:
    name: str  # the file's name, without its folder
    sha256: str
    format: str
    release: str = ""  # a date as YYYY-MM-DD where the file states one


# Formats besides OBO, GAF, GPAD and gene2go.
TABLE, GPI, ECO_TABLE, ID_MAP = "table", "GPI", "ECO table", "id map"
