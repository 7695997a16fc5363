"""The earlier name of `ScriptContext`, for the modules that still import it."""

from life.scripting.context import Cancelled, ScriptContext, User

__all__ = ["Cancelled", "Session", "User"]

Session = ScriptContext
