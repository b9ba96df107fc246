"""The genes of a user's list that can be compared, and why the others cannot."""

from dataclasses import dataclass

import numpy as np

from gosim_core.engine.notes import why_missing
from gosim_core.errors import GosimError
from gosim_core.model.dataset import Dataset


@dataclass(frozen=True, eq=False, repr=False)
class Members:
    """A gene that is named twice counts once, under its first name."""

    given: list[str]
    position: np.ndarray  # per given name, its gene's place in `genes`, or -1
    notes: list[str]  # per given name
    genes: np.ndarray
    names: list[str]

    @property
    def left_out(self) -> list[str]:
        """The reason for each distinct name that has no score."""
        return list(dict.fromkeys(self.notes[row] for row in np.flatnonzero(self.position < 0)))

    def reordered(self, order: np.ndarray) -> "Members":
        position = np.append(np.argsort(order), -1)[self.position]
        return Members(
            self.given, position, self.notes, self.genes[order], [self.names[old] for old in order]
        )

    def require(self, least: int, purpose: str) -> None:
        if len(self.genes) < least:
            reasons = "".join(f" {reason}." for reason in self.left_out[:3])
            raise GosimError(
                f"{purpose} needs at least {least} different genes with terms, "
                f"and has {len(self.genes)}.{reasons}"
            )


def members_of(data: Dataset, aspect: str, given: list[str]) -> Members:
    genes = data.genes.resolve(given)
    notes = why_missing(data, aspect, given, genes)
    position = np.full(len(given), -1)
    places: dict[int, int] = {}
    names: list[str] = []
    for row in [row for row, reason in enumerate(notes) if not reason]:
        place = position[row] = places.setdefault(int(genes[row]), len(places))
        if place < len(names):
            notes[row] = f"the same gene as {names[place]} above"
        else:
            names.append(given[row])
    return Members(given, position, notes, np.array(list(places), np.int32), names)
