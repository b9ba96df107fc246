"""Two genes' terms in GO, drawn by Graphviz."""

import html
import os
import threading
from base64 import b64encode
from dataclasses import dataclass
from typing import Any

import pandas as pd
import pygraphviz

from gosim_core.errors import GosimError
from gosim_core.explanation.outline import outline
from gosim_core.explanation.pair import Explanation
from gosim_core.explanation.subgraph import DIRECT
from gosim_core.io.atomic import atomic_path
from gosim_core.plots.labels import wrap

TERMS, FEWEST_TERMS, MOST_TERMS = 20, 4, 150  # layout holds the GIL, so its size is capped
PAGE_WIDTH = 850  # points
# Letters per line and direction. The first that fits the page is used, or else the narrowest.
ARRANGEMENTS = ((32, "LR"), (20, "LR"), (20, "BT"))
FONT = "Arial,Liberation Sans,Helvetica,sans-serif"
_LINES = {"is_a": "solid", "part_of": "dotted"}
# Tints of Okabe and Ito's colours. Boxes keep them on a dark page too.
_A, _B, _BOTH, _NEITHER = "#9AD2F2", "#F5C766", "#66C9AD", "#E3C0D4"
_PALE = {_A: "#EBF6FC", _B: "#FDF4E0", _BOTH: "#DFF4EE", _NEITHER: "#F7EDF2"}
_graphviz = threading.Lock()  # it keeps its state in globals


@dataclass(frozen=True, repr=False)
class Picture:
    svg: str

    def save(self, path: str | os.PathLike[str]) -> None:
        if not os.fspath(path).lower().endswith(".svg"):
            raise GosimError(f"The graph is drawn as SVG, so {os.fspath(path)} must end in .svg.")
        with atomic_path(path) as partial:
            partial.write_text(self.svg, encoding="utf-8")

    def _repr_html_(self) -> str:
        source = f"data:image/svg+xml;base64,{b64encode(self.svg.encode()).decode()}"
        return f'<img src="{source}" alt="GO graph of the two genes" style="max-width:100%">'


def draw_graph(result: Explanation, terms: int = TERMS, dark: bool = False) -> Picture:
    """The `terms` terms that matter most. Arrows point from the specific to the general."""
    if terms not in range(FEWEST_TERMS, MOST_TERMS + 1):
        raise GosimError(f"The graph can show from {FEWEST_TERMS} to {MOST_TERMS} terms, not {terms}.")
    nodes, links = outline(result, terms)
    drawings = []
    for letters, direction in ARRANGEMENTS:
        drawings.append(_draw(result, nodes, links, letters, direction, dark))
        if _width(drawings[-1]) <= PAGE_WIDTH:
            break
    return Picture(min(drawings, key=_width))


def _draw(
    result: Explanation, nodes: pd.DataFrame, links: pd.DataFrame, letters: int, direction: str, dark: bool
) -> str:
    ink = "#C8CCD4" if dark else "#444444"
    text = {"fontname": FONT, "fontcolor": ink}
    number = {term: str(place) for place, term in enumerate(nodes["term"])}
    with _graphviz:
        graph = pygraphviz.AGraph(directed=True, strict=False, name="GO")
        graph.graph_attr.update(rankdir=direction, nodesep=0.1, ranksep=0.2, pad=0.15, fontsize=10, **text)
        graph.graph_attr.update(label=_legend(result, nodes, links), labelloc="t", labeljust="l")
        graph.graph_attr["bgcolor"] = "#171614" if dark else "white"  # legible on a page of either theme
        graph.node_attr.update(shape="box", fontname=FONT, fontsize=10.5, margin="0.09,0.05", color=ink)
        graph.edge_attr.update(color=ink, arrowsize=0.7, fontsize=9, **text)
        for node in nodes.itertuples():
            graph.add_node(number[node.term], **_box(node, result, letters))
        for link in links.itertuples():
            skipped = {"label": f" +{link.steps - 1} "} if link.steps > 1 else {}
            style = _LINES.get(link.relation, "dashed")
            width = 1.6 if style == "dotted" else 1
            graph.add_edge(number[link.child], number[link.parent], style=style, penwidth=width, **skipped)
        svg = graph.draw(format="svg", prog="dot").decode()
        graph.close()
    return svg[svg.index("<svg") :]


def _width(svg: str) -> float:
    return float(svg.partition('width="')[2].partition("pt")[0])


def _escape(text: object) -> str:
    """Text for an HTML-like label, where Graphviz expands backslashes and refuses control characters."""
    printable = "".join(letter if letter.isprintable() else " " for letter in str(text))
    return html.escape(printable).replace("\\", "\\\\").replace("]", "&#93;") or " "


def _small(text: str) -> str:
    return f'<font point-size="8">{_escape(text)}</font>'


def _box(node: Any, result: Explanation, letters: int) -> dict[str, Any]:
    sides = (result.gene_a, node.in_a, node.evidence_a), (result.gene_b, node.in_b, node.evidence_b)
    direct = [
        f"{gene}: {evidence or DIRECT}" for gene, role, evidence in dict.fromkeys(sides) if role == DIRECT
    ]
    fill = _BOTH if node.in_a and node.in_b else _A if node.in_a else _B if node.in_b else _NEITHER
    lines = [*map(_escape, wrap(node.name, letters, 6)), _small(node.term)]
    together = "; ".join(direct)
    facts = [together] if len(together) <= letters + 4 else direct
    lines += [f"<b>{_small(line)}</b>" for fact in facts for line in wrap(fact, letters + 4)]
    return {
        "label": f"<{'<br/>'.join(lines)}>",
        "style": "filled" if direct else "filled,rounded",
        "fillcolor": fill if direct else _PALE[fill],
        "penwidth": 1.2 if direct else 0.6,
    }


def _legend(result: Explanation, nodes: pd.DataFrame, links: pd.DataFrame) -> str:
    def key(fill: str, name: str) -> str:
        swatches = (f'<td bgcolor="{shade}" border="1" width="14"> </td>' for shade in (fill, _PALE[fill]))
        return f'{"".join(swatches)}<td align="left"> {_escape(name)}     </td>'

    keys = [key(_A, f"only {result.gene_a}"), key(_B, f"only {result.gene_b}"), key(_BOTH, "shared")]
    if ((nodes["in_a"] == "") & (nodes["in_b"] == "")).any():
        keys.append(key(_NEITHER, "common child"))
    keys.append("<td>Strong: annotated, with evidence codes. Pale: inherited.</td>")
    arrows = "Solid arrow: is_a. Dotted: part_of."
    arrows += " Dashed: regulates." * (not set(links["relation"]) <= set(_LINES))
    if len(nodes) < len(result.terms):
        arrows += " +2: two terms skipped."
        arrows += f" Shown: the {len(nodes)} of {len(result.terms):,} terms that matter most."
    title = f"{result.gene_a} and {result.gene_b}: {result.score:.3f} by {result.spec}, {result.aspect}"
    rows = [
        f'<font point-size="12"><b>{_escape(title)}</b></font>',
        _small(result.provenance["releases"]),
        f'<table border="0" cellspacing="1" cellpadding="1"><tr>{"".join(keys)}</tr></table>',
        arrows,
        _small(" "),
    ]
    cells = "".join(f'<tr><td align="left">{row}</td></tr>' for row in rows)
    return f'<<table border="0" cellspacing="0" cellpadding="1">{cells}</table>>'
