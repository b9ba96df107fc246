"""OBO ontologies: go-basic.obo, go.obo and slims."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np
from obonet.read import get_sections

from gosim_core.errors import InputError
from gosim_core.io import limits
from gosim_core.io.dates import find_date
from gosim_core.io.source import File
from gosim_core.io.text import text_blocks
from gosim_core.model.ontology import (
    ALIAS,
    DEFAULT_RELATIONS,
    IS_A,
    NAMESPACES,
    OBSOLETE,
    PART_OF,
    RELATIONS,
    REPLACED,
    ROOT_IDS,
    Ontology,
)
from gosim_core.model.source import Source

Stanza = dict[str, Any]
Edge = tuple[int, int, int]  # child, parent, relation

# obonet's time goes with the text it is given, so it gets only the tags in use, without their comments.
_USED = re.compile(
    r"\n[ \t]*(\[\w+\]|name:.*|(?:id|namespace|alt_id|is_a|relationship|is_obsolete|replaced_by|"
    r"data-version|date|default-namespace):[^!\n]*)"
)


def read_obo(file: File, sha256: str) -> Ontology:
    _, stanzas, _, header = get_sections(_used_lines(file))
    if not stanzas:
        raise InputError(file.name, "this is not an OBO ontology: it has no [Term].")
    if not all(stanza.get("id") for stanza in stanzas):
        raise InputError(file.name, "a [Term] has no id, so the file is probably cut short.")
    terms = _merged(stanzas)
    default = header.get("default-namespace", [""])[0]
    live = {term: stanza for term, stanza in terms.items() if stanza.get("is_obsolete", "").lower() != "true"}
    current = [term for term, stanza in live.items() if stanza.get("namespace", default) in NAMESPACES]
    if not current:
        raise InputError(file.name, f"no term is in a namespace of GO ({', '.join(NAMESPACES)}).")
    notes = _counted("terms outside GO's three namespaces were left out", sorted(set(live) - set(current)))
    numbers = {term: number for number, term in enumerate(current)}
    former = _former_ids(terms, numbers)
    names = [terms[term].get("name", "") for term in current]
    aspect = [NAMESPACES.index(terms[term].get("namespace", default)) for term in current]
    edges = _edges(file.name, terms, numbers, former, aspect, notes)
    roots = _root_aspects(current, names, aspect, edges, notes)
    child, parent, relation = np.array(edges, np.int32).reshape(-1, 3).T.copy()
    former_term, former_status = np.array(list(former.values()), np.int32).reshape(-1, 2).T.copy()
    release = find_date(header.get("data-version", "")) or find_date(header.get("date", ""))
    ontology = Ontology(
        Source(file.name, sha256, "OBO", release),
        current,
        names,
        np.array(aspect, np.int8),
        np.array(roots, np.int32),
        child,
        parent,
        relation,
        list(former),
        former_term,
        former_status,
        tuple(notes),
    )
    ontology.depths(DEFAULT_RELATIONS)  # refuses a cycle
    return ontology


def _used_lines(file: File) -> Iterator[str]:
    yield "format-version: 1.2"  # obonet logs a warning where there is no header
    empty, count = True, 0
    for block in text_blocks(file, limits.ONTOLOGY_BYTES):
        empty = empty and block.isspace()
        lines = _USED.findall("\n" + block)
        if (count := count + len(lines)) > limits.ONTOLOGY_LINES:
            raise InputError(file.name, f"it has more than {limits.ONTOLOGY_LINES:,} tag lines, the limit.")
        for line in lines:
            if line[0] == "[":
                yield ""
                line = line if line == "[Term]" else "[Typedef]"  # any other stanza is of no use here
            yield line
    if empty:
        raise InputError(file.name, "the file is empty.")


def _merged(stanzas: list[Stanza]) -> dict[str, Stanza]:
    """OBO lets several stanzas describe one term."""
    terms: dict[str, Stanza] = {}
    for stanza in stanzas:
        known = terms.setdefault(stanza["id"], stanza)
        if known is not stanza:
            for tag, value in stanza.items():
                known[tag] = known.get(tag, []) + value if isinstance(value, list) else value
    return terms


def _former_ids(terms: dict[str, Stanza], numbers: dict[str, int]) -> dict[str, tuple[int, int]]:
    """The term that each alt_id and obsolete id stands for now, and its status."""
    primary = {alias: term for term, stanza in terms.items() for alias in stanza.get("alt_id", ())}
    obsolete = [term for term, stanza in terms.items() if stanza.get("is_obsolete", "").lower() == "true"]

    def successor(term: str) -> int:
        seen = set()
        while term not in numbers and term not in seen:
            seen.add(term)
            heirs = {primary[term]} if term in primary else set(terms.get(term, {}).get("replaced_by", ()))
            term = heirs.pop() if len(heirs) == 1 else term
        return numbers.get(term, -1)

    former = {}
    for term in [*primary, *obsolete]:
        if term not in numbers:
            now = successor(term)
            former[term] = (now, OBSOLETE if now < 0 else ALIAS if primary.get(term) in numbers else REPLACED)
    return former


def _edges(
    file: str,
    terms: dict[str, Stanza],
    numbers: dict[str, int],
    former: dict[str, tuple[int, int]],
    aspect: list[int],
    notes: list[str],
) -> list[Edge]:
    relations = {name: number for number, name in enumerate(RELATIONS)}
    targets = {alias: now for alias, (now, status) in former.items() if status == ALIAS} | numbers
    edges, named, crossing = set(), set(), []
    for term, child in numbers.items():
        links = [["is_a", target] for target in terms[term].get("is_a", ())]
        for link in links + [text.split() for text in terms[term].get("relationship", ())]:
            if len(link) < 2 or link[0] not in relations:
                continue
            named.add(link[1])
            parent = targets.get(link[1], -1)
            if parent >= 0 and aspect[parent] == aspect[child]:
                edges.add((child, parent, relations[link[0]]))
            elif parent >= 0:
                crossing.append(f"{term} {link[0]} {link[1]}")
    undefined = sorted(named - terms.keys() - former.keys())
    lacking = [term for term in undefined if term.startswith("GO:")]
    if len(lacking) >= max(3, min(20, len(named) / 10)):
        raise InputError(
            file,
            f"it lacks {len(lacking):,} of the {len(named):,} terms that its edges name, such as "
            f"{lacking[0]}, so it is probably cut short.",
        )
    notes += _counted("undefined terms are named by edges, which were dropped", undefined)
    notes += _counted("edges between aspects were dropped", crossing)
    return sorted(edges)


def _root_aspects(
    ids: list[str], names: list[str], aspect: list[int], edges: list[Edge], notes: list[str]
) -> list[int]:
    """Give each aspect one root, which a slim lacks, by adding to the lists. Returns the roots."""
    has_parent = {child for child, _, relation in edges if relation in (IS_A, PART_OF)}
    roots, attached = [], []
    for number, root_id in enumerate(ROOT_IDS):
        tops = [term for term, own in enumerate(aspect) if own == number and term not in has_parent]
        if len(tops) > 1 and root_id not in ids:
            tops.append(len(ids))
            ids.append(root_id)
            names.append(NAMESPACES[number])
            aspect.append(number)
        root = next((term for term in tops if ids[term] == root_id), tops[0] if tops else -1)
        edges += [(term, root, IS_A) for term in tops if term != root]
        attached += [ids[term] for term in tops if term != root]
        roots.append(root)
    notes += _counted("terms without a parent were put below the root of their aspect", attached)
    return roots


def _counted(what: str, examples: list[str]) -> list[str]:
    return [f"{len(examples):,} {what} (such as {examples[0]})."] if examples else []
