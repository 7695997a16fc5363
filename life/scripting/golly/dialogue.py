"""Commands that talk to the user."""

import sys
from typing import NoReturn, TextIO

from life.errors import without_controls
from life.scripting.context import Cancelled, Exit, ScriptContext
from life.scripting.golly.command import command


@command
def show(context: ScriptContext, message: str) -> None:
    context.user.show(str(message))


@command
def error(_: ScriptContext, message: str) -> None:
    print(without_controls(str(message)), file=sys.stderr)


@command
def note(context: ScriptContext, message: str, showCancel: bool = True) -> None:  # noqa: N803
    _tell(context, message, sys.stdout, showCancel)


@command
def warn(context: ScriptContext, message: str, showCancel: bool = True) -> None:  # noqa: N803
    _tell(context, message, sys.stderr, showCancel)


def _tell(context: ScriptContext, message: str, stream: TextIO, may_cancel: bool) -> None:
    print(without_controls(str(message)), file=stream)
    if not context.user.confirm(str(message), may_cancel=may_cancel):
        context.end(Cancelled())


@command
def exit_(context: ScriptContext, message: str = "") -> NoReturn:
    """End the script, and keep what it has done."""
    if message:
        error(context, message)
    context.end(Exit())


@command
def getstring(context: ScriptContext, prompt: str, initial: str = "", title: str = "") -> str:
    return context.ask(str(prompt), str(initial), str(title))


@command
def query(
    context: ScriptContext,
    query: str,
    message: str,
    yes: str = "Yes",
    no: str = "No",
    cancel: str = "Cancel",
) -> str:
    """The user types one of the labels."""
    labels = {label.lower(): label for label in (yes, no, cancel) if label}
    while True:
        answer = context.ask(f"{message}\n{' / '.join(labels.values())}", yes, query)
        if label := labels.get(answer.strip().lower()):
            return label


@command
def opendialog(
    context: ScriptContext,
    title: str = "Choose a file",
    filetypes: str = "",
    initialdir: str = "",
    initialfname: str = "",
    mustexist: bool = True,
) -> str:
    """The user types a file's name. Gives "" if they cancel."""
    while name := context.user.ask(title, initialfname, ""):
        path = context.folder / initialdir / name
        if not mustexist or path.exists():
            return str(path)
        initialfname = ""
    return ""


@command
def savedialog(
    context: ScriptContext,
    title: str = "Choose a save location and filename",
    filetypes: str = "",
    initialdir: str = "",
    initialfname: str = "",
    suppressprompt: bool = False,
) -> str:
    return opendialog(context, title, filetypes, initialdir, initialfname, mustexist=False)
