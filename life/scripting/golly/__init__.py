"""The `golly` module that scripts import, written from Golly's manual over this package's types."""

from collections.abc import Callable
from functools import wraps
from types import MethodType, ModuleType
from typing import Any

from life.errors import LifeError
from life.scripting.context import ScriptContext
from life.scripting.golly import cells, dialogue, files, layers, options, selection, time, viewing
from life.scripting.golly.command import COMMANDS, Command

_GROUPS = (cells, dialogue, files, layers, options, selection, time, viewing)
"""Importing a group adds its commands to the table."""

UNSUPPORTED = {
    "events": "doevent dokey getevent getxy",
    "overlay": "overlay ovtable",
    "window": "help setview",
}


def _failure(name: str, reason: LifeError) -> RuntimeError:
    """Golly's commands fail with RuntimeError, and scripts catch that."""
    error = RuntimeError(f"golly.{name}: {reason}")
    vars(error)["message"] = reason.message  # For the page to translate.
    return error


def module(context: Callable[[], ScriptContext]) -> ModuleType:
    golly = ModuleType("golly", __doc__)
    for name, command in COMMANDS.items():
        setattr(golly, name, _bound(name, command, context))
    for feature, names in UNSUPPORTED.items():
        for name in names.split():
            setattr(golly, name, _refusing(name, feature))
    return golly


def _bound(name: str, command: Command, current: Callable[[], ScriptContext]) -> Callable[..., Any]:
    function, changes = command

    def call(*arguments: object, **keywords: object) -> Any:
        context = current()
        if context.ending:
            raise context.ending
        try:
            result = function(context, *arguments, **keywords)
        except LifeError as error:
            raise _failure(name, error) from None
        if changes and context.updates_itself:
            context.user.see(context)
        return result

    # The signature that help() and completion show has no context in it.
    return wraps(MethodType(function, object()))(call)


def _refusing(name: str, feature: str) -> Callable[..., None]:
    def refuse(*arguments: object, **_: object) -> None:
        # The manual recommends these as a way to do nothing.
        if name not in ("doevent", "dokey") or arguments != ("",):
            raise _failure(name, LifeError(f"script.no.{feature}"))

    return refuse
