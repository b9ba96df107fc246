import numpy as np
import pytest

import gosim_core as gosim
from gosim_core.combined.inputs import Describer
from gosim_core.combined.neighbourhoods import SIZES, Neighbourhoods, gene_vectors
from gosim_core.combined.shared_terms import TermTables
from tests.worlds import ROOT, go, load_world, random_world


def described(data, pairs):
    a, b = (data.genes.resolve(list(side)) for side in zip(*pairs, strict=True))
    inputs = Describer(data, np.concatenate([a, b])).describe(a, b)
    return dict(zip(inputs.names, inputs.values.T, strict=True))


def test_shared_terms_worked_by_hand():
    # Terms 2 and 3 lie under 1. Of 8 genes, 4 are at or below 1, and 2 each have 2, 3 and 4.
    edges = [(go(1), "is_a", ROOT), (go(2), "is_a", go(1)), (go(3), "is_a", go(1))]
    edges += [(go(4), "is_a", ROOT), (go(5), "is_a", ROOT)]
    rows = [("a", go(2)), ("a", go(4)), ("b", go(3)), ("b", go(4), "IEA"), ("c", go(2)), ("d", go(3))]
    values = described(load_world(edges, rows + [(gene, go(5)) for gene in "efgh"]), [("a", "b")])
    expected = {
        "BP IC of the rarest common term": np.log(4),
        "BP shared IC": np.log1p(np.log(2) + np.log(4)),
        "BP share of own IC, lower": np.log(8) / (np.log(16) + 1),
        "BP rarest shared direct term": np.log(4),
        "BP shared direct terms by rarity": np.log1p(20 / 2),
        "BP IC of the rarest common term from papers": np.log(2),
        "BP terms, lower": np.log1p(2),
        "BP terms from papers, lower": np.log1p(1),
        "CC terms, higher": 0,
    }
    assert {name: values[name][0] for name in expected} == pytest.approx(expected, rel=1e-6)


def test_a_shared_complex_is_seen(example):
    values = described(example, [("PSMA1", "PSMA2"), ("PSMA1", "INS")])
    together, apart = values["CC IC of the smallest shared complex"]
    assert together > 5 and apart == 0


def test_neighbourhoods_agree_with_dense_arithmetic():
    data = load_world(*random_world(1, terms=300, genes=1400))
    by_gene, by_term = gene_vectors([TermTables(data.corpus("BP"), -1)])
    dense = np.zeros((1400, len(by_term.starts) - 1))
    dense[np.repeat(np.arange(1400), np.diff(by_gene.starts)), by_gene.items] = by_gene.values
    likeness = dense @ dense.T
    np.fill_diagonal(likeness, 0)
    a = np.arange(0, 300, dtype=np.int32).repeat(2)
    b = np.random.default_rng(0).integers(300, 1400, len(a), np.int32)
    values = dict(Neighbourhoods(by_gene, by_term, np.arange(1400, dtype=np.int32)).inputs(a, b))

    cosine = likeness[a, b]
    assert values["cosine"] ** 2 == pytest.approx(cosine, abs=1e-6)
    standard = (cosine - likeness.mean(axis=1)[a]) / (likeness.std(axis=1)[a] + 1e-3)
    assert np.sinh(values["cosine against own background"][0]) == pytest.approx(standard, abs=1e-4)
    nearer = np.minimum((likeness[b] > cosine[:, None] + 1e-6).sum(axis=1), SIZES[-1])
    assert np.expm1(values["genes nearer than the partner"][1]) == pytest.approx(nearer, abs=1)
    for size in SIZES:
        weights = np.maximum(likeness - np.sort(likeness)[:, [-size]] - 1e-6, 0)
        weights /= np.maximum(np.linalg.norm(weights, axis=1, keepdims=True), 1e-15)
        overlap = (weights[a] * weights[b]).sum(axis=1)
        assert values[f"shared among the nearest {size}"] ** 2 == pytest.approx(overlap, abs=1e-4)


@pytest.mark.parametrize("seed", range(3))
def test_inputs_ignore_gene_order_row_order_and_other_pairs(seed):
    edges, rows = random_world(seed)
    pairs = [(f"g{a}", f"g{b}") for a, b in np.random.default_rng(seed).integers(45, size=(60, 2))]
    data = load_world(edges, rows)
    values = described(data, pairs)
    swapped, alone = described(data, [pair[::-1] for pair in pairs]), described(data, pairs[7:8])
    reordered = described(load_world(edges, rows[::-1]), pairs)
    for name, column in values.items():
        assert np.isfinite(column).all(), name
        assert (swapped[name] == column).all() and alone[name][0] == column[7], name
        assert reordered[name] == pytest.approx(column, abs=1e-4), name


def test_the_rarest_common_term_is_resniks(example):
    pairs = gosim.interactions(example).head(50)[["gene_a", "gene_b"]].to_numpy().tolist()
    resnik = gosim.score(example, pairs, "resnik:combine=max", aspect="MF")["score"].fillna(0)
    assert described(example, pairs)["MF IC of the rarest common term"] == pytest.approx(resnik, rel=1e-6)
