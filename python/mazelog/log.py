"""The record of one search."""

import contextlib
import gzip
import html
import json
import os
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeVar, cast

from . import problem, tools, watching
from .nodes import number
from .recorder import Recorder, TooManyEvents
from .report import Report
from .watching import NodeOf, WatchedGraph, Watcher

__all__ = ["Log", "TooManyEvents", "run"]

Watched = TypeVar("Watched")
Function = TypeVar("Function", bound=Callable[..., Any])
Answer = TypeVar("Answer", bound=Iterable[Any] | None)

#: What a log is called in the tools' messages.
NAME = "log.jsonl"


class Log:
    """The record of one search. In a notebook it shows as the player.

    A node is any hashable value, and equal nodes are one node.

    Args:
        algo: The algorithm, whose promise `check` holds the search to: "bfs", "astar" and so on.
        maze: Rows of text, a 0/1 matrix, a matrix of costs, or the `Path` of a file of rows.
        graph: Edges `(from, to)` or `(from, to, cost)`, a dictionary of each node's successors,
            or a networkx graph. With neither this nor `maze`, the world is what the log shows.
        start: The first node.
        goal: The goal. `goals` gives several, of which the nearest is sought.
        cells: How a cell of the maze is written: "x,y" (the default), "row,col" or "x,up".
        directed: Whether edges lead one way. They do in a dictionary, and not in a list.
        edge_cost: The attribute that holds the cost of a networkx edge.
        heuristic: The name of the estimate, such as "manhattan", to have it checked.
        weight: The factor on the estimate.
        ties: Which of equal nodes pops first: "newest", "oldest" or "name".
        at: Gives the `(x, y)` at which a node is drawn, with y running down.
        label: Gives a node's text, which may have several lines.
        max_events: How many events a search may have before it is stopped by `TooManyEvents`.
        rules: The maze's `moves`, `corners`, `step_costs` and `charge`.
    """

    def __init__(
        self,
        algo: str | None = None,
        *,
        maze: Any = None,
        graph: Any = None,
        start: Any = None,
        goal: Any = None,
        goals: Iterable[Any] = (),
        cells: str | None = None,
        directed: bool | None = None,
        edge_cost: str = "weight",
        heuristic: str | None = None,
        weight: float | None = None,
        ties: str | None = None,
        at: Callable[[Any], Any] | None = None,
        label: Callable[[Any], Any] | None = None,
        max_events: int = 2_000_000,
        **rules: object,
    ) -> None:
        if maze is not None and graph is not None:
            raise TypeError("give a maze or a graph, not both")
        allowed = () if maze is None else ("moves", "corners", "step_costs", "charge")
        for name in rules.keys() - allowed:
            raise TypeError(f"{name!r} is no setting of a Log, or needs a maze")
        self._recorder = recorder = Recorder(max_events, at, label)
        self._start, self._goals = start, [*([] if goal is None else [goal]), *goals]
        self._has_world = maze is not None or graph is not None
        self._watcher: Watcher | None = None
        if start is not None:
            recorder.nodes.of(start)

        search = {
            "version": 2,
            "algo": algo,
            "heuristic": heuristic,
            "weight": weight,
            "ties": ties,
        }
        recorder.write(problem.line("search", problem.settings(search)))
        if maze is not None:
            recorder.write(problem.maze_line(maze, start, self._goals, {"cells": cells, **rules}))
        if graph is not None:
            recorder.write(
                problem.graph_line(graph, recorder.nodes, start, self._goals, directed, edge_cost)
            )

    def watch(
        self,
        successors: Watched,
        *,
        weighted: bool = False,
        step: Callable[[Any], tuple[Any, Any]] | None = None,
        node: NodeOf | None = None,
    ) -> Watched:
        """Returns a function, a dictionary or a networkx graph that records each use as an expansion.

        Args:
            successors: Gives the nodes that follow a node. Their costs are the maze's or the
                graph's, or with neither, 1.
            weighted: It gives `(node, cost)` pairs, or a dictionary of those.
            step: Makes such a pair of any other shape of successor.
            node: Picks the node from the function's arguments. By default it is the only one, or
                whichever is the start in the first call.
        """
        is_networkx = problem.is_networkx(successors)
        if is_networkx and not self._has_world:
            raise TypeError("give the graph to the Log too, as in Log(algo, graph=graph)")
        cost = "null" if self._has_world else "1"
        self._watcher = watcher = Watcher(self._recorder, self._start, step, weighted, cost)
        if is_networkx:
            return cast(Watched, watcher.networkx(successors))
        if isinstance(successors, Mapping):
            return cast(Watched, WatchedGraph(successors, watcher))
        if callable(successors):
            return cast(Watched, watcher.function(successors, node))
        raise TypeError("only a function, a dictionary or a networkx graph can be watched")

    def watch_heuristic(self, heuristic: Function, *, node: NodeOf | None = None) -> Function:
        """Returns a function that records each estimate.

        The node is its first argument, or its second if the first is the goal. Otherwise `node`
        picks it from the arguments.
        """
        return cast(
            Function, watching.watch_heuristic(self._recorder, heuristic, self._goals, node)
        )

    def push(
        self,
        node: Any,
        parent: Any = None,
        g: float | None = None,
        h: float | None = None,
        at: Any = None,
        label: str | None = None,
    ) -> None:
        """A node joins the frontier, or gets a cheaper route."""
        fields = "" if parent is None else f',"parent":{self._recorder.nodes.of(parent)}'
        fields += "" if g is None else f',"g":{number(g)}'
        fields += "" if h is None else f',"h":{number(h)}'
        self._event("push", node, fields + self._recorder.look(node, at, label))

    def pop(self, node: Any) -> None:
        """A node leaves the frontier."""
        self._event("pop", node, "")

    def explore(self, node: Any) -> None:
        """A node is expanded. The pushes that follow are its successors."""
        self._event("explore", node, "")

    def _event(self, event: str, node: Any, fields: str) -> None:
        recorder = self._recorder
        recorder.count(1)
        recorder.write(f'{{"event":"{event}","node":{recorder.nodes.of(node)}{fields}}}\n')

    def path(self, answer: Answer, cost: float | None = None) -> Answer:
        """Records the result, and returns it. None or an empty list is no path.

        It is the nodes from the start, which may be left out, to the goal. After `watch` with
        `step`, it may instead be the actions that those successors hold, as in Berkeley's CS188.
        """
        nodes, watcher = self._recorder.nodes, self._watcher
        path = [] if answer is None or isinstance(answer, bool) else list(answer)
        result = cast(Answer, iter(list(path))) if isinstance(answer, Iterator) else answer
        if answer is not None and not path and self._is_goal(self._start):
            path = [self._start]
        elif watcher and path and nodes.of(watcher.start) not in map(nodes.of, (path[0], path[-1])):
            lacks_start = nodes.of(path[0]) in (watcher.first_steps or ())
            path = watcher.follow(path) or ([watcher.start, *path] if lacks_start else path)
        total = None if cost is None or not path else number(cost)
        self._recorder.write(problem.line("path", {"nodes": nodes.list_of(path), "cost": total}))
        return result

    def _is_goal(self, node: Any) -> bool:
        json_of = self._recorder.nodes.of
        return node is not None and json_of(node) in map(json_of, self._goals)

    def check(self, *, strict: bool = False) -> Report:
        """Audits the search. With `strict`, a warning fails it too."""
        words = [NAME, *tools.flags({"strict": strict})]
        with self._folder() as folder:
            verdict = json.loads(tools.call("maze-check", [*words, "--json"], folder=folder))
            return Report(verdict, tools.call("maze-check", words, folder=folder))

    def save(self, file: tools.Path, **options: object) -> None:
        """Writes the log as `.jsonl`, or anything that `maze-replay --export` writes.

        The options are its flags, as in `save("tree.svg", view="tree", theme="light", at=20)`.
        """
        target = os.path.abspath(file)
        if not target.lower().endswith((".jsonl", ".jsonl.gz")):
            self._replay(export=target, **options)
            return
        if options:
            raise TypeError(f"a log is saved whole, and takes no {next(iter(options))!r}")
        # An old file stays as it was unless the new one is complete.
        with tempfile.TemporaryDirectory(dir=os.path.dirname(target)) as folder:
            draft = os.path.join(folder, os.path.basename(target))
            with (gzip.open if target.lower().endswith(".gz") else open)(draft, "wb") as out:
                self._recorder.copy_to(cast(Any, out))
            os.replace(draft, target)

    def text(self, **options: object) -> str:
        """One moment as `maze-replay --print` draws it: by default the end, or else `at=` a line."""
        return self._replay(print=True, **options)

    def _replay(self, **options: object) -> str:
        with self._folder() as folder:
            return tools.call("maze-replay", [NAME, *tools.flags(options)], folder=folder)

    @contextlib.contextmanager
    def _folder(self) -> Iterator[str]:
        """A temporary folder that holds the log."""
        with tempfile.TemporaryDirectory(prefix="mazelog-") as folder:
            with open(os.path.join(folder, NAME), "wb") as file:
                self._recorder.copy_to(file)
            yield folder

    def _repr_html_(self) -> str:
        with self._folder() as folder:
            tools.call("maze-replay", [NAME, "--export=page.html"], folder=folder)
            with open(os.path.join(folder, "page.html"), encoding="utf-8") as page:
                return (
                    '<iframe title="mazelog" sandbox="allow-scripts allow-forms" '
                    'style="width:100%;height:600px;border:1px solid #8884;border-radius:8px" '
                    f'srcdoc="{html.escape(page.read())}"></iframe>'
                )

    def __repr__(self) -> str:
        return "<mazelog.Log: check(), save(file) or text() shows it>"


def run(maze: Any, **options: object) -> Log:
    """Our own search of a maze or a graph, which is a file's name or the rows of a maze.

    The options are `maze-run`'s flags, as in `run("trap.txt", algo="bfs", moves=8, goal=(7, 3))`.
    """
    is_file = isinstance(maze, os.PathLike) or isinstance(maze, str) and "\n" not in maze
    source, text = (os.fspath(maze), "") if is_file else ("-", problem.maze_text(maze))
    log = Log()
    log._recorder = Recorder(0, None, None)
    with tempfile.TemporaryDirectory(prefix="mazelog-") as folder:
        output = os.path.join(folder, NAME)
        tools.call("maze-run", [*tools.flags(options), "-o", output, "--", source], text=text)
        with open(output, "rb") as file:
            log._recorder.copy_from(file)
    return log
