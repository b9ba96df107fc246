import pandas as pd
import pytest

import gosim_core as gosim
from gosim_core import GosimError, InputError
from gosim_core.io import text
from gosim_core.results import provenance
from tests.io.files import (
    ALT,
    BP,
    GAF,
    GAF_ROWS,
    OBO,
    REPLACED,
    RETIRED,
    STORED,
    A,
    B,
    C,
    F,
    gaf,
    gaf_row,
    kept,
    load,
    upload,
    workbook,
)


def gpad_1(gene, go, eco="ECO:0000314", qualifier="involved_in"):
    return f"MGI\t{gene}\t{qualifier}\t{go}\tPMID:1\t{eco}\t\t\t20240101\tMGI\t\t\n"


def gpad_2(gene, go, eco="ECO:0000314", negation=""):
    return f"MGI:{gene}\t{negation}\tRO:0002331\t{go}\tPMID:1\t{eco}\t\t\t2024-01-01\tMGI\t\t\n"


GENE2GO = (
    "#tax_id\tGeneID\tGO_ID\tEvidence\tQualifier\tGO_term\tPubMed\tCategory\n"
    f"9606\t7157\t{A}\tIDA\tinvolved_in\ta\t1|2\tProcess\n"
    f"9606\t7157\t{B}\tIDA\tNOT involved_in\tb\t-\tProcess\n"
    f"9606\t4193\t{C}\t-\t-\tc\t-\tProcess\n"
    f"10090\t22059\t{A}\tIEA\tinvolved_in\ta\t-\tProcess\n"
)


@pytest.mark.parametrize("way", STORED)
def test_every_way_of_storing_a_gaf(way):
    data = load(STORED[way](GAF.replace("a protein", "Müller's protein")))
    assert (kept(data), data.report.rows_read, data.annotations.sources[0].release) == (
        GAF_ROWS,
        4,
        "2024-02-03",
    )


def test_content_counts_and_not_the_name(tmp_path):
    (tmp_path / "plain.gaf.gz").write_text(GAF)
    (tmp_path / "packed.txt").write_bytes(STORED["xz"](GAF))
    assert [kept(gosim.load(upload(OBO), path)) for path in tmp_path.iterdir()] == [GAF_ROWS] * 2


def test_the_report_accounts_for_every_row():
    data = load(
        gaf(
            gaf_row("P1", A),
            gaf_row("P1", A, reference="PMID:2"),
            gaf_row("P1", ALT),
            gaf_row("P2", REPLACED),
            gaf_row("P3", A, qualifier="NOT|involved_in"),
            gaf_row("P3", BP, "ND"),
            gaf_row("P3", BP),
            gaf_row("P3", RETIRED),
            gaf_row("P3", "GO:0099999"),
            gaf_row("P3", C, "IEA"),
            "UniProtKB\tP4\n",
            gaf_row("P4", "apoptosis"),
            gaf_row("", A),
        ),
        exclude_evidence="iea",
    )
    report = data.report
    ones = ["NOT", "ND", "root", "obsolete", "unknown term", "evidence filter", "alias", "replaced"]
    assert {reason.reason: reason.rows for reason in report.reasons} == dict.fromkeys(ones, 1) | {
        "malformed": 3
    }
    assert (report.rows_read, report.rows_kept, kept(data)) == (13, 4, {("P1", A), ("P2", B)})
    assert report.genes == {"BP": 2, "CC": 0, "MF": 0}
    for part in (
        "2024-01-17",
        "2024-02-03",
        f"p1 {ALT} -> {A}",
        "line 13",
        "line 14",
        "line 15",
        "probably older",
    ):
        assert part in str(report)


def test_results_do_not_depend_on_where_blocks_end(monkeypatch):
    rows = [gaf_row(f"P{number % 7}", (A, B, C)[number % 3]) for number in range(60)]
    content = gaf(*rows[:40], "broken\n", *rows[40:])
    whole = load(content)
    monkeypatch.setattr(text, "BLOCK", 300)
    pieces = load(content + "!\n")
    assert kept(pieces) == kept(whole)
    assert pieces.report.reasons == whole.report.reasons
    assert "line 43" in str(pieces.report)


