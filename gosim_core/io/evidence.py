"""Evidence as GO's codes, from the ECO ids that GPAD files give."""

import re

from gosim_core.io.tables import TextTable
from gosim_core.model.annotations import EVIDENCE_CODES

ECO_ID = re.compile(r"ECO:\d+", re.IGNORECASE)
ECO_TABLE_ADDRESS = "http://purl.obolibrary.org/obo/eco/gaf-eco-mapping-derived.txt"

_COMMON = {
    "EXP": (269,),
    "IDA": (314,),
    "IPI": (353,),
    "IMP": (315,),
    "IGI": (316,),
    "IEP": (270,),
    "HTP": (6056,),
    "HDA": (7005,),
    "HMP": (7001,),
    "HGI": (7003,),
    "HEP": (7007,),
    "IBA": (318,),
    "IBD": (319,),
    "IKR": (320,),
    "IRD": (321,),
    "ISS": (250,),
    "ISO": (266,),
    "ISA": (247,),
    "ISM": (255,),
    "IGC": (317,),
    "RCA": (245,),
    "TAS": (304,),
    "NAS": (303,),
    "IC": (305,),
    "ND": (307,),
    "IEA": (501, 7669, 249, 256, 259, 265, 313, 322, 323, 363, 364, 366, 7322),
}
COMMON_ECO_CODES = {f"ECO:{number:07}": code for code, numbers in _COMMON.items() for number in numbers}


def is_eco_table(table: TextTable) -> bool:
    return len(table.names) > 1 and all(
        ECO_ID.fullmatch(row[0]) and row[1] in EVIDENCE_CODES for row in table.sample[:5]
    )


def read_eco_table(table: TextTable) -> dict[str, str]:
    pairs = (value.split("\t") for block in table.blocks() for value in block.distinct(0, 1)[1])
    return {eco: code for eco, code in pairs if code in EVIDENCE_CODES}
