import numpy as np
import pandas as pd
import pytest

from gosim_core import InputError
from gosim_core.io import text
from gosim_core.io.gene_lists import read_gene_sets, read_genes
from gosim_core.io.term_sets import read_term_pairs, read_terms
from tests.io.files import GAF, STORED, A, B, C, upload, workbook


@pytest.mark.parametrize(
    "content",
    [
        "ID1 NA 007 ID1",
        'ID1, "NA";\n007\t|ID1\n',
        "Gene symbol\nID1\nNA\n007\nID1\n",
        "logFC,gene,note\n1.5,ID1,a b\n2,NA,c\n-1,007,d\n0,ID1,e\n",
        "ID1\t1.5\nNA\t2\n007\t3\nID1\t4\n",
        workbook([["ID1"], ["NA"], ["007"], ["ID1"]]),
        *(store("ID1\nNA\n007\nID1\n") for store in STORED.values()),
    ],
)
def test_gene_lists(content):
    assert read_genes(upload(content)) == ["ID1", "NA", "007", "ID1"]


def test_gene_sets():
    gmt = "DNA repair\t\tBRCA1\tRAD51\t\ndeath\thttps://example.invalid\tBAX\n"
    assert read_gene_sets(upload(gmt)) == {"DNA repair": ["BRCA1", "RAD51"], "death": ["BAX"]}
    assert read_gene_sets(upload("BAX\nBID\n", "mine.txt")) == {"mine": ["BAX", "BID"]}
    with pytest.raises(InputError, match="line 3: a second set"):
        read_gene_sets(upload(gmt + "death\t\tBID\n"))


def test_term_pairs():
    expected = [([A, B], [C]), ([A], [B])]
    for content in (
        f"{A},{B}\t{C}\n{A}\t{B}\n",
        f'first,second\n"{A}, {B}",{C}\n{A},{B}\n',
        f"{A},{B} {C}\n{A} {B}",
    ):
        assert read_term_pairs(upload(content)) == expected
    assert read_term_pairs([(f"{A},{B}", [C]), (A, B)]) == expected
    assert read_term_pairs(upload(f"{A},{B}\n")) == expected[1:]


def test_terms_of_an_enrichment_result():
    assert read_terms(upload(f"term,p\n{B}~cell death,0.01\nrepair ({A}),0.02\n{B},0.5\n")) == [B, A]


@pytest.mark.parametrize(
    ("reader", "content", "cause"),
    [
        (read_genes, " \n", "empty"),
        (read_genes, GAF, "not a list of genes"),
        (read_terms, "TP53", "no GO id"),
        (read_term_pairs, f"{A}\t{B}\n{C}\n", "line 2"),
    ],
)
def test_unusable_files(reader, content, cause):
    with pytest.raises(InputError, match=f"^file.txt: .*{cause}"):
        reader(upload(content))


GENES = ["TP53", "ATM", "BAX", "BID", "HBB"]


def table(header, form):
    return header + "".join(form.format(gene, n=n) + "\n" for n, gene in enumerate(GENES, 1))


@pytest.mark.parametrize(
    "content",
    [
        table('"","x"\n', '"{n}","{}"'),
        table('"x"\n', '"{n}" "{}"'),
        table("x\n", "{}"),
        table(",0\n", "{n},{}"),
        table("baseMean\tlogFC\tsymbol\n", "ENSG{n}\t{n}.5\t0.1\t{}"),
        table("Details,Values\ngene,logFC\n", "{},0.{n}"),
        table("", "{}\ttumor protein"),
        table("My gene list\n", "{}"),
    ],
)
def test_gene_lists_from_r_and_pandas_and_with_descriptions(content):
    assert read_genes(upload(content)) == GENES


def test_one_measured_gene():
    assert read_genes(upload("TP53\t2.1\n")) == ["TP53"]


def test_genes_in_an_index_or_a_column_vector():
    assert read_genes(pd.DataFrame({"logFC": 0.5}, index=GENES)) == GENES
    assert read_genes(pd.DataFrame({"logFC": 0.5}, index=[7157, 472])) == ["7157", "472"]
    assert read_genes(pd.DataFrame({"hits": [7157, 472]}, index=[4, 9])) == ["7157", "472"]
    assert read_genes(np.array(GENES)[:, None]) == GENES


def test_a_table_of_measurements_is_one_set():
    assert read_gene_sets(upload(table("gene\tlogFC\tp\n", "{}\t1.5\t0.0{n}"), "up.tsv")) == {"up": GENES}


def test_mouse_symbols_between_mixed_separators_are_no_description():
    assert len(read_genes(upload("Trp53, Gapdh Actb\nMdm2, Nanog Pparg\n"))) == 6


def test_gene_sets_under_a_title_or_without_tabs():
    gmt = "repair\t\tBRCA1\tRAD51\ndeath\tprogrammed\tBAX\n"
    assert read_gene_sets(upload("My two sets\n" + gmt)) == read_gene_sets(upload(gmt))
    with pytest.raises(InputError, match="without its tabs"):
        read_gene_sets(upload(gmt.replace("\t", ",")))
    assert read_gene_sets(upload("BAX,BID,Trp53\nBAD,BAK1,FAS\n", "a.txt")) == {
        "a": ["BAX", "BID", "Trp53", "BAD", "BAK1", "FAS"]
    }


@pytest.mark.parametrize(
    "content",
    [
        "logFC\tpadj\nTP53\t1.2\t0.01\nMDM2\t-2\tNA\n",
        '"logFC" "padj"\n"TP53" 1.2 0.01\n"MDM2" -2 0.03\n',
        '"","logFC"\n"TP53",1.2\n"MDM2",3\n',
        "logFC\nTP53\t1.2\nMDM2\t-2\n",
        "Details\tValues\ngene\tlogFC\nTP53\t1.2\nMDM2\t-2\n",
        "hits\n1\tTP53\n2\tMDM2\n",
    ],
)
def test_short_tables_with_row_names_or_two_header_rows(content):
    assert read_genes(upload(content)) == ["TP53", "MDM2"]


@pytest.mark.parametrize("first", ["TP53", "Actb", "tp53"])
def test_a_first_gene_without_its_measurement_is_no_heading(first):
    assert read_genes(upload(f"{first}\nMDM2\t1.2\nATM\t3\n"))[0] == first


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("IL-1β", "utf-8"), ("ΔNp63", "utf-8"), ("Веда", "utf-8"), ("ΔNp63", "utf-16"), ("Müller", "cp1252")],
)
def test_a_rare_letter_in_a_short_file(name, encoding):
    assert read_genes(upload(f"gene\tlogFC\n{name}\t1.5\nMDM2\t-2.1\n".encode(encoding))) == [name, "MDM2"]


@pytest.mark.parametrize("shift", [0, 1])
@pytest.mark.parametrize("start", ["IL-1β", "IL-1b"])
def test_a_letter_cut_by_the_end_of_the_sample_or_beyond_it(start, shift):
    head = f"{start}\n".encode()
    content = head + b"\n" * (text._SAMPLE - len(head) - shift) + "β2M\n".encode()
    assert text.read_text(upload(content), len(content)).split() == [start, "β2M"]