def test_gaf_has_no_quoting_and_comments_only_start_lines():
    rows = gaf_row("P1", A, name='"5 end'), gaf_row("P2", B, name="hey! ho"), gaf_row("P3", C, name='3"')
    assert kept(load(gaf(rows[0], "!a comment\n", *rows[1:]))) == {("P1", A), ("P2", B), ("P3", C)}


@pytest.mark.parametrize(
    ("qualifier", "counts"),
    [
        ("NOT", False),
        ("NOT|enables", False),
        ("contributes_to|not", False),
        ("enables", True),
        ("cannot", True),
    ],
)
def test_not_is_a_token_of_the_qualifier(qualifier, counts):
    assert (("P1", B) in kept(load(GAF + gaf_row("P1", B, qualifier=qualifier)))) == counts


def test_gaf_with_15_columns_without_a_header_or_saved_by_a_spreadsheet():
    rows = (GAF + gaf_row("P1", A, qualifier="NOT")).splitlines()[2:]
    short = "".join(row[:-2] + "\n" for row in rows)
    for content in (
        short,
        "!gaf-version: 2.1\n" + short,
        short.replace("\t", ","),
        workbook(row.split("\t") for row in rows),
    ):
        assert kept(load(content)) == GAF_ROWS


def test_the_first_of_two_taxa_is_the_genes_own():
    content = gaf(
        gaf_row("P1", A, taxon="taxon:9606|taxon:562"), gaf_row("P2", A, taxon="taxon:562|taxon:9606")
    )
    assert kept(load(content, taxon=9606)) == {("P1", A)}
    assert len(kept(load(content))) == 2


def test_both_gpad_versions_give_the_same_rows():
    first = gpad_1("MGI:1", A) + gpad_1("MGI:2", B, qualifier="NOT|involved_in")
    second = gpad_2("MGI:1", A) + gpad_2("MGI:2", B, negation="NOT")
    assert kept(load(first)) == kept(load(second)) == {("MGI:1", A)}


@pytest.mark.parametrize("number", [501, 7669, 256, 265, 322, 323])
def test_many_eco_ids_mean_iea(number):
    content = gpad_2("MGI:1", A) + gpad_2("MGI:2", B, f"ECO:{number:07}")
    assert load(content, exclude_evidence="IEA").report.counts["evidence filter"] == 1


def test_an_evidence_filter_says_when_it_cannot_tell_and_the_eco_table_helps():
    content = gpad_2("MGI:1", A) + gpad_2("MGI:2", B, "ECO:0005589")
    assert len(kept(load(content))) == 2
    filtered = load(content, exclude_evidence="IEA")
    assert kept(filtered) == {("MGI:1", A)}
    assert "ECO:0005589" in str(filtered.report)
    assert filtered.report.warnings
    assert len(kept(load(content, "# mapping\nECO:0005589\tIDA\t\n", exclude_evidence="IEA"))) == 2


@pytest.mark.parametrize(
    "gpi",
    [
        "!gpi-version: 1.2\nMGI\tMGI:1\tTrp53\tn\tp53|bbl\tgene\ttaxon:10090\t\tUniProtKB:P02340\t\n",
        "!gpi-version: 2.0\nMGI:MGI:1\tTrp53\tn\tbbl\tSO:1\tNCBITaxon:10090\t\t\t\tUniProtKB:P02340\t\n",
    ],
)
def test_gpi_names_the_genes_of_a_gpad(gpi):
    for data in (load(gpi, gpad_1("MGI:1", A)), load(gpad_2("MGI:1", A), id_map=upload(gpi))):
        assert data.genes.resolve(["Trp53", "bbl", "P02340", "MGI:1", "MGI:MGI:1"]).tolist() == [0] * 5


