"""Graphs of networkx as positions, and back."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _native
from ._errors import ArgumentError

if TYPE_CHECKING:
    import networkx

Stones: TypeAlias = Mapping[Any, str | None] | Sequence[str | None]


def is_graph(thing: object) -> bool:
    """Whether this is a graph of networkx, which need not be installed."""
    return hasattr(thing, "is_directed") and hasattr(thing, "nodes")


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '\\"') + '"'


def _stones_by_node(graph: networkx.Graph[Any], stones: Stones | None) -> Mapping[Any, str | None]:
    if stones is None:
        stones = dict(graph.nodes(data="stone"))
        if stones and not any(stones.values()):
            raise ValueError(
                'no node has the attribute stone="x" or stone="o"; set it, or give the stones to '
                "`Position.from_networkx`"
            )
    if isinstance(stones, Mapping):
        for node in stones:
            if node not in graph:
                raise ValueError(f"stones: the graph has no node {node!r}")
        return stones
    if not isinstance(stones, Sequence):
        raise ArgumentError(f"stones: give a text, a list or a dict, not {type(stones).__name__}")
    if len(stones) != len(graph):
        raise ValueError(f"stones: there are {len(stones)} for {len(graph)} nodes")
    return dict(zip(graph, stones, strict=True))


def to_dot(graph: networkx.Graph[Any], stones: Stones | None = None) -> str:
    """The position in DOT, with each node named by its `str`."""
    if not is_graph(graph):
        raise ArgumentError(f"give a graph of networkx, not {type(graph).__name__}")
    if graph.is_directed():
        raise ValueError("the graph is directed, and Clobber is played on undirected graphs")
    by_node, nodes, lines = _stones_by_node(graph, stones), dict[str, Any](), []
    for node in graph:
        name, stone = str(node), by_node.get(node)
        if nodes.setdefault(name, node) is not node:
            raise ValueError(f"the nodes {nodes[name]!r} and {node!r} would have the same name")
        # DOT has no way to write a backslash before a quote or a line break.
        if "\\" in name:
            raise ValueError(f"the name of the node {node!r} has a backslash")
        if stone not in ("x", "o", ".", "", None):
            raise ValueError(f'the stone on the node {node!r} is {stone!r}, not "x", "o" or "."')
        lines.append(_quoted(name) + (f" [stone={stone}]" if stone in ("x", "o") else ""))
    lines += [f"{_quoted(str(a))} -- {_quoted(str(b))}" for a, b in graph.edges()]
    return "graph { " + "; ".join(lines) + " }"


def to_networkx(text: str) -> networkx.Graph[str] | None:
    """The graph in a text, or None if the text is anything else."""
    import networkx

    found = _native.graph(text)
    if found is None:
        return None
    vertices, edges = found
    graph: networkx.Graph[str] = networkx.Graph()
    graph.add_nodes_from((name, {"stone": stone}) for name, stone in vertices)
    graph.add_edges_from((vertices[a][0], vertices[b][0]) for a, b in edges)
    return graph
