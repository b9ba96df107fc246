import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform
from sklearn.metrics import silhouette_score

import gosim_core as gosim
from gosim_core.explore.distances import to_distances
from gosim_core.explore.layout import lay_out
from gosim_core.explore.naming import NAMELESS
from gosim_core.explore.tree import cut_tree, grow_tree, silhouette
from gosim_core.measures.registry import parse_spec
from gosim_core.plots.matrix import MOST_TILES
from gosim_core.samples import SAMPLE_GENES, SAMPLE_SETS
from tests.explore.planted import AWKWARD, THEMES, awkward_world, members, planted_world
from tests.worlds import NAMES

PLANTED = [gene for trio in zip(*map(members, THEMES), strict=True) for gene in trio]


@pytest.fixture(scope="module")
def planted():
    return planted_world()


@pytest.mark.parametrize("measure", ["lin", "resnik", "wang"])
def test_planted_clusters_are_found_and_named(planted, measure):
    result = gosim.cluster(planted, PLANTED, measure)
    assert result.table["gene"].tolist() == PLANTED
    found = {frozenset(rows["gene"]): number for number, rows in result.table.groupby("cluster")}
    terms = result.clusters.set_index("cluster")["term"]
    assert {genes: terms[number] for genes, number in found.items()} == {
        frozenset(members(group)): theme for group, theme in THEMES.items()
    }


def test_real_pathways_are_found_and_named(example):
    table = gosim.cluster(example, sorted(SAMPLE_GENES)).table.set_index("gene")
    words = {
        "DNA repair": "repair",
        "glycolysis": "glycolysis",
        "ribosome": "translation",
        "apoptosis": "apoptotic",
    }
    for pathway, genes in SAMPLE_SETS.items():
        (name,) = set(table.loc[genes, "name"])
        assert words[pathway] in name


def test_the_order_of_the_list_does_not_matter(planted):
    assert gosim.cluster(planted, PLANTED[::-1]).matrix.equals(gosim.cluster(planted, PLANTED).matrix)


def test_unrelated_genes_get_no_name(planted):
    result = gosim.cluster(planted, [f"other{gene}" for gene in range(200)], clusters=1)
    assert result.clusters["name"].tolist() == [NAMELESS]


@pytest.mark.parametrize("measure", [*NAMES, "tversky:alpha=0.2"])
def test_every_measure_gives_distances(planted, measure):
    distances = gosim.cluster(planted, PLANTED, measure).tree.distances
    assert np.array_equal(distances, distances.T)
    assert not distances.diagonal().any()
    assert distances.min() >= 0 and distances.max() <= 1


def test_the_stated_rule_for_distances(planted):
    scores = np.array([[4, 1], [1, 2]], np.float32)
    assert to_distances(scores, parse_spec("resnik"))[0, 1] == 0.75
    assert to_distances(scores / 10, parse_spec("lin"))[0, 1] == pytest.approx(0.9)
    assert gosim.cluster(planted, PLANTED, "hvsm").provenance["settings"]["measure"] == "hvsm:certainty=false"


def test_every_name_keeps_its_row(planted):
    table = gosim.cluster(planted, ["a0", "nobody", "b0", "A0"], clusters=2).table
    assert table["cluster"].isna().tolist() == [False, True, False, False]
    assert table["cluster"][3] == table["cluster"][0] != table["cluster"][2]
    assert table["note"].tolist() == ["", "nobody is not in the annotations", "", "the same gene as a0 above"]


@pytest.mark.parametrize(
    ("genes", "options", "message"),
    [
        (["a0", "nobody"], {}, "at least 2 .* nobody is not"),
        (PLANTED, {"clusters": 37}, "from 1 to 36"),
        (PLANTED, {"linkage": "wart"}, "Did you mean 'ward'"),
        (PLANTED, {"aspect": ["BP", "MF"]}, "one aspect"),
        (PLANTED, {"cluster": 3}, "Unknown lin parameter"),
    ],
)
def test_mistakes(planted, genes, options, message):
    with pytest.raises(gosim.GosimError, match=message):
        gosim.cluster(planted, genes, **options)


