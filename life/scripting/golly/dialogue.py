"""Commands that talk to the user."""

import sys
from typing import NoReturn, TextIO

from life.scripting.golly.command import command
from life.scripting.session import Cancelled, Exit, Session


@command
def show(session: Session, message: str) -> None:
    session.user.show(str(message))


@command
def error(_: Session, message: str) -> None:
    print(message, file=sys.stderr)


@command
def note(session: Session, message: str, showCancel: bool = True) -> None:  # noqa: N803
    _tell(session, message, sys.stdout, showCancel)


@command
def warn(session: Session, message: str, showCancel: bool = True) -> None:  # noqa: N803
    _tell(session, message, sys.stderr, showCancel)


def _tell(session: Session, message: str, stream: TextIO, may_cancel: bool) -> None:
    print(message, file=stream)
    if not session.user.confirm(str(message), may_cancel=may_cancel):
        session.end(Cancelled())


@command
def exit_(session: Session, message: str = "") -> NoReturn:
    """End the script, and keep what it has done."""
    if message:
        error(session, message)
    session.end(Exit())


@command
def getstring(session: Session, prompt: str, initial: str = "", title: str = "") -> str:
    return session.ask(str(prompt), str(initial), str(title))


@command
def query(
    session: Session,
    query: str,
    message: str,
    yes: str = "Yes",
    no: str = "No",
    cancel: str = "Cancel",
) -> str:
    """The user types one of the labels."""
    labels = {label.lower(): label for label in (yes, no, cancel) if label}
    while True:
        answer = session.ask(f"{message}\n{' / '.join(labels.values())}", yes, query)
        if label := labels.get(answer.strip().lower()):
            return label


@command
def opendialog(
    session: Session,
    title: str = "Choose a file",
    filetypes: str = "",
    initialdir: str = "",
    initialfname: str = "",
    mustexist: bool = True,
) -> str:
    """The user types a file's name. Gives "" if they cancel."""
    while name := session.user.ask(title, initialfname, ""):
        path = session.folder / initialdir / name
        if not mustexist or path.exists():
            return str(path)
        initialfname = ""
    return ""


@command
def savedialog(
    session: Session,
    title: str = "Choose a save location and filename",
    filetypes: str = "",
    initialdir: str = "",
    initialfname: str = "",
    suppressprompt: bool = False,
) -> str:
    return opendialog(session, title, filetypes, initialdir, initialfname, mustexist=False)
