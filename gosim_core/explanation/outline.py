"""A sub-graph cut down to the terms that matter most, so that it can be read."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import NamedTuple

import pandas as pd

from gosim_core.explanation.pair import Explanation
from gosim_core.explanation.parts import MATCHES, VECTORS
from gosim_core.explanation.subgraph import DIRECT
from gosim_core.model.ontology import RELATIONS


class Path(NamedTuple):
    steps: int
    relation: int  # the weakest on the way, as GO reasons: is_a, then part_of, then regulates


Above = dict[str, dict[str, Path]]  # for each term, the shortest path to itself and to each ancestor


def outline(result: Explanation, most: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """At most `most` rows of `result.terms`, and the links between them: child, parent, relation, steps.

    The largest parts come first. Room is kept for a term that only one gene has, and for common ancestors.
    """
    terms, above = result.terms.set_index("term"), _paths_up(result)
    rarest = terms.sort_values("ic", ascending=False, kind="stable")
    direct = [rarest.index[rarest[f"in_{side}"] == DIRECT].tolist() for side in "ab"]
    shared = (rarest["in_a"] != "") & (rarest["in_b"] != "")
    unshared = set(rarest.index[~shared])
    own = [[term for term in of_gene if term in unshared] for of_gene in direct]
    kept = {terms.index[0]}
    # One shared term can have dozens of common children, which would crowd out the genes' own terms.
    neither = terms.index[(terms["in_a"] == "") & (terms["in_b"] == "")]
    parts = result.table[result.table["contribution"] > 0]
    if result.kind == VECTORS:
        parts = parts.drop(parts.index[parts["term"].isin(neither)][most // 6 :])

    def keep(groups: Iterable[set[str]], limit: int) -> None:
        for group in groups:
            if len(kept | group) <= limit:
                kept.update(group)
            if len(kept) >= limit:
                break

    keep(_parts(parts, result.kind, direct, above), max(most * 2 // 3, 4))
    keep(({left[0]} for left in own if left and kept.isdisjoint(left)), most)
    keep(_forks(kept, terms["ic"].to_dict(), above), most)
    keep(_parts(parts, result.kind, direct, above), most)
    keep(({term} for pair in zip_longest(*direct) for term in pair if term), most - most // 8)
    keep(_forks(kept, terms["ic"].to_dict(), above), most)
    keep(({term} for term in (*rarest.index[shared], *rarest.index[~shared])), most)

    chosen = result.terms[result.terms["term"].isin(kept)]
    links = [
        (child, parent, RELATIONS[above[child][parent].relation], above[child][parent].steps)
        for child in chosen["term"]
        for parent in _next_kept(child, kept, above)
    ]
    return chosen, pd.DataFrame(links, columns=["child", "parent", "relation", "steps"])


def _paths_up(result: Explanation) -> Above:
    above = {term: {term: Path(0, 0)} for term in result.terms["term"].tolist()}
    for child, parent, relation in result.edges.to_numpy():  # parents come first
        paths, weakness = above[child], RELATIONS.index(relation)
        for ancestor, onward in above[parent].items():
            path = Path(onward.steps + 1, max(weakness, onward.relation))
            paths[ancestor] = min(path, paths.get(ancestor, path))
    return above


def _next_kept(term: str, kept: set[str], above: Above) -> list[str]:
    """Its kept parents, and the kept ancestors that it reaches through no other kept term."""
    ancestors = [other for other in above[term] if other in kept and other != term]
    return [
        one
        for one in ancestors
        if above[term][one].steps == 1 or not any(one in above[other] for other in ancestors if other != one)
    ]


def _parts(parts: pd.DataFrame, kind: str, direct: list[list[str]], above: Above) -> Iterator[set[str]]:
    """Each part's terms, with the direct terms that they come from."""

    def source(term: str, own: list[str]) -> list[str]:
        """The gene's nearest direct term below this one, or else, for a common child, above it."""
        below = {one: above[one][term] for one in own if term in above[one]}
        near = below or {one: above[term][one] for one in own if one in above[term]}
        return sorted(near, key=near.__getitem__)[:1]

    for part in parts.itertuples():
        if kind == MATCHES:
            yield {part.term_a, part.term_b, part.ancestor} - {""}
        elif part.term:
            yield {part.term, *source(part.term, direct[0]), *source(part.term, direct[1])}


def _forks(kept: set[str], information: dict[str, float], above: Above) -> Iterator[set[str]]:
    """One by one, as `kept` grows: the ancestor that best gathers terms that would hang from the root."""
    while True:
        loose = [term for term in kept if sum(other in kept for other in above[term]) == 2]
        gathered = Counter(other for term in loose for other in above[term] if other not in kept)
        gain, fork = max(
            (((count - 1) * information[term], term) for term, count in gathered.items()), default=(0, "")
        )
        if gain <= 0:
            return
        yield {fork}
