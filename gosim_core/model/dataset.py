"""An ontology, annotations and filters: everything a score depends on besides its measure."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, wraps
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

import numpy as np

from gosim_core.errors import GosimError
from gosim_core.memo import Memo
from gosim_core.model.annotations import Annotations
from gosim_core.model.fates import FATE_NAMES, Fate, judge_rows
from gosim_core.model.filters import Filters
from gosim_core.model.genes import Genes
from gosim_core.model.ontology import ASPECTS, Ontology
from gosim_core.model.report import Report, build_report

if TYPE_CHECKING:
    from gosim_core.model.corpus import Corpus

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """Made by `gosim.load`. Genes are numbered by their position in `genes`."""

    ontology: Ontology
    annotations: Annotations
    filters: Filters = field(default_factory=Filters)

    @property
    def genes(self) -> Genes:
        return self.annotations.genes

    @cached_property
    def digest(self) -> str:
        """Equal for equal files and filters, so it can key a cache."""
        identity = (self.ontology.source, self.annotations.identity, self.filters)
        return hashlib.sha256(repr(identity).encode()).hexdigest()

    @cached_property
    def report(self) -> Report:
        """What was read, kept, changed and dropped."""
        return build_report(self)

    def __repr__(self) -> str:
        return f"<Dataset of {len(self.genes):,} genes. {self.releases}>"

    @property
    def releases(self) -> str:
        """The release dates, to show beside results."""
        ontology = self.ontology.source
        files = [f"{source.name} {source.release}".strip() for source in self.annotations.sources]
        return f"GO {ontology.release or ontology.name}; annotations: {', '.join(files) or 'none'}"

    def filtered(self, **changes: Any) -> "Dataset":
        """The same files under other `Filters`, such as `exclude_evidence="IEA"`."""
        filters = replace(self.filters, **changes)
        if filters == self.filters:
            return self
        return Memo.shared.get(self, filters, lambda: Dataset(self.ontology, self.annotations, filters))

    @cached_property
    def resolved_terms(self) -> tuple[np.ndarray, np.ndarray]:
        """The current term and the status of each of `annotations.term_ids`."""
        return self.ontology.resolve(self.annotations.term_ids)

    @cached_property
    def fates(self) -> np.ndarray:
        """The Fate of each annotation row."""
        return judge_rows(self.ontology, self.annotations, self.filters, *self.resolved_terms)

    @cached_property
    def row_aspects(self) -> np.ndarray:
        """Each annotation row's index into ASPECTS, or -1 if its term is not current."""
        return np.append(self.ontology.aspect, -1).astype(np.int8)[self.resolved_terms[0]][
            self.annotations.term
        ]

    def corpus(self, aspect: str) -> "Corpus":
        """One aspect's graph and the genes' terms in it."""
        from gosim_core.model.corpus import build_corpus  # compiled code, which loading does without

        return Memo.shared.get(self, aspect, lambda: build_corpus(self, aspect))

    def why_no_terms(self, genes: np.ndarray, aspect: str) -> list[str]:
        """For genes without a term in the aspect, a clause each that says what removed their rows."""
        rows = (self.fates != Fate.KEPT) & np.isin(self.row_aspects, (ASPECTS.index(aspect), -1))
        causes = np.zeros(len(self.genes), np.int32)
        np.bitwise_or.at(causes, self.annotations.gene[rows], 1 << self.fates[rows].astype(np.int32))
        clauses = {cause: self._no_terms_clause(cause, aspect) for cause in set(causes[genes].tolist())}
        return [clauses[cause] for cause in causes[genes].tolist()]

    def _no_terms_clause(self, causes: int, aspect: str) -> str:
        names = dict(FATE_NAMES)
        for verb, codes in (("keeps", self.filters.evidence), ("excludes", self.filters.exclude_evidence)):
            if codes:
                names[Fate.EVIDENCE_FILTER] += f" {verb} {'/'.join(codes)}"
        dropped = ", ".join(name for fate, name in names.items() if causes >> fate & 1)
        return f"has no {aspect} term left (dropped: {dropped})" if dropped else f"has no {aspect} annotation"


def takes_data(call: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """For public calls: if the data is forgotten, every other argument shifts and the error would mislead."""

    @wraps(call)
    def checked(*arguments: _Arguments.args, **named: _Arguments.kwargs) -> _Result:
        if not isinstance(arguments[0] if arguments else named.get("data"), Dataset):
            raise GosimError(
                f"The first argument of gosim.{call.__name__} must be what gosim.load() returns."
            )
        return call(*arguments, **named)

    return checked
