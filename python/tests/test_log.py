"""Nodes, files, errors and the notebook."""

import dataclasses
import enum
import gzip
import html
import json
import pathlib
import subprocess
import sys
from typing import Any

import mazelog
import numpy as np
import pytest

ROOT = pathlib.Path(__file__).parents[2]


@dataclasses.dataclass(frozen=True)
class Point:
    x: int
    y: int


class Opaque:
    """Equal only to itself, and with no text of its own."""


Heading = enum.Enum("Heading", "NORTH SOUTH")


def events(log: mazelog.Log, folder: pathlib.Path) -> list[dict[str, Any]]:
    log.save(folder / "a.jsonl")
    return [json.loads(line) for line in (folder / "a.jsonl").read_text().splitlines()]


def test_equal_nodes_are_one_and_unequal_ones_are_not(tmp_path: pathlib.Path) -> None:
    groups: list[list[Any]] = [
        [(1, 2), (1.0, 2), (np.int64(1), np.float32(2)), [1, 2], np.array([1, 2])],
        [frozenset({1, 2}), {2, 1}],
        [Point(1, 2), Point(1, 2)],
        [(0.5, Heading.NORTH)],
        [(0.5, "NORTH")],
        [None],
        ["None"],
        [Opaque()],
        [Opaque()],
        ["\ud800\n\u001b"],
        [(float("inf"), 2**70)],
    ]
    log = mazelog.Log()
    for node in (node for group in groups for node in group):
        log.push(node)
    logged = iter(json.dumps(event["node"]) for event in events(log, tmp_path)[1:])
    spellings = [{next(logged) for _ in group} for group in groups]
    assert [len(group) for group in spellings] == [1] * len(groups)
    assert len(set().union(*spellings)) == len(groups) and spellings[0] == {"[1, 2]"}
    assert f"frontier {len(groups)} " in log.text()


def test_events_by_hand(tmp_path: pathlib.Path) -> None:
    log = mazelog.Log("dijkstra", graph=[("S", "G", np.float64(2.5))], start="S", goal="G")
    log.push("S", g=0, label="Home")
    log.pop("S")
    log.explore("S")
    log.push("G", "S", g=2.5, at=(1, 2))
    log.pop("G")
    assert list(log.path(iter("SG"), cost=2.5)) == ["S", "G"]
    push = {"event": "push", "node": "G", "parent": "S", "g": 2.5, "at": [1, 2]}
    assert events(log, tmp_path)[5] == push and log.check().proved


def test_our_search_is_saved_as_the_tool_writes_it(tmp_path: pathlib.Path) -> None:
    log = mazelog.run(ROOT / "mazes/trap.txt", algo="bfs")
    for name in ["a.jsonl.gz", "a.html", "-a b.csv"]:
        log.save(tmp_path / name)
    log.save(tmp_path / "a.svg", view="tree", size="800x600", at=20)
    recorded = gzip.decompress((tmp_path / "a.jsonl.gz").read_bytes())
    assert recorded == (ROOT / "logs/trap-bfs.jsonl").read_bytes()
    assert (tmp_path / "-a b.csv").read_text().startswith("step,node,g,frontier")
    assert 'width="800"' in (tmp_path / "a.svg").read_text()
    assert html.escape((tmp_path / "a.html").read_text()) in log._repr_html_()
    assert "cost 2 " in mazelog.run([[0, 1], [0, 0]], start=(0, 0), goal=(1, 1)).text()


def test_errors_have_the_tools_message(tmp_path: pathlib.Path) -> None:
    with pytest.raises(mazelog.Error, match=r"^missing\.txt: |^cannot .*missing\.txt"):
        mazelog.run("missing.txt")
    with pytest.raises(mazelog.Error, match="astar"):
        mazelog.run(ROOT / "mazes/trap.txt", algo="astr")
    with pytest.raises(mazelog.Error, match="the name must end in"):
        mazelog.Log("bfs").save(tmp_path / "a.doc")
    with pytest.raises(TypeError, match="'move' is no setting"):
        mazelog.Log(maze=["SF"], move=8)
    with pytest.raises(TypeError, match="must be hashable"):
        mazelog.Log().push({"x": 1})


@pytest.mark.parametrize(
    ("function", "flags", "fault"),
    [
        ("bfs", ["--algo=bfs"], None),
        ("bfs", ["--algo=dijkstra", "--terrain"], "not-optimal"),
        ("bfs", ["--algo=bfs", "--moves=8"], "not-optimal"),
        ("bfs_in_a_dictionary", ["--algo=bfs"], None),
        ("bfs_with_cost", ["--algo=bfs"], None),
        ("only_prints", ["--algo=bfs"], "unfinished"),
        ("dijkstra", ["--algo=dijkstra", "--graphs"], None),
    ],
)
def test_a_function_is_a_solver(
    function: str, flags: list[str], fault: str | None, tmp_path: pathlib.Path
) -> None:
    solver = f"'{sys.executable}' -m mazelog '{ROOT}/python/tests/searches.py:{function}'"
    command = [mazelog.tools.find("maze-check"), "--json", "--runs=25", "--solver", solver, *flags]
    verdict = json.loads(
        subprocess.run(command, cwd=tmp_path, capture_output=True, check=False).stdout
    )
    assert [finding["code"] for finding in verdict["faults"][:1]] == ([fault] if fault else [])


def test_the_manuals_examples_run(tmp_path: pathlib.Path, monkeypatch: pytest.MonkeyPatch) -> None:
    (tmp_path / "mazes").symlink_to(ROOT / "mazes")
    monkeypatch.chdir(tmp_path)
    for example in (ROOT / "docs/python.md").read_text().split("```python\n")[1:]:
        subprocess.run([sys.executable, "-c", example.split("```")[0]], check=True)
    assert {path.name for path in tmp_path.iterdir()} == {
        "mazes",
        "run.html",
        "puzzle.svg",
        "tree.svg",
    }
