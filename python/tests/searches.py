"""Searches as people write them, which know nothing of mazelog."""

import heapq
import itertools
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any

Cell = tuple[int, int]


def astar(
    start: Any,
    goal: Any,
    neighbours: Callable[[Any], Iterable[Any]],
    h: Callable[[Any, Any], float],
    cost: Callable[[Any, Any], float] = lambda a, b: 1,
) -> list[Any] | None:
    order = itertools.count()
    frontier, paths, g = [(h(start, goal), 0, start)], {start: [start]}, {start: 0.0}
    done = set()
    while frontier:
        node = heapq.heappop(frontier)[2]
        if node == goal:
            return paths[node]
        if node in done:
            continue
        done.add(node)
        for near in neighbours(node):
            if g[node] + cost(node, near) < g.get(near, float("inf")) - 1e-9:
                g[near], paths[near] = g[node] + cost(node, near), [*paths[node], near]
                heapq.heappush(frontier, (g[near] + h(near, goal), next(order), near))
    return None


def around(grid: list[list[int]], row: int, col: int) -> Iterator[Cell]:
    for r, c in [(row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)]:
        if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] != 1:
            yield r, c


def bfs(grid: list[list[int]], start: Cell, goal: Cell) -> list[Cell] | None:
    paths, queue = {start: [start]}, deque([start])
    while queue:
        print("trying", queue[0], end=" ")
        if (cell := queue.popleft()) == goal:
            return paths[cell]
        for near in around(grid, *cell):
            if near not in paths:
                paths[near] = [*paths[cell], near]
                queue.append(near)
    return None


def only_prints(grid: Any, start: Cell, goal: Cell) -> bool:
    print(bfs(grid, start, goal))
    return True


def dijkstra(graph: Any, start: Hashable, goal: Hashable) -> list[Any] | None:
    def cost(a: Hashable, b: Hashable) -> Any:
        return graph[a][b]

    return astar(start, goal, lambda node: graph.get(node, {}), lambda a, b: 0, cost)


class Corners:
    """Visit every corner of a walled layout. Its y runs up, and a successor holds its action."""

    def __init__(self, layout: list[str], start: Cell) -> None:
        self.rows, top, right = layout[::-1], len(layout) - 2, len(layout[0]) - 2
        self.start = start, frozenset([(1, 1), (1, top), (right, 1), (right, top)])

    def successors(self, state: Any) -> list[tuple[Any, str, int]]:
        (x, y), left = state
        ways = {"North": (x, y + 1), "South": (x, y - 1), "East": (x + 1, y), "West": (x - 1, y)}
        open_ways = {way: at for way, at in ways.items() if self.rows[at[1]][at[0]] != "%"}
        return [((at, left - {at}), way, 1) for way, at in open_ways.items()]


def actions(problem: Corners, h: Callable[[Any, Corners], float]) -> list[str]:
    order = itertools.count(1)
    frontier: list[tuple[float, int, Any, list[str]]] = [(0, 0, problem.start, [])]
    done = set()
    while True:
        _, _, state, taken = heapq.heappop(frontier)
        if not state[1]:
            return taken
        if state not in done:
            done.add(state)
            for near, way, cost in problem.successors(state):
                f = len(taken) + cost + h(near, problem)
                heapq.heappush(frontier, (f, next(order), near, [*taken, way]))


def bfs_in_a_dictionary(grid: Any, start: Cell, goal: Cell) -> dict[str, Any]:
    return {"visited": [goal, start], "path": bfs(grid, start, goal)}


def bfs_with_cost(grid: Any, start: Any, goal: Any) -> Any:
    path = bfs(grid, start, goal)
    return (path, len(path) - 1) if path else (None, float("inf"))
