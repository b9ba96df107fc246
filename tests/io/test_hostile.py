"""Damaged and oversized input ends in a result or in our own error, and in bounded memory."""

import gzip
import random
import tracemalloc

import pytest

from gosim_core import GosimError, InputError
from gosim_core.io import limits, text
from gosim_core.io.gene_lists import read_gene_sets, read_genes
from gosim_core.io.pairs import read_pair_table, read_pairs
from gosim_core.io.term_sets import read_term_pairs
from tests.io.files import GAF, OBO, STORED, A, B, C, load, upload, workbook, zipped

PAIRS = 'gene_a,gene_b,label\nTP53,MDM2,1\n"BRCA1",BAX,0\nA,B,yes\n'
READERS = {
    "ontology": (lambda content: str(load(GAF, obo=content).report), OBO),
    "GAF": (lambda content: str(load(content).report), GAF),
    "GPAD": (load, f"MGI:1\t\tRO:1\t{A}\tPMID:1\tECO:0000353\tMGI:1\t\t2024-01-01\tMGI\t\t\n" * 3),
    "table": (load, f"gene;Gene name;GO;evidence\ng1;a b;{A},{B};IEA\ng2;c;{C};IDA\n"),
    "id map": (lambda content: load(GAF, id_map=upload(content)), "from\tto\nE1\tP04637\nE2\tMDM2\n"),
    "pairs": (lambda content: read_pairs(upload(content), labelled=True), PAIRS),
    "pair table": (lambda content: read_pair_table(upload(content)), PAIRS),
    "genes": (lambda content: read_genes(upload(content)), "gene score\nTP53 1\nMDM2 2\n"),
    "sets": (lambda content: read_gene_sets(upload(content)), "one\tx\tA\tB\ntwo\ty\tC\n"),
    "term pairs": (lambda content: read_term_pairs(upload(content)), f"{A},{B}\t{C}\n{A}\t{B}\n"),
}
PIECES = [*(bytes([byte]) for byte in b'\t\n\r ,;"#!:|[{\\\0\xff-1'), b"GO:", b"[Term]\n", "\xa0²".encode()]


def mutated(content, rng):
    content = bytearray(content)
    for _ in range(rng.randint(1, 6)):
        start = rng.randrange(len(content) + 1)
        stop = start + rng.choice([0, 0, 1, 1, 3, 20, len(content)])
        content[start:stop] = rng.choice([b"", rng.choice(PIECES), rng.randbytes(1), content[start:stop] * 2])
    return bytes(content)


@pytest.mark.parametrize("kind", READERS)
def test_mutated_files(kind):
    reader, clean = READERS[kind]
    rng = random.Random(kind)
    forms = [store(clean) for store in STORED.values()] + [clean.encode()] * 20
    forms.append(workbook(line.split("\t") for line in clean.splitlines()))
    reader(clean)
    refused = 0
    for _ in range(150):
        try:
            reader(mutated(rng.choice(forms), rng))
        except GosimError:
            refused += 1
    assert 0 < refused < 150


def peak_memory(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("megabyte", "cause"),
    [(b"A" * 2**20, "a line is over"), (b"\0" * 2**20, "binary"), (b"\n" * 2**20, "empty")],
)
def test_an_archive_of_ten_gigabytes_is_refused_in_little_memory(megabyte, cause):
    bomb = upload(gzip.compress(megabyte) * 10_000)

    def read():
        with pytest.raises(InputError, match=cause):
            read_pairs(bomb)

    assert peak_memory(read) < 300 << 20


@pytest.mark.parametrize(
    ("limit", "content"),
    [
        ("UPLOAD_BYTES", GAF),
        ("UPLOAD_TEXT_BYTES", gzip.compress(GAF.encode())),
        ("UPLOAD_TEXT_BYTES", zipped({"a": GAF})),
        ("WORKBOOK_BYTES", workbook([["g", A]])),
        ("SHEET_CELLS", workbook([["g", A, B]])),
        ("ROWS", GAF),
        ("COLUMNS", GAF),
        ("GENES", GAF),
    ],
)
def test_each_limit_is_enforced(monkeypatch, limit, content):
    from gosim_core.io.annotations import read_annotations

    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(InputError, match=r"^file.txt: .*(the limit|at most)"):
        read_annotations([upload(content)])


def test_an_ontology_past_its_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "ONTOLOGY_LINES", 20)
    with pytest.raises(InputError, match="more than 20 tag lines"):
        load(obo=OBO + "\n! not read before")


def test_a_zip_of_several_files_names_them():
    with pytest.raises(InputError, match=r"holds 2 \(a.gaf, b.gaf\)"):
        load(zipped({"a.gaf": GAF, "b.gaf": GAF}))


def test_memory_goes_with_the_distinct_annotations(monkeypatch):
    load(GAF)
    monkeypatch.setattr(text, "BLOCK", 1 << 18)
    small, large = (gzip.compress(GAF.encode() * 1000) * copies for copies in (8, 80))
    assert peak_memory(lambda: load(large)) < 1.5 * peak_memory(lambda: load(small))
