import pytest

from gosim_core import InputError
from gosim_core.model.ontology import ALIAS, OBSOLETE, RELATIONS, UNKNOWN
from gosim_core.model.ontology import REPLACED as WAS_REPLACED
from tests.io.files import ALT, BP, GAF, MF, OBO, REPLACED, RETIRED, STORED, A, B, C, F, load, term

X, Y, Z = "GO:0000091", "GO:0000092", "GO:0000093"
EDGES = {(A, "is_a", BP), (B, "is_a", A), (C, "is_a", BP), (C, "part_of", A), (F, "is_a", MF)}


def edges(obo):
    ontology = load(obo=obo).ontology
    triples = zip(ontology.edge_child, ontology.edge_relation, ontology.edge_parent, strict=True)
    return {(ontology.ids[child], RELATIONS[kind], ontology.ids[parent]) for child, kind, parent in triples}


def resolved(obo, identifier):
    ontology = load(obo=obo).ontology
    (now,), (status,) = ontology.resolve([identifier])
    return ontology.ids[now] if now >= 0 else None, status


@pytest.mark.parametrize("way", STORED)
def test_every_way_of_storing_gives_the_same_graph(way):
    assert edges(STORED[way](OBO)) == EDGES


def test_stanzas_need_no_empty_line_between_them():
    assert edges(OBO.replace("\n\n", "\n")) == EDGES


@pytest.mark.parametrize(
    ("header", "release"),
    [("data-version: releases/2024-01-17", "2024-01-17"), ("date: 04:01:2012 11:50", "2012-01-04"), ("", "")],
)
def test_release_date(header, release):
    assert load(obo=header + term(BP)).ontology.source.release == release


def test_former_ids_and_consider_is_never_applied():
    assert resolved(OBO, ALT) == (A, ALIAS)
    assert resolved(OBO, REPLACED) == (B, WAS_REPLACED)
    assert resolved(OBO, RETIRED) == (None, OBSOLETE)
    assert resolved(OBO, X) == (None, UNKNOWN)


@pytest.mark.parametrize(
    ("heirs", "expected"),
    [
        ([REPLACED], B),
        ([ALT], A),
        ([F], F),
        ([A, A], A),
        ([A, B], None),
        ([RETIRED], None),
        ([X], None),
        ([Z], None),
    ],
)
def test_replaced_by_may_chain_repeat_and_loop(heirs, expected):
    obo = OBO + term(X, "is_obsolete: true", *(f"replaced_by: {heir}" for heir in heirs))
    assert resolved(obo, X)[0] == expected


def test_default_namespace_applies_to_terms_without_one():
    obo = "default-namespace: molecular_function\n" + OBO + term(X, f"is_a: {F}", namespace="")
    assert edges(obo) == EDGES | {(X, "is_a", F)}


def test_typedefs_and_other_relations_make_no_edges():
    typedef = "\n[Typedef]\nid: negatively_regulates\nnamespace: biological_process\nis_a: regulates\n"
    obo = (
        OBO + term(X, f"is_a: {A}", f"relationship: has_part {B}", f"intersection_of: part_of {C}") + typedef
    )
    assert edges(obo) == EDGES | {(X, "is_a", A)}


def test_trailing_modifiers_are_not_part_of_an_id():
    obo = OBO + term(X, f'is_a: {A} {{source="x"}} ! a', f'relationship: regulates {B} {{source="y"}}')
    assert edges(obo) == EDGES | {(X, "is_a", A), (X, "regulates", B)}


def test_edges_to_an_undefined_term_or_another_aspect_are_dropped_and_reported():
    obo = OBO + term(
        X, f"is_a: {F}", f"is_a: {Z}", f"relationship: part_of {A}", namespace="molecular_function"
    )
    assert edges(obo) == EDGES | {(X, "is_a", F)}
    report = str(load(obo=obo).report)
    assert Z in report
    assert f"{X} part_of {A}" in report


def test_a_slim_gets_the_root_it_lacks():
    assert edges(term(A) + term(B, f"is_a: {A}") + term(C)) == {
        (A, "is_a", BP),
        (B, "is_a", A),
        (C, "is_a", BP),
    }


def test_a_cycle_is_named():
    obo = OBO + term(X, f"is_a: {A}", f"is_a: {Y}") + term(Y, f"relationship: part_of {X}")
    with pytest.raises(InputError, match=f"go.obo: .*cycle: ({X} -> {Y} -> {X}|{Y} -> {X} -> {Y})"):
        load(obo=obo)


def test_a_cycle_over_regulates_matters_only_when_followed():
    obo = OBO + term(X, f"is_a: {A}", f"relationship: regulates {Y}") + term(Y, f"is_a: {X}")
    assert Y in load(obo=obo).ontology.ids
    with pytest.raises(InputError, match="cycle"):
        load(obo=obo, relations="is_a,regulates")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        (GAF, "not an OBO ontology"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        (OBO + "\n[Term]\n", "cut short"),
        (OBO + term(X, *(f"is_a: GO:00005{number:02}" for number in range(9))), "lacks 9 .* cut short"),
        (term("HP:1", namespace="phenotype"), "namespace"),
    ],
)
def test_unusable_files(content, cause):
    with pytest.raises(InputError, match=f"^go.obo: .*{cause}"):
        load(obo=content)
