"""Small files in each format, around an ontology of two aspects."""

import bz2
import gzip
import io
import lzma
import zipfile

import gosim_core as gosim
from gosim_core import Upload
from gosim_core.model.fates import Fate

BP, MF = "GO:0008150", "GO:0003674"
A, B, C, F = (f"GO:000000{number}" for number in range(1, 5))
ALT, REPLACED, RETIRED = "GO:0000011", "GO:0000021", "GO:0000022"


def term(identifier, *lines, namespace="biological_process"):
    tags = [f"id: {identifier}", f"name: term {identifier}", *[f"namespace: {namespace}"] * bool(namespace)]
    return "\n".join(["", "[Term]", *tags, *lines, ""])


OBO = (
    "format-version: 1.2\ndata-version: releases/2024-01-17\n"
    + term(BP)
    + term(MF, namespace="molecular_function")
    + term(A, f"is_a: {BP} ! the root", f"alt_id: {ALT}")
    + term(B, f"is_a: {A}")
    + term(C, f"is_a: {BP}", f"relationship: part_of {A} ! a whole")
    + term(F, f"is_a: {MF}", namespace="molecular_function")
    + term(REPLACED, "is_obsolete: true", f"replaced_by: {B}")
    + term(RETIRED, "is_obsolete: true", f"consider: {B}")
)


def gaf_row(gene, go, code="IDA", *, symbol="", qualifier="", synonyms="", taxon="taxon:9606", **more):
    cells = [more.get("db", "UniProtKB"), gene, symbol or gene.lower(), qualifier, go]
    cells += [
        more.get("reference", "PMID:1"),
        code,
        more.get("partner", ""),
        "P",
        more.get("name", "a protein"),
    ]
    return "\t".join([*cells, synonyms, "protein", taxon, "20240101", "UniProt", "", ""]) + "\n"


def gaf(*rows):
    return "!gaf-version: 2.2\n!date-generated: 2024-02-03\n" + "".join(rows)


GAF = gaf(
    gaf_row("P04637", A, symbol="TP53", synonyms="P53|LFS1"),
    gaf_row("P04637", F, "IEA", symbol="TP53", synonyms="P53|LFS1"),
    gaf_row("Q00987", B, symbol="MDM2"),
    gaf_row("P38398", C, "IMP", symbol="BRCA1"),
)
GAF_ROWS = {("P04637", A), ("P04637", F), ("Q00987", B), ("P38398", C)}


def upload(content, name="file.txt"):
    return Upload(name, content if isinstance(content, bytes) else content.encode())


def load(*annotations, obo=OBO, **options):
    files = [upload(content, f"annotations{number}.txt") for number, content in enumerate(annotations)]
    return gosim.load(upload(obo, "go.obo"), files, **options)


def kept(data):
    """The (gene id, current term) pairs that count."""
    rows = data.fates == Fate.KEPT
    terms = data.resolved_terms[0][data.annotations.term[rows]]
    pairs = zip(data.annotations.gene[rows], terms, strict=True)
    return {(data.genes.ids[gene], data.ontology.ids[term]) for gene, term in pairs}


def zipped(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def workbook(rows):
    from openpyxl import Workbook

    book, stream = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(stream)
    return stream.getvalue()


# The ways of storing a text that leave it the same text.
STORED = {
    "plain": str.encode,
    "gzip": lambda text: gzip.compress(text.encode(), mtime=0),
    "bz2": lambda text: bz2.compress(text.encode()),
    "xz": lambda text: lzma.compress(text.encode()),
    "Mac zip": lambda text: zipped({"d/": "", "d/file": text, "__MACOSX/d/._file": b"\0\5\26\7"}),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "gzipped UTF-16": lambda text: gzip.compress(text.encode("utf-16"), mtime=0),
    "Windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "old Mac": lambda text: text.replace("\n", "\r").encode(),
    "no last line end": lambda text: text.rstrip("\n").encode(),
    "empty rows": lambda text: ("\n" + text.replace("\n", "\n \n\n")).encode(),
}
