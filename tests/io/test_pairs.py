from datetime import date

import numpy as np
import pandas as pd
import pytest

from gosim_core import GosimError, InputError
from gosim_core.io import text
from gosim_core.io.pairs import read_pair_table, read_pairs, stream_pairs
from gosim_core.io.tables import numbers, read_table
from tests.io.files import GAF, OBO, STORED, upload, workbook

ROWS = [["TP53", "MDM2", 1], ["NA", "007", 0], ["1e5", "NaN", 1], ["TP53", "MDM2", 1]]
HEADER = "gene_a\tgene_b\tlabel\n"


def lines(form, labels=(0, 1)):
    return "".join(form.format(a, b, labels[label], n=n) + "\n" for n, (a, b, label) in enumerate(ROWS))


def read(content, **options):
    return read_pairs(upload(content, "pairs.txt"), **{"labelled": True, **options}).to_numpy().tolist()


BODY = lines("{}\t{}\t{}")
SAVED = {
    "no header": BODY,
    "commas": lines("{},{},{}", ("FALSE", "True")),
    "spaces": lines("  {}   {} {} ", ("no", "Yes")),
    "semicolons, decimal commas": "Bait;Prey;Score;Class\n" + lines("{};{};0,5;{}", ("negative", "positive")),
    "quotes and padding": '"Protein 1", "Protein 2", "y"\n' + lines('"{}", " {} " , "{}"'),
    "title": "Screen of May, second run\n\n" + HEADER + BODY,
    "title, no header": "Pairs from the screen\n" + BODY,
    "title above spaces": "Pairs from the second screen\n" + lines("{} {} {}"),
    "Excel's hint": "sep=;\n" + lines("{};{};{}"),
    "comments": "# made by hand\n#" + HEADER + BODY + "# the end\n",
    "repeated header": "Block title\n" + HEADER + BODY.replace("\n1e5", "\n\nBlock title\n" + HEADER + "1e5"),
    "ragged": BODY.replace("0\n", "0\tseen twice\t\n") + "\t\t\n",
    "wrapped cell": HEADER[:-1] + "\tnote\n" + lines('{}\t{}\t{}\t"two\nlines"'),
    "other order": "label,note,gene2,gene1\n" + lines("{2},x,{1},{0}"),
    "pandas": ",left,right,truth\n" + lines("{n},{},{},{}", ("0.0", "1.0")),
    "R": '"bait" "prey" "label"\n' + lines('"{n}" "{}" "{}" {}'),
    "xlsx": workbook([["Results"], [], HEADER.split(), *ROWS]),
}


@pytest.mark.parametrize("way", STORED)
def test_every_way_of_storing(way):
    assert read(STORED[way](HEADER + BODY)) == ROWS


@pytest.mark.parametrize("way", SAVED)
def test_every_way_of_saving(way):
    assert read(SAVED[way]) == ROWS


@pytest.mark.parametrize(
    "content", ["ID1 TCF3\nA B", "y w\nto per", "gene1 gene2\ngene3 gene4", "1 2\n2 3", "A B"]
)
def test_genes_that_resemble_headings_or_row_numbers_stay(content):
    assert read(content) == [line.split() for line in content.splitlines()]


def test_scores_are_not_labels_and_an_incomplete_row_stays():
    assert read("A\tB\t1\nC\tD\t0.5\nE\n") == [["A", "B"], ["C", "D"], ["E", ""]]


def test_a_workbooks_numbers_and_dates_read_as_shown():
    assert read(workbook([[7157, date(2024, 9, 2)], [672, "BAX"]])) == [["7157", "2-Sep"], ["672", "BAX"]]


def test_unclear_columns_are_the_users_to_choose():
    content = "symbol_a,symbol_b,uniprot_a,uniprot_b,label\nTP53,MDM2,P04637,Q00987,0\n"
    with pytest.raises(InputError, match=r"not clear which two columns.*3 'uniprot_a'"):
        read(content)
    for columns in ("uniprot_a,UniProt B", "3,4,5", [3, "4"]):
        assert read(content, columns=columns) == [["P04637", "Q00987", 0]]
    with pytest.raises(InputError, match="no column '9'"):
        read(content, columns="1,9")


