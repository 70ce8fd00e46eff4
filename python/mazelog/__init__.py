"""Record a search written in Python, then play it, check it or share it.

    log = mazelog.Log("astar", maze=rows, cells="row,col", start=start, goal=goal)
    log.path(my_astar(start, goal, log.watch(neighbours), log.watch_heuristic(h)))
    print(log.check())
    log.save("run.html")

This package only writes logs and calls mazelog's tools, which are installed with it.
"""

from .log import Log, TooManyEvents, run
from .report import Finding, Report
from .tools import Error

__all__ = ["Error", "Finding", "Log", "Report", "TooManyEvents", "run"]
