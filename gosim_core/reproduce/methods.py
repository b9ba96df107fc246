"""A paragraph for the methods section of a paper."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from gosim_core.measures.registry import parse_spec
from gosim_core.measures.spec import Spec
from gosim_core.model.dataset import Dataset, takes_data
from gosim_core.model.filters import Filters
from gosim_core.model.ontology import ASPECTS, NAMESPACES, aspects_of
from gosim_core.model.source import Source
from gosim_core.version import __version__

_GO_CITATION = "Ashburner et al. (2000), Nature Genetics 25:25"
_NOTATION = (
    "In formulas, g and h are two genes' sets of terms, s and t are terms, "
    "A gives terms with their ancestors, and IC is information content."
)


@takes_data
def methods(
    data: Dataset,
    measures: str | Spec | Iterable[str | Spec] = (),
    *,
    aspect: str | Iterable[str] | None = None,
    analysis: str = "",
    escape: Callable[[str], str] = str,
) -> str:
    """Releases, filters, and each measure's formula, parameters and citation, followed by `analysis`.

    Formulas are LaTeX between dollar signs; `escape` is applied to everything else.
    """
    aspects = aspects_of(aspect)
    specs = map(parse_spec, [measures] if isinstance(measures, str | Spec) else measures)
    variants: dict[str, list[Spec]] = {}
    for spec in dict.fromkeys(specs):
        variants.setdefault(spec.measure.name, []).append(spec)
    sentences = [escape(sentence) for sentence in _about_data(data, aspects)]
    for group in variants.values():
        measure = group[0].measure
        cited = f" [{measure.citation}]" if measure.citation else ""
        chosen = "; and with ".join(filter(None, (_parameters(spec, aspects) for spec in group)))
        used = f"used with {chosen}" if chosen else "used"
        sentences.append(escape(f"{measure.title}{cited} was {used}. {measure.description}".strip()))
        if measure.formula:
            sentences.append(f"Its standard form is ${measure.formula}$.")
    if any(group[0].measure.formula for group in variants.values()):
        sentences.append(escape(_NOTATION))
    return " ".join([*sentences, escape(analysis)]).strip()


def _about_data(data: Dataset, aspects: tuple[str, ...]) -> Iterator[str]:
    names = [NAMESPACES[ASPECTS.index(aspect)].replace("_", " ") for aspect in aspects]
    yield (
        f"The analysis was done with gosim {__version__} on the {_listed(names)} "
        f"aspect{'s' * (len(names) > 1)} of the Gene Ontology [{_GO_CITATION}] "
        f"from {_described(data.ontology.source)}, following {_listed(data.filters.relations)} edges."
    )
    if data.annotations.sources:
        yield f"Annotations came from {_listed(map(_described, data.annotations.sources))}."
        if data.annotations.taxon:
            yield f"Only NCBI taxon {_listed(map(str, data.annotations.taxon))} was read."
        yield "NOT, ND and root annotations were dropped, and obsolete terms were replaced or dropped."
        yield _about_evidence(data.filters)


def _about_evidence(filters: Filters) -> str:
    kept = f"Only {_listed(filters.evidence)} evidence" if filters.evidence else "All other evidence"
    if filters.exclude_evidence:
        sentence = f"{_listed(filters.exclude_evidence)} annotations were dropped. {kept} was used."
    else:
        sentence = f"{kept} was used." if filters.evidence else "No evidence filter was applied."
    if filters.controlled:
        sentence += " IPI and protein binding annotations, which record interactions, were dropped."
    return sentence


def as_analysed(data: Dataset, result: Any) -> Dataset:
    """`data` under the filters that `result` records, which a protocol may have added to."""
    record = getattr(result, "provenance", None)
    return replace(data, filters=Filters(**record["filters"])) if isinstance(record, dict) else data


def _parameters(spec: Spec, aspects: tuple[str, ...]) -> str:
    parts = []
    for name in spec.values(aspects[0]):
        values = {aspect: _shown(spec.values(aspect)[name]) for aspect in aspects}
        if len(set(values.values())) > 1:
            parts.append(f"{name} = {' / '.join(f'{value} ({key})' for key, value in values.items())}")
        elif values[aspects[0]]:
            parts.append(f"{name} = {values[aspects[0]]}")
    return ", ".join(parts)


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:g}" if isinstance(value, float) else str(value)


def _described(source: Source) -> str:
    return f"{source.name} ({f'release {source.release}' if source.release else 'undated'})"


def _listed(names: Iterable[str]) -> str:
    *most, last = names
    return f"{', '.join(most)} and {last}" if most else last
