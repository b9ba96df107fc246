"""Small ontologies with genes, loaded through the real readers."""

import random

import gosim_core as gosim
from gosim_core.measures.parameters import Choice, Flag, Number
from gosim_core.measures.registry import BUILT_IN, MEASURES, parse_spec

ROOT = "GO:0008150"


def go(number):
    return f"GO:{9000000 + number}" if number else ROOT


def obo(edges, extra=""):
    """A biological_process ontology from (child, relation, parent), with further stanzas in `extra`."""
    links = {ROOT: []}
    for child, relation, parent in edges:
        links.setdefault(child, []).append(
            f"is_a: {parent}" if relation == "is_a" else f"relationship: {relation} {parent}"
        )
    stanzas = [
        "\n".join(
            ["[Term]", f"id: {term}", f"name: term {term[-3:]}", "namespace: biological_process", *lines]
        )
        for term, lines in links.items()
    ]
    return gosim.Upload("go.obo", "\n\n".join(["format-version: 1.2", *stanzas, extra]).encode())


def gaf(rows):
    """Annotations from (gene, term[, evidence[, qualifier]])."""

    def line(gene, term, evidence="IDA", qualifier=""):
        rest = "\tP\t\t\tprotein\ttaxon:1\t20200101\tDB"
        return f"DB\t{gene}\t{gene}\t{qualifier}\t{term}\tPMID:1\t{evidence}\t{rest}\n"

    return gosim.Upload("genes.gaf", ("!gaf-version: 2.1\n" + "".join(line(*row) for row in rows)).encode())


def random_world(seed, terms=70, genes=45):
    """Edges and annotation rows. Some genes have more terms than a vector has lanes."""
    draw = random.Random(seed)
    edges = []
    for term in range(1, terms):
        parents = draw.sample(
            range(max(0, term - draw.choice([6, 40])), term), min(term, draw.choice([1, 1, 2, 3]))
        )
        relations = ["is_a", *draw.choices(["is_a", "part_of", "regulates"], [3, 3, 1], k=2)]
        edges += [
            (go(term), relation, go(parent)) for relation, parent in zip(relations, parents, strict=False)
        ]
    sizes = draw.choices([1, 2, 3, 5, 8, 17, 35], [6, 6, 6, 4, 3, 1, 1], k=genes)
    rows = [
        (f"g{gene}", go(term))
        for gene, size in enumerate(sizes)
        for term in draw.sample(range(1, terms), size)
    ]
    return edges, rows


def load_world(edges, rows, **options):
    return gosim.load(obo(edges), gaf(rows), **options)


def random_spec(name, seed):
    """The measure at its defaults for seed 0, and otherwise with parameters drawn from the registry."""
    draw, values = random.Random(f"{name}{seed}"), {}
    for parameter in MEASURES[name].parameters if seed else ():
        if isinstance(parameter, Number):
            inside = draw.uniform(
                parameter.low, parameter.low + (parameter.high - parameter.low) * draw.random()
            )
            values[parameter.name] = draw.choices([parameter.low, inside, parameter.high], [1, 6, 1])[0]
        elif isinstance(parameter, Choice):
            values[parameter.name] = parameter.choices[seed % len(parameter.choices)]
        elif isinstance(parameter, Flag):
            values[parameter.name] = draw.random() < 0.5
    if values.get("variant") == "authors" and seed == 1:
        return parse_spec(name, variant="authors")
    values.pop("variant", None)
    return parse_spec(name, **values)


NAMES = sorted(BUILT_IN)
