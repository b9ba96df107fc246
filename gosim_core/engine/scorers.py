"""Each measure's preparation for a corpus, done once."""

from gosim_core.measures.scorer import Scorer
from gosim_core.measures.spec import Spec
from gosim_core.memo import Memo
from gosim_core.model.corpus import Corpus


def scorer_for(corpus: Corpus, spec: Spec) -> Scorer:
    values = spec.values(corpus.graph.aspect)
    return Memo.shared.get(
        corpus, (spec.measure, *values.values()), lambda: spec.measure.scorer(corpus, **values)
    )
