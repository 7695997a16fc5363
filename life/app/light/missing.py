"""What MicroPython lacks of the standard library, as far as first light uses it.

life/site/lowering.py takes any function or class here in place of the library's of that name, and
`method_NAME(x, …)` in place of `x.NAME(…)`.
"""

import array as arrays
import collections
import struct
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from typing import Any

Function = Callable[..., Any]

_from_bytes = getattr(int, "from_bytes")  # noqa: B009 - as an attribute, it would be lowered

# Records


class _Field:
    def __init__(self, default: Any = None, default_factory: Any = None, kw_only: bool = False):
        self.make = default_factory or (lambda: default)
        self.is_named = kw_only


def field(**options: Any) -> Any:
    return _Field(**options)


def dataclass(kind: Any = None, *, frozen: bool = False, eq: bool = True, **made: bool) -> Any:
    if kind is None:
        return lambda kind: dataclass(kind, frozen=frozen, eq=eq, **made)
    names = kind._fields = getattr(kind, "_fields", ()) + kind._own_fields
    defaults = {name: getattr(kind, name) for name in names if hasattr(kind, name)}
    makers = {name: it if isinstance(it, _Field) else _Field(it) for name, it in defaults.items()}
    in_order = [name for name in names if not (name in makers and makers[name].is_named)]
    finish = getattr(kind, "__post_init__", None)

    def fill(self: Any, *values: Any, **named: Any) -> None:
        for name, maker in makers.items():
            setattr(self, name, maker.make())
        for name, value in zip(in_order, values, strict=False):
            setattr(self, name, value)
        for name, value in named.items():
            setattr(self, name, value)
        if finish:
            finish(self)

    if made.get("init", True):
        kind.__init__ = fill
    if eq:
        kind.__eq__ = lambda self, other: type(other) is type(self) and _all(self) == _all(other)
        kind.__hash__ = lambda self: hash(_all(self))
    return kind


def _all(record: Any) -> tuple[Any, ...]:
    return tuple([getattr(record, name) for name in record._fields])


def replace(_old: Any, /, **changes: Any) -> Any:
    return type(_old)(**merged([(it, getattr(_old, it)) for it in _old._fields], changes))


def named_tuple(kind: Any) -> Any:
    kind.__iter__ = lambda self: iter(_all(self))
    kind.__getitem__ = lambda self, at: _all(self)[at]
    kind._replace = replace
    return dataclass(kind)


class _Members:
    def __init__(self, members: dict[str, Any]) -> None:
        self._members = members
        Attributes(self).update(members)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._members.values())


def enumeration(kind: Any) -> Any:
    return _Members(merged([(name, kind(*getattr(kind, name))) for name in kind._own_fields]))


def auto() -> tuple[()]:
    return ()


class Attributes:
    """Stands in for `vars(owner)`, which MicroPython does not let anyone change."""

    def __init__(self, owner: object) -> None:
        self._owner = owner

    def update(self, values: Any = (), **more: Any) -> None:
        for name, value in merged(values, more).items():
            setattr(self._owner, name, value)


# Functions


def cache(function: Function, most: int | None = None) -> Function:
    known: dict[Any, Any] = {}

    def cached(*arguments: Any) -> Any:
        if arguments not in known:
            if len(known) == most:
                known.clear()
            known[arguments] = function(*arguments)
        return known[arguments]

    return cached


def lru_cache(maxsize: int) -> Function:
    return lambda function: cache(function, maxsize)


def cached_property(method: Function) -> property:
    key = "_cached_" + method.__name__

    def get(self: object) -> Any:
        if not hasattr(self, key):
            setattr(self, key, method(self))
        return getattr(self, key)

    return property(get)


def partial(function: Function, first: Any) -> Function:
    return lambda *rest: function(first, *rest)


def abstractmethod(method: Function) -> Function:
    return method


def index(value: int) -> int:
    return value


def or_(one: Any, other: Any) -> Any:
    return one | other


def and_(one: Any, other: Any) -> Any:
    return one & other


def add(one: Any, other: Any) -> Any:
    return one + other


def prod(numbers: Iterable[int]) -> int:
    return reduce(lambda one, other: one * other, numbers, 1)


def isqrt(number: int) -> int:
    return int(number**0.5)


def monotonic() -> float:
    return time.time_ns() / 1e9


def import_module(name: str) -> Any:
    __import__(name)
    return sys.modules[name]


def urandom(size: int) -> bytes:
    """Only a document's id takes these, and first light has no use for that."""
    return bytes(size)


def unquote(text: str) -> str:
    first, *rest = text.encode().split(b"%")
    return b"".join([first, *(bytes([int(it[:2], 16)]) + it[2:] for it in rest)]).decode()


# Collections


class Mapping:
    """Nothing is one, since first light gives `Pattern` only lists and sets."""


class Lock:
    def __enter__(self) -> None:
        """There is one thread."""

    def __exit__(self, *_: object) -> None:
        """There is one thread."""


class local:  # noqa: N801 - the library's name
    """There is one thread."""


_MOST_HELD = 20_000
_held: list["ref"] = []