def test_interaction_databases():
    string = "protein1 protein2 fusion combined_score\n9606.E1 9606.E2 0 900\n9606.E1 9606.E3 1 150\n"
    assert read(string) == [["9606.E1", "9606.E2"], ["9606.E1", "9606.E3"]]
    headings = [f"{kind} Interactor {side}" for kind in ("Entrez Gene", "Official Symbol") for side in "AB"]
    biogrid = (
        "\t".join(["#BioGRID Interaction ID", *headings, "Score"]) + "\n103\t7157\t4193\tTP53\tMDM2\t1\n"
    )
    assert read(biogrid) == [["TP53", "MDM2"]]


def test_mitab_prefers_accessions_and_knows_refuted_pairs():
    def row(*names, negative="false"):
        return "\t".join([*names, 'psi-mi:"MI:0018"(two hybrid)', *["-"] * 28, negative]) + "\n"

    content = row("uniprotkb:P04637-2", "intact:EBI-1", "-", "x:y|uniprotkb:Q00987", "-", "-")
    content += row("x:1", "x:2", "-", "-", "x:BAX(gene name)", "-", negative="true")
    assert read(content, labelled=False) == [["P04637-2", "Q00987"], ["BAX", "x:2"]]
    assert read(content) == [["P04637-2", "Q00987"]]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("\n \n", "empty"),
        (HEADER, "no rows"),
        ("TP53\nMDM2\n", "two columns"),
        (GAF, "annotations, not pairs"),
        (OBO, "ontology, not pairs"),
        (HEADER + BODY + "A\tB\tmaybe\n", "line 6: the label 'maybe'"),
        ("TP53\tMDM2\tmaybe\n" + BODY, "line 1: the label 'maybe'"),
        ('A,B\nC,"D\nE,F\nG,H\n', "line 2: a quotation mark"),
        ("A,B,1,0\nC,D,0,1\n", "which column holds the labels"),
    ],
)
def test_unusable_files(content, cause):
    with pytest.raises(InputError, match=f"^pairs.txt: .*{cause}"):
        read(content)


def test_lists_and_frames():
    frame = pd.DataFrame(ROWS)
    named = frame.set_axis(["bait", "prey", "hit"], axis=1).set_axis([9, 9, 2, 1]).astype({"hit": bool})
    for pairs in (ROWS, iter(ROWS), np.array(ROWS), frame, named, named.astype("category")):
        assert read_pairs(pairs, labelled=True).to_numpy().tolist() == ROWS
    assert read_pairs(pd.DataFrame([[7157, 1.0], [672, None]])).to_numpy().tolist() == [
        ["7157", "1"],
        ["672", ""],
    ]
    assert list(read_pairs([]).columns) == ["gene_a", "gene_b"]


@pytest.mark.parametrize("pairs", [("TP53", "MDM2"), [("TP53",)], [1, 2], None])
def test_other_shapes_are_explained(pairs):
    with pytest.raises(GosimError, match="such as"):
        read_pairs(pairs)


def test_streaming_gives_the_same_pairs(monkeypatch):
    file = upload((HEADER + BODY * 5) * 10)
    monkeypatch.setattr(text, "BLOCK", 100)
    parts = list(stream_pairs(file))
    assert len(parts) > 10
    assert pd.concat(parts).to_numpy().tolist() == [row[:2] for row in ROWS] * 50


def test_other_columns_can_be_kept_and_read_as_numbers():
    table = read_pair_table(upload("SeqSim;protein1;protein2\n0,25;A;B\n-;C;D\n1e-3;E;F\n"))
    assert list(table.columns) == ["gene_a", "gene_b", "SeqSim"]
    np.testing.assert_equal(numbers(table["SeqSim"]).to_numpy(), [0.25, np.nan, 0.001])


def sorted_by_class(positive, negative, header=""):
    return header + "".join(f"G{n}\tH{n}\t{positive if n < 300 else negative}\n" for n in range(600))


