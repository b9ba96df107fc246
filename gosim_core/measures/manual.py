"""The registry in words, for the command line and the docs."""

from textwrap import fill

from gosim_core.measures.parameters import Parameter
from gosim_core.measures.registry import BUILT_IN, MEASURES, parse_spec


def _default(parameter: Parameter) -> str:
    if isinstance(parameter.default, dict):
        return ", ".join(f"{aspect} {parameter.text(value)}" for aspect, value in parameter.default.items())
    shown = round(parameter.default, 4) if isinstance(parameter.default, float) else parameter.default
    return parameter.text(shown) or "none"


def overview() -> str:
    return "\n".join(f"{name:18}{measure.synopsis}" for name, measure in MEASURES.items())


def as_text(name: str) -> str:
    measure = parse_spec(name).measure
    lines = [
        f"{measure.name}: {measure.title}",
        fill(measure.description, 80),
        f"Range: {measure.range}",
        measure.citation,
    ]
    for parameter in measure.parameters:
        lines += ["", f"{parameter.name}: {parameter.allowed}; default {_default(parameter)}"]
        lines.append(fill(parameter.help, 80, initial_indent="    ", subsequent_indent="    "))
    return "\n".join(lines).strip()


def as_markdown() -> str:
    """The reference section of docs/measures.md."""
    blocks = []
    for measure in (measure for name, measure in MEASURES.items() if name in BUILT_IN):
        facts = f"{measure.description} Range: {measure.range}. {measure.citation}".strip().rstrip(".") + "."
        blocks += [
            f"### `{measure.name}`: {measure.title}",
            f"```math\n{measure.formula}\n```",
            fill(facts, 110),
        ]
        if measure.parameters:
            rows = [
                f"| `{one.name}` | {_default(one)} | {one.allowed} | {one.help} |"
                for one in measure.parameters
            ]
            blocks.append(
                "\n".join(["| Parameter | Default | Values | Meaning |", "|---|---|---|---|", *rows])
            )
    return "\n\n".join(blocks)


if __name__ == "__main__":
    print(as_markdown())
