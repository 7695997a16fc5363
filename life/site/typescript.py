"""The page's side of life/app/protocol.py, and the colours that it needs before Python starts.

`python -m life.site.typescript` writes them again.
"""

import json
from inspect import Parameter, signature
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from life import limits
from life.app import protocol, wire
from life.app.autosave import Saved
from life.app.describe import Status
from life.app.protocol import Op
from life.notes.tour import LEAST_SCREEN
from life.pictures.colours import far_page_colours
from life.site.runtime import CHECKOUT

_HEAD = "// Made from life/app/ by `python -m life.site.typescript`. Do not edit.\n\n"
_PLAIN = {
    NoneType: "null",
    bool: "boolean",
    int: "number",
    float: "number",
    str: "string",
    object: "unknown",
    bytes: "ArrayBuffer",
    bytearray: "ArrayBuffer",
}


class _Types:
    """Names types, and collects the records that they mention."""

    def __init__(self) -> None:
        self.records: dict[str, tuple[type, str]] = {}

    def name(self, hint: Any) -> str:
        origin, arguments = get_origin(hint), get_args(hint)
        if origin is Annotated:
            return "string"
        if origin is Literal:
            return " | ".join(map(json.dumps, arguments))
        if origin in (Union, UnionType):
            return " | ".join(dict.fromkeys(map(self.name, arguments)))
        if origin is dict:
            return f"Record<{self.name(arguments[0])}, {self.name(arguments[1])}>"
        if origin is list or (origin is tuple and arguments[-1] is ...):
            return f"Array<{self.name(arguments[0])}>"
        if origin is tuple:
            return f"[{', '.join(map(self.name, arguments))}]"
        if hint in _PLAIN:
            return _PLAIN[hint]
        return self._record(hint)

    def _record(self, hint: type) -> str:
        if (fields := wire.fields_of(hint)) is None:
            raise TypeError(f"{hint} cannot be sent to the page")
        optional = getattr(hint, "__optional_keys__", ())
        lines = []
        for name, kind in fields.items():
            text = self.name(kind)
            if name == wire.ATTACHED:
                text = "Uint8Array<ArrayBuffer>" + " | null" * (NoneType in get_args(kind))
            lines.append(f"  {wire.camel_case(name)}{'?' * (name in optional)}: {text};\n")
        text = f"export type {hint.__name__} = {{\n{''.join(lines)}}};\n"
        if self.records.setdefault(hint.__name__, (hint, text))[0] is not hint:
            raise TypeError(f"Two records are called {hint.__name__}")
        return hint.__name__

    def op(self, op: Op) -> str:
        """`arguments` are those of `call` after the op's name."""
        defaults = signature(op.method).parameters
        marks = {name: "?" * (defaults[name].default is not Parameter.empty) for name in defaults}
        named = {name: hint for name, hint in op.parameters.items() if name != "data"}
        fields = [f"{wire.camel_case(it)}{marks[it]}: {self.name(named[it])}" for it in named]
        is_needed = "data" in op.parameters or not all(marks[name] for name in named)
        shape = f"{{ {'; '.join(fields)} }}" if fields else "Record<string, never>"
        arguments = f"parameters{'?' * (not is_needed)}: {shape}"
        if "data" in op.parameters:
            arguments += f", data{marks['data']}: {self.name(op.parameters['data'])}"
        result = self.name(NoneType if op.result is None else op.result)
        return f'  "{op.name}": {{ arguments: [{arguments}]; result: {result} }};\n'


def files() -> dict[str, str]:
    """The text of each file, by its path in the checkout."""
    types, ops = _Types(), protocol.all_ops()
    table = f"export type Ops = {{\n{''.join(map(types.op, ops))}}};\n"
    for unasked in (Saved, Status):
        types.name(unasked)
    records = [text for _, (_, text) in sorted(types.records.items())]
    helpers = (
        "export type Op = keyof Ops;\n"
        'export type Arguments<Name extends Op> = Ops[Name]["arguments"];\n'
        'export type Result<Name extends Op> = Ops[Name]["result"];\n'
    )
    commands = "".join(f'  "{op.name}",\n' for op in ops if op.is_command)
    repeatable = "".join(f'  "{op.name}",\n' for op in ops if op.is_repeatable)
    return {
        "static/python/protocol.d.ts": _HEAD + "\n".join([*records, table, helpers]),
        "static/board/far-colours.json": json.dumps(far_page_colours(), indent=2) + "\n",
        "static/python/traits.js": (
            f"{_HEAD}/** If the worker dies before it answers, the next one can be asked. */\n"
            f"export const REPEATABLE = new Set([\n{repeatable}]);\n\n"
            "/** These may change the board. The others only ask. */\n"
            f"export const COMMANDS = new Set([\n{commands}]);\n\n"
            "export const LIMITS = {\n"
            f"  comfortableLink: {limits.COMFORTABLE_LINK},\n"
            f"  largestFile: {limits.TEXT_BYTES},\n"
            f"  noteLetters: {limits.NOTE_LETTERS},\n"
            f"  leastScreen: {[*LEAST_SCREEN.values()]},\n"
            "};\n"
        ),
    }


if __name__ == "__main__":
    for path, content in files().items():
        (CHECKOUT / path).write_text(content, "utf-8", newline="\n")
