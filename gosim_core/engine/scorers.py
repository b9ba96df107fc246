"""Each measure's preparation for a corpus, done once."""

from gosim_core.measures.scorer import Scorer
from gosim_core.measures.spec import Spec
from gosim_core.memo import Memo
from gosim_core.model.corpus import Corpus


def scorer_for(corpus: Corpus, spec: Spec, *, keep: bool = True) -> Scorer:
    """Without `keep`, for parameters that are used once and should not push anything else out of memory."""
    values = spec.values(corpus.graph.aspect)
    if not keep:
        return spec.measure.scorer(corpus, **values)
    return Memo.shared.get(
        corpus, (spec.measure, *values.values()), lambda: spec.measure.scorer(corpus, **values)
    )
