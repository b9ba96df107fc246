import pytest

import gosim_core as gosim
from gosim_core.evaluation.negatives import pair_keys
from gosim_core.evaluation.protocol import Design
from gosim_core.io.source import Upload

MESSY = [
    ("TP53", "MDM2", 1),
    ("Q00987", "P04637", 1),  # the same pair, reversed and by id
    ("TP53", "TP53", 1),
    ("BRCA1", "BARD1", 1),
    ("BARD1", "BRCA1", 0),
    ("EGFR", "GRB2", 1),
    ("TP53", "ALB", 0),
    ("nobody", "ALB", 0),
]


def test_controlled_drops_self_pairs_repeats_and_conflicts(example):
    trial = Design(example, MESSY).trial("BP")
    assert trial.counts == {
        "given": (5, 3),
        "dropped: self-pair": (1, 0),
        "dropped: labelled both ways": (1, 1),
        "dropped: repeated": (1, 0),
        "dropped: cannot be scored": (0, 1),
        "used": (2, 1),
    }
    assert trial.coverage == 3 / 4
    assert trial.data.filters.controlled


def test_published_keeps_them(example):
    trial = Design(example, MESSY, protocol="published").trial("BP")
    assert trial.counts["used"] == (5, 2)
    assert not trial.data.filters.controlled


def test_missing_lowest_keeps_pairs_of_different_unknown_names(example):
    trial = Design(example, [*MESSY, ("nobody", "no one", 1)], missing="lowest").trial("BP")
    assert trial.counts["ranked last: cannot be scored"] == (1, 1)
    assert trial.counts["used"] == (3, 2)


def test_one_file_two_files_and_lists_per_aspect_agree(example, labelled):
    def file(rows):
        return Upload("pairs.csv", "\n".join(",".join(map(str, row)) for row in rows).encode())

    positives, negatives = (file(row[:2] for row in labelled if row[2] == label) for label in (1, 0))
    designs = [
        Design(example, labelled),
        Design(example, file(labelled)),
        Design(example, (row for row in labelled if row[2]), negatives={"BP": negatives, "CC": negatives}),
        Design(example, positives, negatives=negatives),
        Design(example, {"cc": positives, "BP": MESSY}, negatives={"CC": negatives, "BP": negatives}),
    ]
    assert len({design.trial("CC").pairs.digest for design in designs}) == 1
    assert designs[-1].aspects() == ("CC", "BP")
    with pytest.raises(gosim.GosimError, match="none for MF"):
        designs[-1].trial("MF")


def test_positives_alone_get_as_many_seeded_negatives(example):
    first, again, other = (Design(example, seed=seed).trial("MF") for seed in (1, 1, 2))
    positives, negatives = first.counts["used"]
    assert positives == negatives == first.counts["drawn: uniform"][1]
    assert first.pairs.digest == again.pairs.digest != other.pairs.digest


@pytest.mark.parametrize("sampling", ["uniform", "degree-matched"])
def test_excluded_pairs_are_never_drawn(example, sampling):
    def drawn(**options):
        pairs = Design(example, negatives=sampling, **options).trial("BP").pairs
        return pairs.proteins[~pairs.labels]

    first = drawn()
    second = drawn(exclude=[(example.genes.ids[b], example.genes.ids[a]) for a, b in first])
    assert len(second) == len(first)
    assert not set(pair_keys(first)) & set(pair_keys(second))


@pytest.mark.parametrize(
    ("pairs", "options", "message"),
    [
        (MESSY, {"protocol": "publshed"}, "Did you mean 'published'"),
        (MESSY, {"missing": "zero"}, "drop, lowest"),
        (MESSY, {"seed": -1}, "seed"),
        (MESSY, {"negatives": "degree_matched"}, "Did you mean 'degree-matched'"),
        ([("YAL001C", "YAL002W")], {}, "YAL001C.*ids such as"),
        (Upload("p.csv", b"TP53,MDM2,+\nEGFR,GRB2,+\nTP53,ALB,-\nEGFR,INS,-\n"), {}, "choose the columns"),
        ([("TP53", "ALB", 0)], {}, r"No positive pair.*given 0 \+ 1"),
    ],
)
def test_mistakes_are_named(example, pairs, options, message):
    with pytest.raises(gosim.GosimError, match=message):
        Design(example, pairs, **options).trial("BP")


def test_forgetting_the_data_is_explained():
    with pytest.raises(gosim.GosimError, match="first argument"):
        gosim.evaluate("pairs.tsv")
