"""Writing a log's events."""

import shutil
import tempfile
import weakref
from collections.abc import Callable, Sequence
from typing import IO, Any

from .nodes import Nodes, number, plain, text_of, to_json
from .tools import Error

#: The lines that are gathered before they are written, and the bytes that are held in memory.
BATCH = 1000
IN_MEMORY = 8 << 20


#: A successor, its JSON, and that of the cost of the step to it.
Step = tuple[Any, str, str]


class TooManyEvents(Error):
    """A search has reached its log's `max_events`. The log keeps what it has."""


class Recorder:
    """The lines of a log, in memory while they are few and then in a temporary file."""

    def __init__(
        self,
        max_events: int,
        at: Callable[[Any], Any] | None,
        label: Callable[[Any], Any] | None,
    ) -> None:
        self.nodes = Nodes()
        self.events = 0
        #: Each node's latest estimate, by its JSON.
        self.estimates: dict[str, str] = {}
        self._max_events = max_events
        self._at, self._label = at, label
        self._lines: list[str] = []
        self._file = tempfile.SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        # A search estimates the successors after it has asked for them, so their line must wait.
        self._expansion: tuple[str, str, Sequence[Step]] | None = None

    def count(self, events: int) -> None:
        if self.events + events > self._max_events:
            raise TooManyEvents(
                f"the search was stopped at the limit of {self._max_events:,} events; "
                "its log can still be checked and played, and max_events raises the limit"
            )
        self.events += events

    def write(self, line: str) -> None:
        if self._expansion:
            self._settle()
        self._lines.append(line)
        if len(self._lines) >= BATCH:
            self._spill()

    def look(self, node: Any, at: Any = None, label: Any = None) -> str:
        """The fields that say how a node is drawn."""
        at = self._at(node) if at is None and self._at else at
        label = self._label(node) if label is None and self._label else label
        place = "" if at is None else f',"at":[{number(at[0])},{number(at[1])}]'
        return place if label is None else f'{place},"label":{to_json(text_of(label))}'

    def expand(self, node: Any, steps: Sequence[Step]) -> None:
        """An explore, and its successors."""
        if (
            not self.events
            and not self._label
            and isinstance(plain(node), str)
            and "\n" in str(node)
        ):
            # A state whose text has several lines is a board.
            self._label = str
        self.count(1 + len(steps))
        if self._expansion:
            self._settle()
        self._expansion = self.nodes.of(node), self.look(node), steps

    def _settle(self) -> None:
        assert self._expansion
        (node, look, steps), self._expansion = self._expansion, None
        known = self.estimates
        if look:
            looks = [(to, cost, self.look(near)[1:]) for near, to, cost in steps]
            listed = [f"[{to},{cost},{known.get(to, 'null')},{{{its}}}]" for to, cost, its in looks]
        else:
            listed = [
                f"[{to},{cost},{known[to]}]" if to in known else f"[{to},{cost}]"
                for _, to, cost in steps
            ]
        h = f',"h":{known[node]}' if node in known else ""
        self.write(
            f'{{"event":"explore","node":{node}{h}{look},"successors":[{",".join(listed)}]}}\n'
        )

    def _spill(self) -> None:
        self._file.write("".join(self._lines).encode())
        self._lines.clear()

    def copy_from(self, file: IO[bytes]) -> None:
        shutil.copyfileobj(file, self._file)

    def copy_to(self, file: IO[bytes]) -> None:
        """Writes all the lines so far."""
        if self._expansion:
            self._settle()
        self._spill()
        self._file.seek(0)
        shutil.copyfileobj(self._file, file)