@pytest.mark.parametrize("seed", range(3))
def test_cuts_are_exact_despite_ties_and_silhouettes_match_scikit_learn(seed):
    distances = squareform(pdist(np.random.default_rng(seed).integers(4, size=(40, 2))))
    tree = grow_tree(distances, "average")
    for count in range(1, 41):
        labels = cut_tree(tree, count)
        assert set(labels) == set(range(1, count + 1))
        if 1 < count < 40:
            expected = silhouette_score(distances, labels, metric="precomputed")
            assert silhouette(distances, labels) == pytest.approx(expected)


@pytest.mark.parametrize("count", [2, 10, 200])
def test_the_map_recovers_a_plane(count):
    distances = pdist(np.random.default_rng(0).random((count, 2)))
    assert pdist(lay_out(squareform(distances) ** 2, "mds")) == pytest.approx(distances, abs=1e-6)


@pytest.mark.parametrize("layout", ["mds", "tsne"])
def test_neighbours_on_the_map_are_of_one_cluster(planted, layout):
    points = gosim.cluster(planted, PLANTED).map(layout)
    nearest = (squareform(pdist(points[["x", "y"]])) + 1e9 * np.eye(len(points))).argmin(axis=1)
    assert points["cluster"][nearest].tolist() == points["cluster"].tolist()


def test_the_matrix_heatmap_and_edges_hold_the_scores(planted):
    result = gosim.cluster(planted, PLANTED)
    expected = gosim.matrix(planted, result.matrix.index, "lin", aspect="BP")
    np.testing.assert_allclose(result.matrix, expected, rtol=1e-6)
    figure = result.plot()
    np.testing.assert_array_equal(figure.data[-2].z, result.matrix)
    assert list(figure.layout.yaxis.ticktext) == list(result.matrix.index)
    edges = result.edges(k=3)
    assert len(
        {frozenset(pair) for pair in edges[["source", "target"]].to_numpy() if len(set(pair)) == 2}
    ) == len(edges)
    for gene, row in result.matrix.iterrows():
        own = edges.loc[(edges["source"] == gene) | (edges["target"] == gene), "score"]
        assert own.nlargest(3).tolist() == pytest.approx(row.drop(gene).nlargest(3).tolist())


def test_a_large_heatmap_is_averaged_and_can_be_zoomed(example):
    genes = [example.genes.ids[gene] for gene in example.corpus("BP").annotated[:2000]]
    result = gosim.cluster(example, genes)
    whole, matrix = result.plot(), result.matrix
    assert whole.data[-1].z.shape == (MOST_TILES, MOST_TILES)
    assert whole.data[-1].z[1, 2] == pytest.approx(matrix.to_numpy()[5:10, 10:15].mean(), rel=1e-5)
    assert len(whole.to_json()) < 2_000_000
    cells = result.plot(around=(1999, 700)).data[-1]
    assert cells.customdata[-1][0] == matrix.iloc[int(cells.y[-1]), int(cells.x[-1])]
    assert cells.y[-1] == 1999


def test_names_are_escaped_in_every_figure():
    data = awkward_world()
    clustering, sets = gosim.cluster(data, AWKWARD), {"<b>x</b>": AWKWARD[:3], "rest": AWKWARD[3:]}
    figures = [
        clustering.plot(),
        clustering.plot(kind="map"),
        gosim.matrix(data, [*AWKWARD, "unknown"], "lin").plot(),
        gosim.neighbours(data, "007", "lin").plot(),
        gosim.compare_sets(data, sets).plot(),
        gosim.coherence(data, sets).plot(),
    ]
    for figure in figures:
        assert "&lt;b&gt;x&lt;/b&gt;" in str(figure.to_dict())
        assert "<b>x" not in str(figure.to_dict())