def test_gene2go_is_filtered_by_taxon():
    assert kept(load(GENE2GO, taxon="NCBITaxon:9606")) == {("7157", A), ("4193", C)}
    assert len(kept(load(GENE2GO, taxon=[9606, 10090]))) == 3
    with pytest.raises(InputError, match=r"several species \(9606, 10090\)"):
        load(GENE2GO)
    with pytest.raises(InputError, match="no row is of taxon 4932"):
        load(GENE2GO, taxon=4932)
    with pytest.raises(GosimError, match="such as 9606"):
        load(GENE2GO, taxon="human")


TABLES = {
    "topGO": f"007\t{A}, {B}\nNA\t{C}\n",
    "one per row": f"gene,go_id\n007,{A}\n007,{B}\nNA,{C}\n",
    "spaces": f"007 {A} {B}\nNA {C}\n",
    "semicolons": f'Export of 2024;\n\nGene;GO\n007;"{A};{B}"\n NA ; {C.lower()}\n',
    "unquoted lists": f"007,{A},{B}\nNA,{C}\n",
    "term first": f"{A}\t007\n{B}\t007\n{C}\tNA\n",
    "UniProt": f"From\tEntry\tGene Ontology (GO)\tGO IDs\n"
    f"x\t007\ta [{A}]; b [{B}]\t{A}; {B}\ny\tNA\tc [{C}]\t{C}\n",
    "BioMart": f"GO term name,GO term accession,Gene stable ID\na,{A},007\nb,{B},007\n,,1e5\nc,{C},NA\n",
    "eggNOG": f"## emapper\n#query\tevalue\tGOs\n"
    f"1e5\t0.1\t-\n007\t1e-9\t{A},{B}\nNA\t0.0\t{C}\n## 3 queries\n",
    "InterProScan": f"007\tmd5\t90\tPfam\n"
    f"007\tmd5\t90\tCDD\tIPR1\t{A}(InterPro)|{B}\nNA\tmd5\t7\tCDD\tIPR2\t{C}\n",
    "Blast2GO": f"Tags\tSeqName\tGO IDs\n[MAPPED]\t007\tP:{A}; P:{B}\n[MAPPED]\tNA\tP:{C}\n",
    "xlsx": workbook([["gene", "GO"], ["007", f"{A}\n{B}"], ["NA", C]]),
}


@pytest.mark.parametrize("kind", TABLES)
def test_any_organism_loads_from_a_plain_table(kind):
    assert kept(load(TABLES[kind])) == {("007", A), ("007", B), ("NA", C)}


def test_a_mapping_or_a_frame_serves_as_a_table():
    frame = pd.DataFrame({"gene": ["007", "NA"], "terms": [[A, B], [C]]})
    for given in (frame, dict(frame.to_numpy())):
        assert kept(gosim.load(upload(OBO), given)) == {("007", A), ("007", B), ("NA", C)}


def test_an_organism_without_a_database_can_be_scored():
    scores = gosim.score(load(TABLES["topGO"] + f"1e5\t{A}\n"), [("007", "1e5")], "jaccard", aspect="BP")
    assert scores["score"].tolist() == [0.5]


def test_a_table_may_give_symbols_evidence_and_qualifiers():
    data = load(
        "Gene stable ID\tGene name\tQualifier\tGO term accession\tGO term evidence code\n"
        f"E1\tTP53\t\t{A}\tIDA\nE1\tTP53\t\t{B}\tIEA\nE2\tMDM2\tNOT\t{C}\tIDA\n",
        exclude_evidence="IEA",
    )
    assert kept(data) == {("E1", A)}
    assert data.genes.symbols == ["TP53", "MDM2"]


def test_unclear_columns_are_the_users_to_choose_and_are_recorded():
    content = f"{A}\tg1\tt1\t{F}\n{B}\tg2\tt2\t{F}\n"
    with pytest.raises(InputError, match="which column holds the genes"):
        load(content)
    data = load(content, annotation_columns="3,1")
    assert kept(data) == {("t1", A), ("t2", B)}
    assert data.digest != load(content, annotation_columns="2,1").digest
    assert provenance(data, "score")["annotation_columns"] == ["3", "1"]


