"""A maze or a graph, as the header line of a log."""

import math
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from .nodes import Nodes, number, plain, to_json


def line(event: str, fields: Mapping[str, str | None]) -> str:
    """A line from the JSON of its fields, without those that are None."""
    pairs = "".join(f',"{key}":{value}' for key, value in fields.items() if value is not None)
    return f'{{"event":"{event}"{pairs}}}\n'


def settings(values: Mapping[str, object]) -> dict[str, str | None]:
    return {key: None if value is None else to_json(plain(value)) for key, value in values.items()}


def _ends(start: str | None, goals: Sequence[str]) -> dict[str, str | None]:
    if len(goals) > 1:
        return {"start": start, "goals": f"[{','.join(goals)}]"}
    return {"start": start, "goal": goals[0] if goals else None}


def _tile(tile: Any) -> Any:
    """True is a wall, as 1 is in a 0/1 matrix, and so is a cost that is infinite."""
    tile = plain(tile)
    return int(tile) if isinstance(tile, bool) else None if tile == "inf" else tile


def maze_text(maze: Any) -> str:
    """Rows as a maze file holds them."""
    if isinstance(maze, str):
        return maze
    rows = _rows(maze)
    return "\n".join(rows) if all(isinstance(row, str) for row in rows) else to_json(rows)


def _rows(maze: Any) -> list[Any]:
    if isinstance(maze, os.PathLike):
        with open(maze, encoding="utf-8-sig") as file:
            maze = file.read()
    if isinstance(maze, str):
        return maze.strip("\r\n").splitlines()
    rows = [row if isinstance(row, str) else [_tile(tile) for tile in row] for row in maze]
    are_symbols = all(isinstance(tile, str) for row in rows for tile in row)
    return ["".join(row).rstrip("\r\n") for row in rows] if are_symbols else rows


def maze_line(maze: Any, start: Any, goals: Sequence[Any], rules: Mapping[str, object]) -> str:
    """An end that is not a cell is a state, and no part of the maze that it is drawn on."""

    def cell(end: Any) -> str | None:
        pair = plain(end)
        is_cell = isinstance(pair, list) and [type(part) for part in pair] == [int, int]
        return to_json(pair) if is_cell else None

    ends = _ends(cell(start), [text for text in map(cell, goals) if text])
    return line("maze", {"rows": to_json(_rows(maze)), **ends, **settings(rules)})


def is_networkx(graph: Any) -> bool:
    return hasattr(graph, "is_directed") and hasattr(graph, "adj")


def _edges(graph: Any, edge_cost: str) -> Iterable[Sequence[Any]]:
    if is_networkx(graph):
        yield from graph.edges(data=edge_cost, default=1)
    elif isinstance(graph, Mapping):
        for tail, steps in graph.items():
            for step in steps.items() if isinstance(steps, Mapping) else steps:
                is_weighted = isinstance(steps, Mapping) or _is_node_and_cost(step, graph)
                yield (tail, *step) if is_weighted else (tail, step)
    else:
        yield from graph


def _is_node_and_cost(step: Any, graph: Mapping[Any, Any]) -> bool:
    """A pair is a node and a cost, unless the graph's own nodes are such pairs."""

    def is_pair(value: Any) -> bool:
        return isinstance(value, tuple | list) and len(value) == 2

    return is_pair(step) and (is_pair(step[0]) or not is_pair(next(iter(graph))))


def _place(attributes: Mapping[str, Any]) -> str:
    """The `at` of a networkx node, whose y runs up."""
    try:
        x, y = map(float, attributes.get("pos", (attributes.get("x"), attributes.get("y"))))
    except (TypeError, ValueError):
        return ""
    return f',"at":[{x!r},{-y!r}]' if math.isfinite(x + y) else ""


def graph_line(
    graph: Any,
    nodes: Nodes,
    start: Any,
    goals: Sequence[Any],
    directed: bool | None,
    edge_cost: str,
) -> str:
    """A dictionary gives the steps from each node, so its edges lead one way unless it is said."""
    edges = [
        f"[{nodes.of(tail)},{nodes.of(head)},{number(cost[0]) if cost else 1}]"
        for tail, head, *cost in _edges(graph, edge_cost)
    ]
    if is_networkx(graph):
        places = {node: _place(attributes) for node, attributes in graph.nodes(data=True)}
        directed = graph.is_directed() if directed is None else directed
    else:
        places = dict.fromkeys(graph, "") if isinstance(graph, Mapping) else {}
        directed = isinstance(graph, Mapping) if directed is None else directed
    listed = ",".join(f'{{"id":{nodes.of(node)}{place}}}' for node, place in places.items())
    ends = _ends(None if start is None else nodes.of(start), [nodes.of(goal) for goal in goals])
    fields = {
        "directed": to_json(directed),
        "nodes": f"[{listed}]",
        "edges": f"[{','.join(edges)}]",
    }
    return line("graph", {**ends, **fields})
