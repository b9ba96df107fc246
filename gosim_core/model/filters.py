"""The choices that decide which annotations and edges count."""

from collections.abc import Iterable
from dataclasses import dataclass

from gosim_core.errors import GosimError, unknown_choice
from gosim_core.model.annotations import EVIDENCE_CODES
from gosim_core.model.ontology import DEFAULT_RELATIONS, RELATIONS

Names = str | Iterable[str]


@dataclass(frozen=True)
class Filters:
    """Each list may also be given as one comma-separated string."""

    evidence: Names = ()  # keep only these codes; empty keeps all
    exclude_evidence: Names = ()
    relations: Names = DEFAULT_RELATIONS  # "regulates" brings its positive and negative forms
    controlled: bool = False  # drop IPI rows and protein binding, which record interactions

    def __post_init__(self) -> None:
        for name in ("evidence", "exclude_evidence"):
            object.__setattr__(self, name, _chosen("evidence code", getattr(self, name), EVIDENCE_CODES))
        relations = _chosen("relation", self.relations, RELATIONS)
        if "is_a" not in relations:
            raise GosimError("The relations must include is_a, which holds the ontology together.")
        if "regulates" in relations:
            relations = tuple(dict.fromkeys(relations + RELATIONS[2:]))
        object.__setattr__(self, "relations", relations)


def _chosen(kind: str, given: Names | None, choices: tuple[str, ...]) -> tuple[str, ...]:
    names = given.replace(",", " ").split() if isinstance(given, str) else list(given or ())
    known = {choice.lower() for choice in choices}
    for name in names:
        if str(name).lower() not in known:
            raise unknown_choice(kind, name, choices)
    wanted = {name.lower() for name in names}
    return tuple(choice for choice in choices if choice.lower() in wanted)
