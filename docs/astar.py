"""A* that logs what it does. It reads a maze on standard input."""

import heapq
import json
import math
import sys

Cell = tuple[int, int]  # (x, y): the column, then the row
MOVES = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)]

rows = sys.stdin.read().split()
tiles = {(x, y): tile for y, row in enumerate(rows) for x, tile in enumerate(row)}
start, goal = (next(at for at in tiles if tiles[at] == end) for end in "SF")


def log(event: str, **fields: object) -> None:
    print(json.dumps({"event": event, **fields}))


def is_open(x: int, y: int) -> bool:
    return 0 <= x < len(rows[0]) and 0 <= y < len(rows) and rows[y][x] != "#"


def steps(x: int, y: int) -> list[tuple[Cell, float]]:
    found = []
    for dx, dy in MOVES:
        if is_open(x + dx, y + dy) and is_open(x + dx, y) and is_open(x, y + dy):
            tile = rows[y + dy][x + dx]
            terrain = int(tile) if tile.isdigit() else 1
            found.append(((x + dx, y + dy), math.hypot(dx, dy) * terrain))
    return found


def h(x: int, y: int) -> float:
    dx, dy = abs(x - goal[0]), abs(y - goal[1])
    return max(dx, dy) + (math.sqrt(2) - 1) * min(dx, dy)


log("search", algo="astar")
log("maze", rows=rows, moves=8, corners="avoid")
log("push", node=start, g=0, h=h(*start))
frontier = [(h(*start), start)]
g: dict[Cell, float] = {start: 0}
parent: dict[Cell, Cell] = {}
closed: set[Cell] = set()
path: list[Cell] = []

while frontier:
    _, node = heapq.heappop(frontier)
    if node in closed:
        continue
    closed.add(node)
    log("pop", node=node)
    if node == goal:
        log("found", node=node, g=g[node])
        path = [node]
        while path[-1] in parent:
            path.append(parent[path[-1]])
        break
    log("explore", node=node)
    for near, cost in steps(*node):
        if near not in g or g[node] + cost < g[near] - 1e-9:
            g[near], parent[near] = g[node] + cost, node
            heapq.heappush(frontier, (g[near] + h(*near), near))
            log("push", node=near, parent=node, g=g[near], h=h(*near))

log("path", nodes=path[::-1], cost=g[goal] if path else None)