class ref:  # noqa: N801 - the library's name
    """It cannot be weak, so all let go when there are many. Equal nodes are then two."""

    def __init__(self, value: Any, on_death: Function) -> None:
        if len(_held) > _MOST_HELD:
            for each in _held:
                each.value = None
                on_death(each)
            _held.clear()
        self.value: Any = value
        _held.append(self)

    def __call__(self) -> Any:
        return self.value


class FillingDict(dict[Any, Any]):
    """The base of a dictionary with `__missing__`, which MicroPython does not call by itself."""

    __missing__: Function

    def __getitem__(self, key: Any) -> Any:
        return self.get(key) if key in self else self.setdefault(key, self.__missing__(key))


def defaultdict(make: Function) -> FillingDict:
    filling = FillingDict()
    filling.__missing__ = lambda _: make()
    return filling


def merged(*parts: Any) -> dict[Any, Any]:
    whole: dict[Any, Any] = collections.OrderedDict()
    for part in parts:
        whole.update(part)
    return whole


def stepped(items: Any, step: int) -> Any:
    """`items[::step]`."""
    places = range(0, len(items), step) if step > 0 else range(len(items) - 1, -1, step)
    if isinstance(items, array):
        return items[places]
    chosen = [items[at] for at in places]
    return "".join(chosen) if isinstance(items, str) else type(items)(chosen)


class array:  # noqa: N801 - the library's name
    """One that can be cut with a step. A `slice` is lowered to a `range`."""

    def __init__(self, code: str, items: Any) -> None:
        self._code, self.items = code, arrays.array(code, items)

    def __len__(self) -> int:
        return len(self.items)

    def __iter__(self) -> Iterator[int]:
        return iter(self.items)

    def __getitem__(self, places: range) -> "array":
        items = self.items
        return array(self._code, [items[at] for at in places])

    def __setitem__(self, places: range, values: "array") -> None:
        for at, value in zip(places, values.items, strict=True):
            self.items[at] = value

    def tolist(self) -> list[int]:
        return list(self.items)


class Struct:
    def __init__(self, layout: str) -> None:
        self._layout, self.size = layout, struct.calcsize(layout)

    def unpack_from(self, data: bytes, at: int) -> tuple[Any, ...]:
        return struct.unpack_from(self._layout, data, at)


class error(Exception):  # noqa: N801, N818 - the name in `struct`
    """Never raised."""


def deque(items: list[Any]) -> Any:
    return collections.deque(items, len(items))


def groupby(items: Iterable[Any]) -> list[tuple[Any, list[Any]]]:
    groups: list[tuple[Any, list[Any]]] = []
    for item in items:
        if not groups or groups[-1][0] != item:
            groups.append((item, []))
        groups[-1][1].append(item)
    return groups


def hsv_to_rgb(hue: float, saturation: float, value: float) -> list[float]:
    sixths = [(start + 6 * hue) % 6 for start in (5, 3, 1)]
    return [value * (1 - saturation * max(0, min(at, 4 - at, 1))) for at in sixths]


def numbered(items: Iterable[Any], first: int) -> Iterable[Any]:
    """`enumerate`, from a number of any size."""
    return ((first + at, item) for at, item in enumerate(items))


def islice(items: Iterable[Any], count: int) -> list[Any]:
    return list(items)[:count]


def pairwise(items: list[Any]) -> Iterable[Any]:
    return ((items[at - 1], items[at]) for at in range(1, len(items)))


def combinations(items: list[Any], _two: int) -> Iterable[Any]:
    return ((one, other) for at, one in enumerate(items) for other in items[at + 1 :])


def product(*choices: Iterable[Any]) -> list[tuple[Any, ...]]:
    rows: list[tuple[Any, ...]] = [()]
    for choice in choices:
        rows = [row + (item,) for row in rows for item in choice]  # noqa: RUF005 - lowered, it is slow
    return rows


# Methods of numbers and text


def method_from_bytes(_int: type, data: Any, order: Any = "big") -> Any:
    return _from_bytes(data.items if isinstance(data, array) else data, order)


def method_bit_count(number: int) -> int:
    count = 0
    while number:
        count += bin(number & 0xFFFFFFF).count("1")
        number >>= 28
    return count


def method_bit_length(number: int) -> int:
    length = 0
    while number >> 28:
        number >>= 28
        length += 28
    return length + len(bin(number)) - 2 if number else 0


def method_removeprefix(text: str, start: str) -> str:
    return text[len(start) :] if text.startswith(start) else text


def method_removesuffix(text: str, end: str) -> str:
    return text[: len(text) - len(end)] if text.endswith(end) else text


def method_ljust(text: str, width: int, filler: str) -> str:
    return text + filler * (width - len(text))


def method_isascii(text: str) -> bool:
    return len(text.encode()) == len(text)


def method_isprintable(text: str) -> bool:
    return all(letter >= " " for letter in text)


def method_maketrans(kind: type, old: Any, new: Any) -> Any:
    if kind is str:
        return dict(zip(map(ord, old), new, strict=True))
    table = bytearray(range(256))
    for one, other in zip(old, new, strict=True):
        table[one] = other
    return table


def method_translate(text: Any, table: Any, deleted: bytes = b"") -> Any:
    if isinstance(text, str):
        return "".join([table.get(ord(letter), letter) or "" for letter in text])
    for byte in deleted:
        text = text.replace(bytes([byte]), b"")
    return bytes([table[byte] for byte in text]) if table else text
