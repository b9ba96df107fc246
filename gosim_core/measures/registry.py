"""Every measure by name. Widgets, help, docs, the grid search and the property tests all read this."""

from collections.abc import Iterable
from typing import Any

from gosim_core.errors import GosimError, unknown_choice
from gosim_core.measures import annotation_count, hvsm, information, intelligo, sets, spgk, tcss, wang
from gosim_core.measures.spec import Measure, Spec

_FAMILIES = hvsm, spgk, tcss, intelligo, information, wang, sets, annotation_count
MEASURES: dict[str, Measure] = {measure.name: measure for family in _FAMILIES for measure in family.MEASURES}
BUILT_IN = frozenset(MEASURES)
Measures = str | Spec | Iterable[str | Spec]


def parse_spec(measure: str | Spec, /, **parameters: Any) -> Spec:
    """A measure written `name` or `name:key=value,key=value`, with any further parameters."""
    if isinstance(measure, Spec):
        return measure.replace(**parameters) if parameters else measure
    if not isinstance(measure, str):
        raise unknown_choice("measure", measure, MEASURES)
    name, _, settings = (part.strip() for part in measure.partition(":"))
    if name.lower() not in MEASURES:
        raise unknown_choice("measure", name, MEASURES)
    written: dict[str, str] = {}
    for setting in filter(str.strip, settings.split(",")):
        key, equals, value = (part.strip() for part in setting.partition("="))
        if not equals:
            raise GosimError(f"In {measure!r}, {key!r} has no value. Write {name}:key=value,key=value.")
        if key.lower() in written:
            raise GosimError(f"In {measure!r}, {key} is given twice.")
        written[key.lower()] = value
    return Spec(MEASURES[name.lower()]).replace(**written | parameters)


def parse_specs(measures: Measures, /, **parameters: Any) -> list[Spec]:
    """One measure or several, each once."""
    listed = (
        list(measures) if isinstance(measures, Iterable) and not isinstance(measures, str) else [measures]
    )
    if not listed:
        raise GosimError(f"No measure was given. Choices: {', '.join(MEASURES)}.")
    return list(dict.fromkeys(parse_spec(measure, **parameters) for measure in listed))
