"""The hierarchical vector space model."""

from gosim_core.errors import GosimError
from gosim_core.measures.hvsm.scorer import HvsmScorer
from gosim_core.measures.parameters import Choice, Flag, Number
from gosim_core.measures.spec import Measure, Values

_WEIGHTS = (
    Number("w_parent", "The value of a parent of one of the gene's terms.", 0.5),
    Number("w_child", "The value of a term that is a child of a term of each gene.", 0.2),
    Number("w_is_a", "Scales everything that passes over is_a edges.", 1.0),
    Number("w_part_of", "Scales everything that passes over part_of edges.", 0.7),
    Number("w_r_g", "Scales the second step: grandparents and grandchildren.", 0.5),
    Number("w_incre", "What a term gains each further time it is reached.", 1 / 6),
)


def _check(values: Values) -> None:
    changed = [weight.name for weight in _WEIGHTS if values[weight.name] != weight.default]
    if changed and values["variant"] == "authors":
        raise GosimError(
            f"hvsm:variant=authors has fixed weights, so {', '.join(changed)} cannot be set or varied."
        )


MEASURES = [
    Measure(
        name="hvsm",
        title="HVSM",
        description="The hierarchical vector space model. A gene's vector holds its terms, their parents and "
        "grandparents, and the children it has in common with its partner. The cosine of the two vectors is "
        "multiplied by a certainty factor that grows with the number of terms.",
        citation="Zhang et al. (2018), BMC Bioinformatics 19:300",
        formula=r"\ln(|g| + |h|)\;\frac{v_g \cdot v_h}{\lVert v_g \rVert\,\lVert v_h \rVert}",
        range="0 or more; 0 to 1 with certainty=false",
        bounded=lambda values: not values["certainty"],
        scorer=HvsmScorer,
        parameters=(
            *_WEIGHTS,
            Flag("certainty", "Multiply by the logarithm of the two genes' number of terms.", True),
            Choice(
                "variant",
                "Follow the paper's equations, or the authors' released program, whose weights are fixed.",
                "paper",
                ("paper", "authors"),
            ),
        ),
        check=_check,
    )
]