def test_several_files_pool_their_genes():
    rat = gaf(gaf_row("7157", B, db="RGD", taxon="taxon:10116"))
    data = load(f"UniProtKB:P04637\t{C}\nQ00987\t{A}\n", GAF, rat, GENE2GO, taxon="9606,10116")
    others = {("P04637", C), ("Q00987", A), ("RGD:7157", B), ("GeneID:7157", A), ("4193", C)}
    assert kept(data) == GAF_ROWS | others
    assert "RGD:7157" in data.genes.why_unresolved("7157")
    assert "annotations3.txt, pooled: 6 BP" in data.report.information_content


def test_interactions_count_distinct_papers_in_either_direction():
    def binds(gene, partner, paper, **more):
        return gaf_row(gene, F, "IPI", partner=partner, reference=paper, **more)

    data = load(
        gaf(
            binds("P04637", "UniProtKB:Q00987-2|UniProtKB:P04637", "PMID:1"),
            binds("Q00987", "UniProtKB:P04637", "DB:9|PMID:1"),
            binds("Q00987", "UniProtKB:P04637|UniProtKB:P99999", "PMID:2"),
            binds("Q00987", "UniProtKB:P04637", "PMID:3", qualifier="NOT"),
        )
    )
    assert gosim.interactions(data, 2).to_numpy().tolist() == [["p04637", "q00987", 2]]
    assert gosim.interactions(data).empty


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        (gaf(), "no rows"),
        (OBO, "an ontology, not annotations"),
        ("TP53\tMDM2\nBAX\tBCL2\n", "not annotations"),
        (bytes(range(256)), "binary"),
        (GAF[:-30], "cut short"),
        *((STORED[way](GAF)[:-25], "broken or cut short") for way in ("gzip", "bz2", "xz", "Mac zip")),
        (gaf(gaf_row("P1", "GO:0099999")), "no row is usable .*probably older"),
        (gaf("SGD\tS1\n"), "no row is usable .*line 3"),
    ],
)
def test_unusable_files(content, cause):
    with pytest.raises(InputError, match=f"^annotations0.txt: .*{cause}"):
        load(content)


def test_a_missing_file_a_folder_and_an_address_are_only_paths(tmp_path):
    for path in (tmp_path / "absent.obo", tmp_path, "https://example.invalid/go.obo"):
        with pytest.raises(InputError, match="cannot be opened"):
            gosim.load(path)


def test_not_counts_among_other_qualifiers_in_a_table_without_a_header():
    table = f"G1\tinvolved_in\t{A}\nG1\tNOT|involved_in\t{B}\n"
    assert kept(load(table)) == kept(load(f"G1\t{A}\n"))


def test_one_odd_evidence_code_does_not_hide_the_others():
    table = f"gene\tgo\tevidence\nG1\t{A}\tIDA\nG1\t{B}\tIEA\nG1\t{C}\tby eye\n"
    assert kept(load(table, exclude_evidence="IEA")) == kept(load(f"G1\t{A}\tIDA\n"))


def test_frames_and_mappings_as_pandas_leaves_them():
    for given in (
        pd.DataFrame({"gene": [7157, None], "go": A}),
        pd.DataFrame({"go": [A], "evidence": "IDA"}, index=["7157"]),
        pd.DataFrame({"gene": [7157], "go": A}).set_index("gene"),
        pd.Series({"7157": [A]}),
        {7157: {A}, 4193: None},
    ):
        assert kept(gosim.load(upload(OBO), given)) == {("7157", A)}


def test_a_cell_of_several_genes_is_not_one_gene():
    with pytest.raises(InputError, match="'genes' lists several genes"):
        load(f"term\tgenes\n{A}\tG1,G2\n{B}\tG2; G3\n")
