"""Typed values as JSON, and back. The annotation decides the form.

A record (a NamedTuple, a dataclass or a TypedDict) is an object whose keys are in camelCase.
life/site/typescript.py gives the page the same types.
"""

from base64 import b64encode
from collections.abc import Callable
from dataclasses import is_dataclass
from functools import cache, lru_cache
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    NamedTuple,
    TypeAlias,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from life.errors import Message
from life.formats.draft import LinkView
from life.geometry import Rect
from life.notes.notes import Notes
from life.render.raster import Viewport

Json: TypeAlias = Any
_Converter: TypeAlias = Callable[[Any], Any]


class AsText(NamedTuple):
    """Marks a value that travels as a string."""

    write: Callable[[Any], str]
    read: Callable[[str], Any] | None = None


Big: TypeAlias = Annotated[int, AsText(str, int)]
"""A number that can pass 2**53, where JavaScript's stop being exact."""

Base64: TypeAlias = Annotated[bytes | bytearray, AsText(lambda data: b64encode(data).decode())]

ATTACHED = "bytes"
"""The field of a result that travels beside the JSON."""

_FIELDS: dict[type, dict[str, Any]] = {
    Rect: dict.fromkeys(Rect._fields, Big),
    Viewport: {"x": Big, "y": Big},
    LinkView: {"x": Big, "y": Big},
    Message: {"key": str, "details": dict[str, str]},
}
"""For the types of lower layers, which know nothing of the page."""


def camel_case(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(map(str.capitalize, rest))


def fields_of(hint: Any) -> dict[str, Any] | None:
    """The fields of a record with their types, or None for any other type."""
    if hint in _FIELDS or is_dataclass(hint) or is_typeddict(hint) or hasattr(hint, "_fields"):
        return get_type_hints(hint, include_extras=not is_typeddict(hint)) | _FIELDS.get(hint, {})
    return None


def encode(hint: Any, value: object) -> Json:
    return _converter(hint, True)(value)


def decode(hint: Any, value: Json) -> Any:
    return _converter(hint, False)(value)


def _unchanged(value: object) -> object:
    return value


@cache
def _converter(hint: Any, encodes: bool) -> _Converter:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        convert: _Converter = arguments[1].write if encodes else arguments[1].read
        return convert
    if origin in (Union, UnionType):
        kinds = {_converter(kind, encodes) for kind in arguments if kind is not NoneType}
        (only,) = kinds  # Nothing in JSON would tell two kinds of record apart.
        return only if only is _unchanged else lambda value: None if value is None else only(value)
    if origin is dict:
        entry = _converter(arguments[1], encodes)
        return lambda entries: {key: entry(value) for key, value in entries.items()}
    if origin is list or (origin is tuple and arguments[-1] is ...):
        item = _converter(arguments[0], encodes)
        return lambda items: origin(map(item, items))
    if origin is tuple:
        parts = [_converter(part, encodes) for part in arguments]
        return lambda items: tuple(part(item) for part, item in zip(parts, items, strict=True))
    if (fields := fields_of(hint)) is None:
        return _unchanged
    fields.pop(ATTACHED, None)
    table = [(name, camel_case(name), _converter(kind, encodes)) for name, kind in fields.items()]
    if not encodes:
        return lambda sent: hint(**{name: of(sent[key]) for name, key, of in table if key in sent})
    if is_typeddict(hint):
        return lambda value: {key: of(value[name]) for name, key, of in table if name in value}

    def record(value: object) -> Json:
        return {key: of(getattr(value, name)) for name, key, of in table}

    # They go with every frame, can be long, and seldom change.
    return lru_cache(maxsize=1)(record) if hint is Notes else record
