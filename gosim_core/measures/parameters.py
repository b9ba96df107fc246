"""The kinds of parameter a measure can have. Each turns a user's value or text into a checked value."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from gosim_core.errors import GosimError, unknown_choice
from gosim_core.model.annotations import EVIDENCE_CODES


@dataclass(frozen=True, eq=False)
class Parameter:
    name: str
    help: str
    default: Any  # or a dict of them by aspect

    @property
    def allowed(self) -> str:
        raise NotImplementedError

    def parse(self, value: Any) -> Any:
        raise NotImplementedError

    def default_for(self, aspect: str) -> Any:
        return self.default[aspect] if isinstance(self.default, dict) else self.default

    def text(self, value: Any) -> str:
        """`value` as it is written in a measure's name."""
        return str(value)

    def refusal(self, value: Any) -> GosimError:
        return GosimError(f"{self.name} must be {self.allowed}, not {value!r}.")


@dataclass(frozen=True, eq=False)
class Number(Parameter):
    low: float = 0.0
    high: float = 1.0

    @property
    def allowed(self) -> str:
        return f"a number from {self.low:g} to {self.high:g}"

    def parse(self, value: Any) -> float:
        try:
            number = float(value)
        except (TypeError, ValueError):
            raise self.refusal(value) from None
        if not self.low <= number <= self.high:
            raise self.refusal(number)
        return number

    def text(self, value: float) -> str:
        return repr(float(value)).removesuffix(".0")


@dataclass(frozen=True, eq=False)
class Choice(Parameter):
    choices: tuple[str, ...]

    @property
    def allowed(self) -> str:
        return " or ".join(self.choices)

    def parse(self, value: Any) -> str:
        if str(value).lower() not in self.choices:
            raise unknown_choice(self.name, value, self.choices)
        return str(value).lower()


class Flag(Parameter):
    @property
    def allowed(self) -> str:
        return "true or false"

    def parse(self, value: Any) -> bool:
        word = str(value).lower()
        if word not in ("true", "yes", "1", "false", "no", "0"):
            raise self.refusal(value)
        return word in ("true", "yes", "1")

    def text(self, value: bool) -> str:
        return str(value).lower()


class Text(Parameter):
    """A parameter that is typed as text. Subclasses say which texts are valid."""


class EvidenceWeights(Text):
    """A weight for each of some evidence codes: a dict, or text such as `IEA:0.4/TAS:0.8`."""

    @property
    def allowed(self) -> str:
        return "codes with weights from 0 to 1, such as IEA:0.4/TAS:0.8"

    def parse(self, value: Any) -> str:
        return "/".join(f"{code}:{weight:.15g}" for code, weight in sorted(self.weights(value).items()))

    def weights(self, value: Any) -> dict[str, float]:
        if isinstance(value, Mapping):
            entries = list(value.items())
        else:
            words = re.findall(r"[^\s:=/;,]+", str(value))
            if len(words) % 2:
                raise self.refusal(value)
            entries = list(zip(words[::2], words[1::2], strict=True))
        for code, _ in entries:
            if str(code).upper() not in EVIDENCE_CODES:
                raise unknown_choice("evidence code", code, EVIDENCE_CODES)
        return {
            code.upper(): Number(f"The weight of {code}", "", 1).parse(weight) for code, weight in entries
        }


IC = Choice(
    "ic",
    "What makes a term informative: that few genes have it (corpus), or that few terms lie below it.",
    "corpus",
    ("corpus", "intrinsic"),
)
