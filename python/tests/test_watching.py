"""Unedited searches, recorded through what they call."""

import csv
import functools
import math
import pathlib
import random
from typing import Any

import mazelog
import networkx as nx
import numpy as np
import pytest
from searches import Cell, Corners, actions, around, astar, dijkstra

GRID = [[0, 0, 0, 0, 0], [0, 1, 1, 1, 0], [0, 0, 0, 1, 0], [1, 1, 0, 0, 0]]
START, GOAL = (2, 0), (0, 4)


def manhattan(a: Cell, b: Cell) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def codes(report: mazelog.Report) -> list[str]:
    return [finding.code for finding in report.faults + report.warnings]


@pytest.mark.parametrize("maze", [GRID, np.array(GRID), np.array(GRID, dtype=bool)])
def test_a_right_search_is_proved(maze: Any) -> None:
    log = mazelog.Log("astar", maze=maze, cells="row,col", start=START, goal=GOAL)
    near = log.watch(around)
    path = log.path(astar(START, GOAL, lambda at: near(GRID, *at), log.watch_heuristic(manhattan)))
    report = log.check()
    assert path is not None and len(path) == 7
    assert (report.ok, report.proved, codes(report)) == (True, True, [])
    assert "no fault found" in str(report)
    assert "next: (1,0) 6  (2,1) 6" in log.text(at=3)


def test_a_wrong_search_is_told_what_it_missed() -> None:
    log = mazelog.Log("astar", maze=GRID, cells="row,col", start=START, goal=GOAL)
    near = log.watch(lambda at: [cell for cell in around(GRID, *at) if cell[0] >= at[0]])
    log.path(astar(START, GOAL, near, log.watch_heuristic(manhattan)))
    report = log.check()
    assert not report and report.faults[0].code == "missed-neighbour"
    assert report.faults[0].message in str(report)


def test_steps_without_costs_have_those_of_the_maze() -> None:
    def eight(at: Cell) -> list[Cell]:
        near = [(at[0] + dx, at[1] + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
        return [(x, y) for x, y in near if 0 <= x < 4 and 0 <= y < 3]

    def cost(a: Cell, b: Cell) -> float:
        return math.dist(a, b) * (9 if b == (1, 1) else 1)

    log = mazelog.Log("astar", maze=["....", ".9..", "...."], start=(0, 0), goal=(3, 2), moves=8)
    h = log.watch_heuristic(lambda goal, node: math.dist(goal, node))
    log.path(astar((0, 0), (3, 2), log.watch(eight), lambda node, goal: h(goal, node), cost))
    report = log.check()
    assert report.proved and not report.skipped.get("inadmissible-heuristic"), report


@pytest.mark.parametrize(("combine", "found"), [(max, False), (sum, True)])
def test_actions_on_a_backdrop_and_a_heuristic_that_overestimates(
    combine: Any, found: bool
) -> None:
    layout = ["%%%%%%%", "%     %", "% %%% %", "%  P  %", "%     %", "%%%%%%%"]
    problem = Corners(layout, (3, 2))
    log = mazelog.Log("astar", maze=layout, cells="x,up")
    problem.successors = log.watch(problem.successors, step=lambda s: (s[0], s[2]))  # type: ignore[method-assign]
    h = log.watch_heuristic(
        lambda state, _: combine([0, *(manhattan(state[0], at) for at in state[1])])
    )
    taken = log.path(actions(problem, h))
    assert ("inadmissible-heuristic" in codes(log.check())) == found
    assert f"path: {len(taken)} steps" in log.text() and "██" in log.text()


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
def test_networkx(kind: Any) -> None:
    for seed in range(5):
        graph = kind(nx.random_geometric_graph(40, 0.3, seed=seed))
        at, chance = nx.get_node_attributes(graph, "pos"), random.Random(seed)
        for a, b, edge in graph.edges(data=True):
            edge["weight"] = math.dist(at[a], at[b]) * chance.uniform(1, 3)
        log = mazelog.Log("astar", graph=graph, start=0, goal=39)
        h = log.watch_heuristic(functools.partial(lambda at, a, b: math.dist(at[a], at[b]), at))
        path = log.path(nx.astar_path(log.watch(graph), 0, 39, h))
        report = log.check()
        assert path == nx.dijkstra_path(graph, 0, 39)
        assert report.proved and not report.skipped.get("pop-out-of-order"), report


def test_a_dictionary_is_a_graph_and_can_be_watched() -> None:
    graph = {"S": {"A": 1, "B": 0.5, "G": 5}, "A": {"G": 2.5}}
    log = mazelog.Log("ucs", graph=graph, start="S", goal="G")
    log.path(dijkstra(log.watch(graph), "S", "G"))
    assert log.check().proved and "cost 3.5 · explored 3" in log.text()


def test_a_search_that_runs_away_stops_with_what_it_has() -> None:
    log = mazelog.Log("bfs", max_events=3000)
    with pytest.raises(mazelog.TooManyEvents, match="3,000 events"):
        astar(0, -1, log.watch(lambda n: [n + 1, n + 2]), lambda a, b: 0)
    assert codes(log.check()) == ["unfinished"] and "explored 1,000" in log.text()


def test_a_path_may_leave_out_its_start_but_not_run_backwards() -> None:
    for turn, found in [(lambda path: path[1:], []), (lambda path: path[::-1], ["broken-path"])]:
        log = mazelog.Log("dijkstra", maze=GRID, cells="row,col", start=START, goal=GOAL)
        log.path(turn(astar(START, GOAL, log.watch(lambda at: around(GRID, *at)), lambda a, b: 0)))
        assert codes(log.check())[:1] == found


def test_nodes_that_only_wait_have_their_places_and_labels() -> None:
    log = mazelog.Log("bfs", at=lambda n: (n, n % 2), label=lambda n: f"stop {n}")
    log.watch(lambda n: [n + 1, n + 2])(0)
    log.path([0, 1])
    assert "▒ stop 2" in log.text() and "#1" not in log.text()


@pytest.mark.parametrize(("steps", "left"), [([2, 1], "1"), ([1, 2], "1, 2")])
def test_the_goal_is_taken_if_its_turn_has_come(
    steps: list[int], left: str, tmp_path: pathlib.Path
) -> None:
    log = mazelog.Log("bfs", start=0, goal=2)
    log.watch(lambda _: steps)(0)
    log.path([0, 2])
    log.save(tmp_path / "steps.csv")
    rows = list(csv.DictReader((tmp_path / "steps.csv").read_text().splitlines()))
    last = [row for row in rows if row["frontier"]][-1]
    assert log.check().ok and last["frontier"] == left
