"""Wrappers that record a search through the functions and the graphs that it uses."""

import copy
import functools
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from .nodes import hashable, number
from .recorder import Recorder

#: Gives a node from the arguments of a call.
NodeOf = Callable[..., Any]


def _same(a: Any, b: Any) -> bool:
    try:
        # Hashes go first, since a class's `__eq__` may expect one of its own.
        return hashable(b) in {hashable(a)}
    except TypeError:
        return False


class Watcher:
    """Records each request for a node's successors as its expansion."""

    def __init__(
        self,
        recorder: Recorder,
        start: Any,
        step: Callable[[Any], tuple[Any, Any]] | None,
        weighted: bool,
        usual_cost: str,
    ) -> None:
        self._recorder, self._step, self._weighted = recorder, step, weighted
        self._usual_cost = usual_cost
        self.start = start
        #: With `step`, the successors of each node as the search was given them.
        self._given: dict[str, Sequence[Any]] = {}
        #: The JSON of the successors of the first node.
        self.first_steps: list[str] | None = None

    def expand(self, node: Any, successors: Any) -> Any:
        """Returns the successors, which are spent by now if they were an iterator."""
        items, is_lazy = successors, False
        if type(items) is not list:
            is_lazy = isinstance(items, Iterator)
            items = list(items.items() if self._weighted and isinstance(items, Mapping) else items)
        json_of = self._recorder.nodes.of
        if self._step or self._weighted:
            pairs = map(self._step, items) if self._step else items
            steps = [(to, json_of(to), number(cost)) for to, cost in pairs]
        else:
            steps = [(to, json_of(to), self._usual_cost) for to in items]
        self._recorder.expand(node, steps)
        if self._step:
            self._given[json_of(node)] = tuple(items)
        if self.first_steps is None:
            self.start = node if self.start is None else self.start
            self.first_steps = [to for _, to, _ in steps]
        return iter(items) if is_lazy else successors

    def function(self, function: Callable[..., Any], node: NodeOf | None) -> Callable[..., Any]:
        node_of = node

        @functools.wraps(function)
        def watched(*args: Any, **keywords: Any) -> Any:
            nonlocal node_of
            if len(args) == 1 and not node and not keywords:
                return self.expand(args[0], function(args[0]))
            node_of = node_of or self._find_node((*args, *keywords.values()))
            return self.expand(node_of(*args, **keywords), function(*args, **keywords))

        return watched

    def _find_node(self, first: tuple[Any, ...]) -> NodeOf:
        """The first call is about the start, which shows where the node is among the arguments."""
        if len(first) == 1:
            return functools.partial(_argument, 0)
        for size in (1, 2, 3):
            for at in range(len(first) - size + 1):
                where = at if size == 1 else slice(at, at + size)
                if self.start is not None and _same(first[where], self.start):
                    return functools.partial(_argument, where)
        raise TypeError(
            "it is not clear which argument is the node: give the Log its start, "
            "or say, as in watch(neighbours, node=lambda grid, cell: cell)"
        )

    def networkx(self, graph: Any) -> Any:
        """A graph that shares this one's data. networkx's searches ask its `_adj` for successors."""
        watched = copy.copy(graph)
        watched._adj = WatchedGraph(graph._adj, self)
        return watched

    def follow(self, actions: Iterable[Any]) -> list[Any] | None:
        """The nodes that some actions lead through, if each is part of a successor that was given."""
        if not self._step:
            return None
        nodes = [self.start]
        for action in actions:
            given = self._given.get(self._recorder.nodes.of(nodes[-1]), ())
            taken = [one for one in given if any(_same(part, action) for part in _parts(one))]
            if len(taken) != 1:
                return None
            nodes.append(self._step(taken[0])[0])
        return nodes


def _argument(where: int | slice, /, *args: Any, **keywords: Any) -> Any:
    return (*args, *keywords.values())[where]


def _parts(successor: Any) -> Iterable[Any]:
    return (
        successor
        if isinstance(successor, tuple | list)
        else getattr(successor, "__dict__", {}).values()
    )


class WatchedGraph(Mapping[Hashable, Any]):
    """Each node's successors, of which looking one up is an expansion."""

    def __init__(self, successors: Mapping[Hashable, Any], watcher: Watcher) -> None:
        self._successors, self._watcher = successors, watcher
        self._last: tuple[Hashable] | None = None

    def __getitem__(self, node: Hashable) -> Any:
        return self._looked_up(node, self._successors[node])

    def get(self, node: Hashable, default: Any = None) -> Any:
        # A node that is no key has no successors, but it is expanded all the same.
        found = self._successors.get(node, default)
        self._looked_up(node, found or ())
        return found

    def _looked_up(self, node: Hashable, successors: Any) -> Any:
        # In `for near in graph[node]: graph[node][near]` there is one expansion.
        if self._last != (node,):
            self._watcher.expand(node, successors)
        self._last = (node,)
        return successors

    def __contains__(self, node: object) -> bool:
        return node in self._successors

    def __iter__(self) -> Iterator[Hashable]:
        return iter(self._successors)

    def __len__(self) -> int:
        return len(self._successors)

    def items(self) -> Any:
        return self._successors.items()

    def values(self) -> Any:
        return self._successors.values()


def watch_heuristic(
    recorder: Recorder, function: Callable[..., Any], goals: Sequence[Any], node_of: NodeOf | None
) -> Callable[..., Any]:
    nodes, estimates = recorder.nodes, recorder.estimates
    targets = {nodes.of(goal) for goal in goals}

    @functools.wraps(function)
    def watched(*args: Any, **keywords: Any) -> Any:
        estimate = function(*args, **keywords)
        node = nodes.of(node_of(*args, **keywords) if node_of else args[0])
        # It may be written h(goal, node).
        if node in targets and not node_of and len(args) > 1 and nodes.knows(args[1]):
            node = nodes.of(args[1])
        estimates[node] = number(estimate)
        return estimate

    return watched
