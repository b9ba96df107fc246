"""Scoring through the public Python calls, warm, beside GO3 on the same human files and all cores."""

from collections.abc import Iterator
from functools import partial

import go3
import numpy as np

import gosim_core as gosim
from benchmarks.harness import Row, best_of, go3_counter, human_files
from gosim_core.measures.registry import MEASURES, parse_spec
from tests.plain import Plain

LIN, RESNIK = "lin", "resnik:combine=max"
# GO3's names for the measures that it has. The others are held against its Lin BMA.
IN_GO3 = {
    LIN: ("lin", "bma"),
    RESNIK: ("resnik", "max"),
    "simgic": ("lin", "simgic"),
    "wang": ("wang", "bma"),
}
PAIR_TARGETS = {
    LIN: 25,
    RESNIK: 25,
    "simgic": 15,
    "wang": 10,
    "hvsm": 15,
    "tcss": 5,
    "intelligo": 5,
    "spgk": 5,
}
MATRIX_TARGETS = {LIN: 1000, RESNIK: 1000, "simgic": 1000, "hvsm": 500}


class Contest:
    def __init__(self, aspect: str, counter: object) -> None:
        self.aspect, self.counter, self.data = aspect, counter, gosim.load(*human_files())
        self.corpus = self.data.corpus(aspect)
        known = set(go3.list_genes(aspect))
        by_size = self.corpus.annotated[
            np.argsort(-self.corpus.terms.sizes[self.corpus.annotated], kind="stable")
        ]
        self.genes = [name for gene in by_size if (name := self.data.genes.names[gene]) in known]
        self.random = np.random.default_rng(7)

    def draw(self, count: int, among: int | None = None) -> list[tuple[str, str]]:
        return list(map(tuple, self.random.choice(self.genes[:among], (count, 2)).tolist()))

    def pairs(self, what: str, pairs: list[tuple[str, str]], targets: dict[str, int | None]) -> Iterator[Row]:
        repeats = 3 if len(pairs) > 1000 else 20
        theirs = {
            name: best_of(
                partial(go3.compare_gene_pairs_batch, pairs, self.aspect, *names, self.counter), repeats
            )
            for name, names in IN_GO3.items()
            if name in targets
        }
        for name, target in targets.items():
            ours = best_of(partial(gosim.score, self.data, pairs, name, aspect=self.aspect), repeats + 2)
            peer = "GO3" if name in theirs else "GO3 lin"
            yield Row(f"{what}, {self.aspect}, `{name}`", ours, peer, theirs.get(name, theirs[LIN]), target)

    def matrices(self, names: list[str], has_targets: bool) -> Iterator[Row]:
        some = self.random.choice(self.genes, 1000, replace=False).tolist()
        theirs = best_of(lambda: go3.gene_distance_matrix(some, self.aspect, "lin", "bma", self.counter), 1)
        ours = best_of(lambda: gosim.matrix(self.data, some, LIN, aspect=self.aspect), 5)
        yield Row(
            f"1,000 genes all by all, {self.aspect}, `lin`", ours, "GO3", theirs, 300 if has_targets else None
        )
        count = len(self.corpus.annotated)
        at_that_rate = theirs * count * (count - 1) / (1000 * 999)
        for name in names:
            ours = best_of(partial(gosim.matrix, self.data, None, name, aspect=self.aspect), 2)
            target = MATRIX_TARGETS.get(name, 100) if has_targets else None
            yield Row(
                f"All {count:,} genes, {self.aspect}, `{name}`", ours, "GO3 lin, scaled", at_that_rate, target
            )

    def against_plain_python(self, pairs: list[tuple[str, str]]) -> Row:
        plain, values = Plain.of(self.data, self.aspect), parse_spec("hvsm").values()
        theirs = best_of(lambda: [plain.score(a, b, "hvsm", **values) for a, b in pairs], 1)
        ours = best_of(lambda: gosim.score(self.data, pairs, "hvsm", aspect=self.aspect), 5)
        return Row(f"100,000 pairs, {self.aspect}, `hvsm`", ours, "plain Python", theirs, 50)


def run() -> Iterator[Row]:
    counter = go3_counter(*human_files())
    few: dict[str, int | None] = dict.fromkeys([LIN, "hvsm", "spgk"])
    contest = Contest("BP", counter)
    many = contest.draw(100_000)
    yield from contest.pairs("100,000 pairs", many, dict(PAIR_TARGETS))
    yield contest.against_plain_python(many)
    yield from contest.pairs("10 pairs", contest.draw(10), few)
    yield from contest.pairs("1,000 pairs", contest.draw(1000), few)
    yield from contest.pairs("2,000 pairs of the 100 most annotated", contest.draw(2000, 100), few)
    others = [
        name for name, measure in MEASURES.items() if not measure.baseline and name not in MATRIX_TARGETS
    ]
    yield from contest.matrices([*MATRIX_TARGETS, *others], True)
    for aspect in ("MF", "CC"):
        contest = Contest(aspect, counter)
        yield from contest.pairs("100,000 pairs", contest.draw(100_000), few)
        yield from contest.matrices(list(few), False)
