"""A graph small enough to work by hand.

   root          g = {3}        Genes at or below each term, of four:
   /  \\          h = {4}          1: g h both    3: g both    5: none
  1    2         both = {3, 4}    2: h both k    4: h both    6: none
 / \\  :          k = {2}
3   4 (4 is part_of 2)
 \\ /
  5
  |
  6
"""

from math import hypot, log, sqrt

import pytest

import gosim_core as gosim
from tests.worlds import go, load_world

LINKS = [(1, 0), (2, 0), (3, 1), (4, 1), (5, 3), (5, 4), (6, 5)]
EDGES = [*((go(child), "is_a", go(parent)) for child, parent in LINKS), (go(4), "part_of", go(2))]
ROWS = [
    ("g", go(3)),
    ("h", go(4)),
    ("both", go(3), "IEA"),
    ("both", go(4), "IEA"),
    ("both", go(4), "TAS"),
    ("k", go(2)),
]
GENERAL, SPECIFIC = log(4 / 3), log(2)  # the information in terms 1 and 2, and in 3 and 4

# Both vectors have parent 1, the root as grandparent, common child 5 and its child 6. Only h has term 2.
SHARED = 0.5**2 + 0.25**2 + 0.2**2 + 0.1**2
COSINE = SHARED / sqrt((1 + SHARED) * (1 + SHARED + 0.35**2))
WANG = (0.8 + 0.8 + 0.64 + 0.64) / ((1 + 0.8 + 0.64) + (1 + 0.8 + 0.6 + 0.64))


@pytest.fixture(scope="module")
def data():
    return load_world(EDGES, ROWS)


def score(data, a, b, measure):
    return gosim.score(data, [(a, b)], measure, aspect="BP")["score"][0]


@pytest.mark.parametrize(
    ("a", "b", "measure", "expected"),
    [
        ("g", "h", "hvsm", log(2) * COSINE),
        ("g", "h", "hvsm:certainty=false", COSINE),
        ("g", "h", "hvsm:w_parent=0,certainty=false", 0.05 / 1.05),
        ("g", "both", "vsm", 1 / sqrt(2)),
        ("g", "both", "jaccard", 1 / 2),
        ("g", "both", "dice", 2 / 3),
        ("g", "both", "tversky:alpha=0,beta=3", 1 / 4),
        ("both", "g", "tversky:alpha=0,beta=3", 1),
        ("g", "h", "simui", 2 / 5),
        ("g", "h", "simgic", GENERAL / (2 * GENERAL + 2 * SPECIFIC)),
        ("g", "h", "resnik", GENERAL),
        ("g", "h", "resnik:ic=intrinsic", log(7 / 5)),
        ("g", "h", "lin", GENERAL / SPECIFIC),
        ("g", "h", "jiang", 1 / (1 + 2 * SPECIFIC - 2 * GENERAL)),
        ("g", "h", "schlicker", GENERAL / SPECIFIC / 4),
        ("g", "h", "wang", WANG),
        ("g", "both", "wang:combine=avg", (1 + WANG) / 2),
        ("g", "both", "wang:combine=bma", (1 + (1 + WANG) / 2) / 2),
        ("g", "h", "tcss:cutoff=0", GENERAL / SPECIFIC),  # one sub-graph
        ("g", "h", "spgk", 2 / sqrt(2 * 3 * 2 * 6)),  # they share one pair of terms, of 3 and of 6
        ("g", "h", "intelligo", 2 / (2 + 2)),
        ("g", "both", "annotation-count", 1),
    ],
)
def test_worked_by_hand(data, a, b, measure, expected):
    assert score(data, a, b, measure) == pytest.approx(expected, abs=1e-12)


def test_a_second_hit_adds_an_increment(data):
    # Terms 3 and 4 both reach parent 1 and the root. With k there is no common child.
    parent, grandparent = 0.5 + 1 / 6, 0.25 + 0.5 / 6
    cosine = (0.35 * 1 + grandparent * 0.5) / hypot(1, 1, parent, grandparent, 0.35) / hypot(1, 0.5)
    assert score(data, "both", "k", "hvsm") == pytest.approx(log(3) * cosine)


def test_intelligo_takes_the_largest_weight_of_a_terms_evidence(data):
    # In units of ln 2, both = 0.2 x term 3 + 0.6 x term 4, and the two terms' product is 1/2.
    expected = (0.2 + 0.6 / 2) / sqrt(0.2**2 + 0.6**2 + 0.2 * 0.6)
    assert score(data, "g", "both", "intelligo:evidence_weights=IEA:0.2/tas:0.6") == pytest.approx(expected)
    by_dict = gosim.score(
        data, [("g", "both")], "intelligo", aspect="BP", evidence_weights={"IEA": 0.2, "TAS": 0.6}
    )
    assert by_dict["score"][0] == pytest.approx(expected)
