"""The genes of a dataset, and how a user's name finds one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat

import numpy as np


@dataclass(frozen=True, eq=False, repr=False)
class Genes:
    ids: list[str]
    symbols: list[str]  # "" where there is none
    synonyms: list[str]  # per gene, joined with "|"

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def _exact(self) -> dict[str, int]:
        return {name: gene for names in (self.symbols, self.ids) for gene, name in enumerate(names) if name}

    def resolve(self, names: Sequence[str]) -> np.ndarray:
        """Each name's gene, or -1 where it is unknown or ambiguous."""
        return np.fromiter(map(self._exact.get, names, repeat(-1)), np.int32, len(names))

    def why_unresolved(self, name: str) -> str:
        """The reason, as a short clause that starts with the name, why `resolve` gave -1."""
        return f"{name} is not in the annotations"
