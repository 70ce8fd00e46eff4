"""Python's values as a log's nodes."""

import enum
import json
import math
import numbers
from collections.abc import Hashable, Iterable, Mapping
from typing import Any

#: The most characters of an object's text that are kept.
MAX_TEXT = 2000


#: Compact JSON in ASCII.
to_json = json.JSONEncoder(separators=(",", ":")).encode


def text_of(value: object) -> str:
    """A value's text, of bounded length, with an escape for whatever is not Unicode."""
    return str(value)[:MAX_TEXT].encode(errors="backslashreplace").decode()


def encode(value: Any) -> str:
    """The JSON of `plain`, by a shorter way for the tuples and numbers that most nodes are."""
    kind = type(value)
    if kind is tuple:
        return f"[{','.join([str(one) if type(one) is int else encode(one) for one in value])}]"
    if kind is bool:
        return "true" if value else "false"
    return to_json(plain(value))


def plain(value: Any) -> Any:
    """The nearest that JSON has to a value. Unequal values may come out alike."""
    if isinstance(value, enum.Enum):
        return value.name
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return text_of(value)
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Real):
        real = float(value)
        return int(real) if real.is_integer() else real if math.isfinite(real) else str(real)
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    if isinstance(value, set | frozenset):
        return sorted(map(plain, value), key=to_json)
    if hasattr(value, "tolist"):
        return plain(value.tolist())
    if hasattr(value, "__dataclass_fields__"):
        fields = value.__dataclass_fields__.values()
        return [plain(getattr(value, field.name)) for field in fields if field.compare]
    # The default text of an object is its address, which differs from run to run.
    kind = type(value)
    has_text = any(
        getattr(kind, name) is not getattr(object, name) for name in ("__str__", "__repr__")
    )
    return text_of(value) if has_text else kind.__name__


def hashable(value: Any) -> Hashable:
    """A value with its lists and arrays as tuples, and its sets frozen."""
    if isinstance(value, list | tuple):
        return tuple(map(hashable, value))
    if isinstance(value, set):
        return frozenset(value)
    if hasattr(value, "tolist"):
        return hashable(value.tolist())
    if isinstance(value, Mapping) or not isinstance(value, Hashable):
        raise TypeError(f"a node must be hashable, and this {type(value).__name__} is not")
    return value


def number(value: Any) -> str:
    """A cost as JSON. An infinite one is the largest that a log can hold."""
    if type(value) is int:
        return str(value)
    real = float(value)
    if math.isfinite(real):
        return repr(real)
    if math.isnan(real):
        raise ValueError("a cost or an estimate is not a number")
    return repr(math.copysign(1e300, real))


class Nodes(dict[Hashable, str]):
    """Each node's JSON. Equal nodes have the same, and unequal ones never do."""

    def __init__(self) -> None:
        super().__init__()
        self._uses: dict[str, int] = {}

    def __missing__(self, node: Hashable) -> str:
        text = encode("None" if node is None else node)
        uses = self._uses[text] = self._uses.get(text, 0) + 1
        self[node] = text = text if uses == 1 else f'{{"like":{text},"number":{uses}}}'
        return text

    def of(self, node: Any) -> str:
        """The JSON of a node, which may also be a list, a set or an array."""
        try:
            return self[node]
        except TypeError:
            return self[hashable(node)]

    def list_of(self, nodes: Iterable[Any]) -> str:
        return f"[{','.join(map(self.of, nodes))}]"

    def knows(self, node: Any) -> bool:
        try:
            return hashable(node) in self
        except TypeError:
            return False
