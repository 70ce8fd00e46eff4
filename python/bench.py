"""What recording costs: `python python/bench.py`."""

import timeit
from collections.abc import Callable

import mazelog

COUNT = 200_000
Cell = tuple[int, int]


def neighbours(cell: Cell) -> list[Cell]:
    x, y = cell
    return [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]


def estimate(cell: Cell) -> float:
    return cell[0] + 0.5 * cell[1]


def search(successors: Callable[[Cell], list[Cell]], h: Callable[[Cell], float]) -> None:
    """Each expansion meets one new node, as on an open grid."""
    for n in range(COUNT):
        h(successors((n % 500, n // 500))[2])


def watched() -> None:
    log = mazelog.Log("astar")
    search(log.watch(neighbours), log.watch_heuristic(estimate))


def by_hand(node: Callable[[int], object]) -> None:
    log = mazelog.Log("astar")
    for n in range(COUNT):
        log.push(node(n + 1), node(n), g=n * 1.5, h=7)
        log.pop(node(n + 1))


def microseconds(work: Callable[[], None], events: int) -> str:
    return f"{min(timeit.repeat(work, number=1, repeat=3)) / events * 1e6:.1f} µs"


print("a watched expansion of four, and an estimate:", microseconds(watched, COUNT))
print("the same unwatched:", microseconds(lambda: search(neighbours, estimate), COUNT))
print("an event by hand, cells:", microseconds(lambda: by_hand(lambda n: (n, 7)), 2 * COUNT))
nested = microseconds(lambda: by_hand(lambda n: ((n, 7), (True, False, True))), 2 * COUNT)
print("an event by hand, nested tuples:", nested)