@pytest.mark.parametrize("header", ["", "gene_a\tgene_b\tgold\n", "a\tb\tlabel\n"])
@pytest.mark.parametrize("classes", [("+", "-"), ("+", ""), ("WAHR", "FALSCH"), ("2", "1"), ("", "0")])
def test_unknown_labels_are_refused_though_one_class_fills_the_first_rows(classes, header):
    content = sorted_by_class(*classes, header)
    with pytest.raises(InputError, match="1/0, true/false"):
        read(content)
    with pytest.raises(InputError, match="1/0, true/false"):
        read_pairs(read_table(upload(content)), labelled=True)


def test_naming_the_genes_sets_aside_a_column_that_is_no_label():
    assert read(sorted_by_class("Y2H", "MS"), columns="1,2")[-1] == ["G599", "H599"]
    assert read(sorted_by_class("1", "2"), columns="1,2")[-1] == ["G599", "H599"]
    assert read(sorted_by_class("1", "0.5"))[-1] == ["G599", "H599"]
    with pytest.raises(InputError, match="line 6: the label 'maybe'"):
        read(HEADER + BODY + "A\tB\tmaybe\n", columns="1,2")


@pytest.mark.parametrize("labels", [("0E+00", "1E+00"), ("-1.00", "1,00"), (f"{0:.18e}", f"{1:.18e}")])
def test_labels_in_any_notation(labels):
    assert read(lines("{}\t{}\t{}", labels)) == ROWS


@pytest.mark.parametrize("content", ["ATM HBB\nID1 ID2", "ID1 ID3\nATM HBB", "C1orf2 C9orf3\nATM HBB"])
def test_no_pair_is_taken_for_a_header_or_a_title(content):
    assert read(content) == [line.split() for line in content.splitlines()]


@pytest.mark.parametrize(
    "start", ["x,y\n", "V1,V2\n", "0,1\n", "Column1,Column2\n", "Ligand,Receptor\n", '"V1","V2"\n"1",']
)
def test_stock_headers_are_no_genes(start):
    assert read(start + "TP53,MDM2\n") == [["TP53", "MDM2"]]


def test_row_numbers_are_no_labels():
    assert read(",left,right\n0,A,B\n1,C,D\n") == [["A", "B"], ["C", "D"]]


@pytest.mark.parametrize("separator", ["\t", ","])
def test_a_name_that_starts_like_a_comment_is_kept(separator):
    rows = [["![](x)", "TP53"], ["BAX", "BID"], ["![](y)", "MDM2"]]
    content = "! a comment\n" + "".join(separator.join(row) + "\n" for row in rows)
    assert read_pairs(upload(content)).to_numpy().tolist() == rows


@pytest.mark.parametrize(
    "content",
    [
        "left\tright\n1\tTP53\tMDM2\n2\tATM\tHBB\n",
        '"left" "right"\n"9" "TP53" "MDM2"\n"5" "ATM" "HBB"\n',
        "Pairs\nTP53,MDM2\nATM,HBB\n",
        "PPI,\nTP53,MDM2\nATM,HBB\n",
        "gene1\tgene2\nTP53\tMDM2\tphysical\nATM\tHBB\tgenetic\n",
    ],
)
def test_short_tables_with_row_numbers_titles_or_an_unnamed_column(content):
    assert read(content) == [["TP53", "MDM2"], ["ATM", "HBB"]]


def test_row_names_that_could_be_genes_need_a_choice():
    content = "gene1\tgene2\nr1\tTP53\tMDM2\nr2\tATM\tHBB\n"
    with pytest.raises(InputError, match="one more column of names than the header"):
        read(content)
    assert read(content, columns="2,3") == [["TP53", "MDM2"], ["ATM", "HBB"]]


def test_entrez_ids_under_a_short_title_are_no_row_numbers():
    pairs = read_pairs(upload("my pairs\n7157 4193 1\n472 3043 0\n")).to_numpy().tolist()
    assert pairs[-2:] == [["7157", "4193"], ["472", "3043"]]
