"""Small worlds whose answers are known."""

import random

from tests.worlds import go, load_world

THEMES = {"a": go(100), "b": go(200), "c": go(300)}
AWKWARD = ["HLA-A*02", "<b>x</b>", "![](x)", "a\\N&amp;", "$x$", "007"]


def planted_world():
    """Three groups of 12 genes, each with two children of its theme and one stray term, among 300 others."""
    draw = random.Random(0)
    strays = [go(number) for number in range(400, 460)]
    edges = [(term, "is_a", go(0)) for term in [*THEMES.values(), *strays]]
    rows = [(f"other{gene}", term) for gene in range(300) for term in draw.sample(strays, 3)]
    for base, (group, theme) in zip((100, 200, 300), THEMES.items(), strict=True):
        children = [go(base + step) for step in range(1, 9)]
        edges += [(child, "is_a", theme) for child in children]
        for gene in range(12):
            rows += [(f"{group}{gene}", term) for term in [*draw.sample(children, 2), draw.choice(strays)]]
    return load_world(edges, rows)


def members(group):
    return [f"{group}{gene}" for gene in range(12)]


def awkward_world():
    """0 <- 1 <- 2 and 3; 4 is part of 2; 5 stands apart. The first two genes share only inherited terms."""
    edges = [(go(1), "is_a", go(0)), (go(2), "is_a", go(1)), (go(3), "is_a", go(1))]
    edges += [(go(4), "part_of", go(2)), (go(5), "is_a", go(0))]
    rows = [(AWKWARD[0], go(4), "IMP"), (AWKWARD[0], go(4), "IDA"), (AWKWARD[1], go(3), "IEA")]
    rows += [(AWKWARD[2], go(3)), (AWKWARD[3], go(5)), (AWKWARD[4], go(5)), (AWKWARD[5], go(2))]
    return load_world(edges, rows)
