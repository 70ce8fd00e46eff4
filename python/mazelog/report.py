"""What an audit found."""

from typing import Any, NamedTuple


class Finding(NamedTuple):
    """The first fault or warning of one kind, as `maze-check --json` gives it."""

    code: str
    #: Its line in the log.
    event: int | None
    #: The node that it is about, as the log writes it.
    node: Any
    message: str
    expected: str
    cause: str | None
    #: How many there are of its kind.
    count: int  # type: ignore[assignment]


class Report:
    """A verdict. Printed, it is `maze-check`'s text, and it is true if it is `ok`."""

    def __init__(self, verdict: dict[str, Any], text: str) -> None:
        def findings(key: str) -> list[Finding]:
            return [Finding(*(one[field] for field in Finding._fields)) for one in verdict[key]]

        #: Whether no fault was found.
        self.ok: bool = verdict["ok"]
        #: Whether the algorithm's promise is known to have been kept.
        self.proved: bool = verdict["proved"]
        self.faults = findings("faults")
        self.warnings = findings("warnings")
        #: The checks that the log did not allow, each with the reason.
        self.skipped: dict[str, str] = {one["check"]: one["why"] for one in verdict["skipped"]}
        self._text = text.rstrip()

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return self._text
