"""A sub-graph cut down to the terms that matter most, so that it can be read."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

import pandas as pd

from gosim_core.explanation.pair import Explanation
from gosim_core.explanation.parts import MATCHES
from gosim_core.explanation.subgraph import DIRECT
from gosim_core.model.ontology import RELATIONS


class Path(NamedTuple):
    relation: int  # the weakest on the way, as GO reasons: is_a, then part_of, then regulates
    steps: int


def outline(result: Explanation, most: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """At most `most` rows of `result.terms`, and the links between them: child, parent, relation, steps."""
    terms = result.terms.set_index("term")
    parents: dict[str, list[tuple[str, int]]] = {term: [] for term in terms.index}
    for child, parent, relation in result.edges.itertuples(index=False):
        parents[child].append((parent, RELATIONS.index(relation)))
    above: dict[str, dict[str, Path]] = {}
    for term in terms.index:
        paths = above[term] = {term: Path(0, 0)}
        for parent, relation in parents[term]:
            for ancestor, onward in above[parent].items():
                path = Path(max(relation, onward.relation), onward.steps + 1)
                paths[ancestor] = min(path, paths.get(ancestor, path), key=lambda one: one[::-1])

    kept = {terms.index[0]}
    for group in _by_importance(result, terms, above):
        if len(kept | group) <= most:
            kept |= group
        if len(kept) == most:
            break
    links = []
    for child in terms.index[terms.index.isin(kept)]:
        ancestors = [term for term in above[child] if term in kept and term != child]
        for parent in ancestors:
            path = above[child][parent]
            if path.steps == 1 or not any(parent in above[other] for other in ancestors if other != parent):
                links.append((child, parent, RELATIONS[path.relation], path.steps))
    chosen = result.terms[result.terms["term"].isin(kept)]
    return chosen, pd.DataFrame(links, columns=["child", "parent", "relation", "steps"])


def _by_importance(
    result: Explanation, terms: pd.DataFrame, above: dict[str, dict[str, Path]]
) -> Iterator[set[str]]:
    """Groups that only make sense whole: the parts, then the genes' other terms, then ancestors."""
    rarest = terms.sort_values("ic", ascending=False, kind="stable")
    direct = [rarest.index[rarest[f"in_{side}"] == DIRECT].tolist() for side in "ab"]

    def sources(term: str, own: list[str]) -> list[str]:
        """The gene's nearest direct term below this one, or else, for a common child, above it."""
        below = {one: above[one][term].steps for one in own if term in above[one]}
        near = below or {one: above[term][one].steps for one in own if one in above[term]}
        return sorted(near, key=near.__getitem__)[:1]

    for part in result.table[result.table["contribution"] > 0].itertuples():
        if result.kind == MATCHES:
            yield {part.term_a, part.term_b, part.ancestor} - {""}
        elif part.term:
            yield {part.term, *sources(part.term, direct[0]), *sources(part.term, direct[1])}
    for pair in zip_longest(*direct):
        yield from ({term} for term in pair if term)
    shared = (rarest["in_a"] != "") & (rarest["in_b"] != "")
    yield from ({term} for term in (*rarest.index[shared], *rarest.index[~shared]))
