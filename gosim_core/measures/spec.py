"""A measure's registry entry, and a measure with chosen parameters."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from gosim_core.errors import unknown_choice
from gosim_core.measures.parameters import Parameter
from gosim_core.measures.scorer import Scorer
from gosim_core.model.ontology import ASPECTS

Values = dict[str, Any]
Trait = bool | Callable[[Values], bool]


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Measure:
    name: str
    title: str
    description: str
    citation: str
    formula: str  # LaTeX
    range: str
    scorer: Callable[..., Scorer]  # called with a corpus and every parameter's value
    parameters: tuple[Parameter, ...] = ()
    level: str = "gene"  # "term" if it scores terms and then combines them
    bounded: Trait = True  # never above 1
    symmetric: Trait = True
    baseline: bool = False  # a control rather than a similarity
    check: Callable[[Values], None] = lambda values: None  # refuses parameters that do not go together

    @property
    def synopsis(self) -> str:
        names = ", ".join(parameter.name for parameter in self.parameters)
        return f"{self.title} ({names})" if names else self.title

    def parameter(self, name: str) -> Parameter:
        for parameter in self.parameters:
            if parameter.name == name.lower():
                return parameter
        raise unknown_choice(f"{self.name} parameter", name, [known.name for known in self.parameters])


@dataclass(frozen=True)
class Spec:
    measure: Measure
    given: tuple[tuple[str, Any], ...] = ()  # in the order of the measure's parameters

    def values(self, aspect: str = ASPECTS[0]) -> Values:
        """Every parameter's value."""
        defaults = {parameter.name: parameter.default_for(aspect) for parameter in self.measure.parameters}
        return defaults | dict(self.given)

    def replace(self, /, **changes: Any) -> "Spec":
        """With other parameter values. None puts a parameter back to its default."""
        given = dict(self.given)
        for name, value in changes.items():
            parameter = self.measure.parameter(name)
            given[parameter.name] = None if value is None else parameter.parse(value)
        names = [
            parameter.name for parameter in self.measure.parameters if given.get(parameter.name) is not None
        ]
        spec = Spec(self.measure, tuple((name, given[name]) for name in names))
        self.measure.check(spec.values())
        return spec

    def trimmed(self) -> "Spec":
        """Without the parameters that are at their default."""
        changed = [
            (name, value) for name, value in self.given if value != self.measure.parameter(name).default
        ]
        return Spec(self.measure, tuple(changed))

    @property
    def bounded(self) -> bool:
        return self._has(self.measure.bounded)

    @property
    def symmetric(self) -> bool:
        return self._has(self.measure.symmetric)

    def _has(self, trait: Trait) -> bool:
        return trait(self.values()) if callable(trait) else trait

    def __str__(self) -> str:
        settings = ",".join(
            f"{name}={self.measure.parameter(name).text(value)}" for name, value in self.given
        )
        return f"{self.measure.name}:{settings}" if settings else self.measure.name

    __repr__ = __str__
