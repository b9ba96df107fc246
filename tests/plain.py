"""Every measure as its definition reads, in slow plain Python. It shares no code with the product."""

import math
from collections import Counter, defaultdict, deque
from functools import cache
from itertools import combinations


class Plain:
    def __init__(self, edges, genes):
        """`edges` are (child, relation, parent), and `genes` maps a name to its set of terms."""
        self.genes = {name: terms for name, terms in genes.items() if terms}
        self.up, self.down = defaultdict(list), defaultdict(list)
        for child, relation, parent in edges:
            self.up[child].append((parent, relation))
            self.down[parent].append((child, relation))
        self.terms = set(self.up) | set(self.down)
        for method in ("ancestors", "ic", "steps", "depth", "wang_values", "subgraphs", "gene_counts"):
            setattr(self, method, cache(getattr(self, method)))

    @classmethod
    def of(cls, data, aspect):
        corpus = data.corpus(aspect)
        graph, relations = corpus.graph, ("is_a", "part_of", "regulates", "regulates", "regulates")
        kinds = [relations[number] for number in graph.relation]
        edges = zip(graph.ids[graph.parents.owners], kinds, graph.ids[graph.parents.items], strict=True)
        return cls(
            edges,
            {name: set(graph.ids[corpus.terms.row(gene)]) for gene, name in enumerate(data.genes.names)},
        )

    def score(self, a, b, name, **values):
        if a not in self.genes or b not in self.genes:
            return math.nan
        g, h = self.genes[a], self.genes[b]
        try:
            if "combine" not in values:
                return getattr(self, name.replace("-", "_"))(g, h, **values)
            combine = values.pop("combine")
            if name == "tcss":
                g, h = (
                    terms - {up for term in terms for up in self.ancestors(term) - {term}} for terms in (g, h)
                )
            table = [[getattr(self, name)(s, t, **values) for t in h] for s in g]
        except ZeroDivisionError:
            return math.nan
        if combine == "bma":
            return (sum(map(max, table)) / len(g) + sum(map(max, zip(*table, strict=True))) / len(h)) / 2
        return max(map(max, table)) if combine == "max" else sum(map(sum, table)) / len(g) / len(h)

    def ancestors(self, term):
        return frozenset({term}.union(*(self.ancestors(parent) for parent, _ in self.up[term])))

    def closure(self, terms):
        return set().union(*map(self.ancestors, terms))

    def gene_counts(self):
        return Counter(term for terms in self.genes.values() for term in self.closure(terms))

    def ic(self, term, kind):
        if kind == "intrinsic":
            return -math.log(sum(term in self.ancestors(other) for other in self.terms) / len(self.terms))
        return -math.log(max(self.gene_counts()[term], 1) / len(self.genes))

    def annotation_count(self, g, h):
        return min(len(g), len(h))

    def vsm(self, g, h):
        return len(g & h) / math.sqrt(len(g) * len(h))

    def jaccard(self, g, h):
        return len(g & h) / len(g | h)

    def dice(self, g, h):
        return 2 * len(g & h) / (len(g) + len(h))

    def tversky(self, g, h, alpha, beta):
        return len(g & h) / (len(g & h) + alpha * len(g - h) + beta * len(h - g))

    def simui(self, g, h):
        return self.jaccard(self.closure(g), self.closure(h))

    def simgic(self, g, h, ic):
        g, h = self.closure(g), self.closure(h)
        return sum(self.ic(term, ic) for term in g & h) / sum(self.ic(term, ic) for term in g | h)

    def resnik(self, s, t, ic):
        return max(self.ic(term, ic) for term in self.ancestors(s) & self.ancestors(t))

    def lin(self, s, t, ic):
        own = self.ic(s, ic) + self.ic(t, ic)
        return 2 * self.resnik(s, t, ic) / own if own else float(s == t)

    def jiang(self, s, t, ic):
        return 1 / (1 + self.ic(s, ic) + self.ic(t, ic) - 2 * self.resnik(s, t, ic))

    def schlicker(self, s, t, ic):
        return self.lin(s, t, ic) * (1 - math.exp(-self.resnik(s, t, ic)))

    def wang_values(self, term, w_is_a, w_other):
        values = {term: 1.0}
        for parent, relation in self.up[term]:
            for above, value in self.wang_values(parent, w_is_a, w_other).items():
                values[above] = max(values.get(above, 0), value * (w_is_a if relation == "is_a" else w_other))
        return values

    def wang(self, s, t, w_is_a, w_other):
        left, right = self.wang_values(s, w_is_a, w_other), self.wang_values(t, w_is_a, w_other)
        shared = sum(left[term] + right[term] for term in left.keys() & right.keys())
        return shared / (sum(left.values()) + sum(right.values()))

    def subgraphs(self, cutoff):
        used = set(self.gene_counts())
        ict = {t: -math.log10(sum(t in self.ancestors(other) for other in used) / len(used)) for t in used}
        candidates = {term for term in used if ict[term] <= cutoff}
        roots = {
            term
            for term in candidates
            if not any(p in candidates and ict[p] > 0 and ict[term] / ict[p] < 1.2 for p, _ in self.up[term])
        }
        above = {term: self.ancestors(term) & roots for term in used}
        homes = {t: {r for r in above[t] if not any(r in above[q] - {q} for q in above[t])} for t in used}
        return roots, homes

    def tcss(self, s, t, cutoff, ic):
        roots, homes = self.subgraphs(cutoff)
        scores = [0]
        for r in homes[s]:
            for q in homes[t]:
                among = {term for term in homes if r in homes[term]} if r == q else roots
                shared = (
                    self.ancestors(s) & self.ancestors(t) if r == q else self.ancestors(r) & self.ancestors(q)
                )
                if highest := max(self.ic(term, ic) for term in among):
                    scores.append(max(self.ic(term, ic) for term in shared & among) / highest)
        return max(scores)

    def depth(self, term):
        return max((self.depth(parent) + 1 for parent, _ in self.up[term]), default=0)

    def steps(self, term, above):
        ways = (
            self.steps(parent, above) + 1 for parent, _ in self.up[term] if above in self.ancestors(parent)
        )
        return min(ways, default=0)

    def intelligo(self, g, h, evidence_weights):
        assert not evidence_weights
        rarity = {
            t: math.log(len(self.genes) / sum(t in terms for terms in self.genes.values())) for t in g | h
        }

        def closeness(s, t):
            shared = self.ancestors(s) & self.ancestors(t)
            depth, path = max((self.depth(up), -self.steps(s, up) - self.steps(t, up)) for up in shared)
            return 2 * depth / (2 * depth - path)

        def product(left, right):
            return sum(rarity[s] * rarity[t] * closeness(s, t) for s in left for t in right)

        return product(g, h) / math.sqrt(product(g, g) * product(h, h))

    def distances(self, terms):
        nodes, found = self.closure(terms), {}
        for source in nodes:
            found[source], queue = {source: 0}, deque([source])
            while queue:
                term = queue.popleft()
                for other, _ in self.up[term] + self.down[term]:
                    if other in nodes and other not in found[source]:
                        found[source][other] = found[source][term] + 1
                        queue.append(other)
        return found

    def spgk(self, g, h, c):
        def kernel(left, right):
            shared = combinations(left.keys() & right.keys(), 2)
            return sum(max(0, c - abs(left[u][v] - right[u][v])) for u, v in shared)

        g, h = self.distances(g), self.distances(h)
        return kernel(g, h) / math.sqrt(kernel(g, g) * kernel(h, h))

    def hvsm(self, g, h, w_parent, w_child, w_is_a, w_part_of, w_r_g, w_incre, certainty, variant):
        def step(hits, edges, relation):
            return [other for term in hits for other, kind in edges[term] if kind == relation]

        vectors = [dict.fromkeys(g, 1.0), dict.fromkeys(h, 1.0)]
        for relation, w, bases in (
            ("is_a", w_is_a, (0.5, 0.25, 0.2, 0.1)),
            ("part_of", w_part_of, (0.35, 0.17, 0, 0)),
        ):
            children = list(
                (Counter(step(g, self.down, relation)) & Counter(step(h, self.down, relation))).elements()
            )
            grandchildren = step(children, self.down, relation)
            for terms, vector in zip((g, h), vectors, strict=True):
                parents = step(terms, self.up, relation)
                kinds = [
                    (parents, w * w_parent, w * w_incre),
                    (step(parents, self.up, relation), w * w_r_g * w_parent, w * w_r_g * w_incre),
                    (children, w * w_child, w * w_child * w_incre),
                    (grandchildren, w * w_r_g * w_child, w * w_r_g * w_child * w_incre),
                ]
                for (hits, first, further), base in zip(kinds, bases, strict=True):
                    for term in hits:
                        if variant == "paper":
                            vector[term] = min(1, vector[term] + further if vector.get(term) else first)
                        elif not vector.get(term):
                            vector[term] = base * (1 + 2 / math.pi * math.tanh(hits.count(term) - 1))
        left, right = vectors
        dot = sum(value * right.get(term, 0) for term, value in left.items())
        cosine = dot / math.hypot(*left.values()) / math.hypot(*right.values())
        return cosine * math.log(len(g) + len(h)) if certainty else cosine
