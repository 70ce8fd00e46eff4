"""Runs a function `(grid, start, goal)` as a program for `maze-check --solver`.

maze-check --solver 'python -m mazelog hw1.py:astar' --algo astar
"""

import argparse
import contextlib
import json
import os
import runpy
import sys
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from . import tools
from .nodes import hashable, plain, to_json

# Only what the function returns is its answer, so nothing that it prints may pass for one.
ASIDE = contextlib.redirect_stdout(sys.stderr)


def load(name: str) -> Callable[[Any, Any, Any], Any]:
    """The function `FILE.py:FUNCTION`. The file is run as an import would run it."""
    file, _, function = name.rpartition(":")
    if not os.path.isfile(file):
        raise tools.Error(f"expected FILE.py:FUNCTION, and there is no file {file or name!r}")
    sys.path.insert(0, os.path.dirname(os.path.abspath(file)))
    sys.argv = [file]
    found: Callable[[Any, Any, Any], Any] | None = runpy.run_path(file).get(function)
    if not callable(found):
        raise tools.Error(f"{file} has no function {function!r}")
    return found


def header_of(text: str, cells: str) -> dict[str, Any]:
    """The header line of the maze or the graph that was sent."""
    if text.lstrip().startswith("{"):
        return dict(json.loads(text))
    # The tool reads the maze. A depth-first search is over soonest.
    lines = tools.call("maze-run", ["--algo=dfs", f"--cells={cells}"], text=text).split("\n", 2)
    keys = ("event", "rows", "start", "goal", "goals")
    return {key: value for key, value in json.loads(lines[1]).items() if key in keys} | {
        "cells": cells
    }


def matrix(rows: Iterable[Any]) -> list[list[float]]:
    """1 is a wall, 0 is open, and any other number is the cost of terrain."""
    symbols: dict[Any, float] = {"#": 1, None: 1, ".": 0, 1: 0} | {str(n): n for n in range(2, 10)}
    return [[symbols.get(tile, tile) for tile in row] for row in rows]


def adjacency(header: Mapping[str, Any]) -> dict[Any, dict[Any, float]]:
    """For each node, the least cost of a step to each of its successors."""
    graph: dict[Any, dict[Any, float]] = {
        hashable(node["id"]): {} for node in header.get("nodes", ())
    }
    for edge in header["edges"]:
        ends, cost = (hashable(edge[0]), hashable(edge[1])), edge[2] if len(edge) > 2 else 1
        for tail, head in [ends] if header.get("directed") else [ends, ends[::-1]]:
            steps = graph.setdefault(tail, {})
            steps[head] = min(cost, steps.get(head, cost))
            graph.setdefault(head, {})
    return graph


def line_of(answer: Any) -> str:
    """What a function returned, as a program would print it."""
    if isinstance(answer, str):
        return answer
    if isinstance(answer, Mapping):
        line = to_json({str(key): plain(value) for key, value in answer.items()})
    else:
        line = to_json(plain(list(answer) if isinstance(answer, Iterable) else answer))
    # JSON has no infinity, which is the cost of no path.
    return line.replace('"inf"', "inf")


def main() -> None:
    parser = argparse.ArgumentParser("python -m mazelog", description=__doc__)
    parser.add_argument("function", metavar="FILE.py:FUNCTION")
    parser.add_argument(
        "--grid",
        choices=["matrix", "text"],
        default="matrix",
        help="a matrix in which 1 is a wall (the default), or a list of strings in which # is",
    )
    parser.add_argument(
        "--cells",
        choices=["row,col", "x,y", "x,up"],
        default="row,col",
        metavar="C",
        help="how a cell is written: row,col (the default), x,y or x,up",
    )
    args = parser.parse_args()
    try:
        header = header_of(sys.stdin.read(), args.cells)
        if "goals" in header:
            raise tools.Error("the function takes one goal, and this problem has several")
        if header["event"] == "maze":
            print(to_json(header))
        with ASIDE:
            function = load(args.function)
    except tools.Error as error:
        parser.exit(2, f"{parser.prog}: error: {error}\n")
    if header["event"] == "graph":
        world: Any = adjacency(header)
    else:
        world = header["rows"] if args.grid == "text" else matrix(header["rows"])
    with ASIDE:
        answer = function(world, hashable(header["start"]), hashable(header["goal"]))
        line = line_of(answer)
    print(line)


if __name__ == "__main__":
    main()
