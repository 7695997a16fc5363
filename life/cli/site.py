"""`life serve` and `life build`. Their imports wait until needed, to keep `life run` quick."""

from argparse import Namespace
from pathlib import Path

from life.cli import Commands
from life.errors import LifeError, printable

_USUAL_PORT = 8000
LOCAL_URL = f"http://127.0.0.1:{_USUAL_PORT}/"


def register(commands: Commands) -> None:
    serving = commands.add_parser("serve", help="open the app on this computer")
    serving.add_argument("--port", type=int, metavar="N", help="default: 8000, or any free port")
    serving.add_argument("--no-browser", action="store_true", help="only print the address")
    serving.set_defaults(command=serve)

    building = commands.add_parser("build", help="write the static site")
    building.add_argument("directory", metavar="DIR")
    building.add_argument(
        "--base-url", dest="address", metavar="URL", help="where the site will be published"
    )
    building.add_argument(
        "--source-url", dest="source", metavar="URL", help="the repository that About links to"
    )
    building.set_defaults(command=build)

    for command in (serving, building):
        command.add_argument(
            "--patterns", type=Path, metavar="DIR", help="show this folder in the Patterns tab"
        )
        command.add_argument(
            "--golly", action="store_true", help="show the patterns of Debian's golly package too"
        )


def base_url() -> str:
    """Where `life link` leads, unless it is told."""
    from life.site import settings

    return settings.read().home or LOCAL_URL


def build(options: Namespace) -> None:
    from life.site import builder, settings

    chosen = settings.read(address=options.address, source=options.source, golly=options.golly)
    builder.build(Path(options.directory), options.patterns, chosen)
    print(f"The site is in {printable(options.directory)}")


def serve(options: Namespace) -> None:
    import contextlib
    import signal
    import tempfile
    import threading
    import webbrowser

    from life.site import builder, settings
    from life.site.server import Server

    # Stopping by signal, like Ctrl+C, must remove the temporary site.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with tempfile.TemporaryDirectory(prefix="life-lab-") as folder:
        builder.build(Path(folder), options.patterns, settings.read(golly=options.golly))
        try:
            server = Server(Path(folder), _USUAL_PORT if options.port is None else options.port)
        except (OSError, OverflowError) as error:
            if options.port is not None:
                raise LifeError("site.port", port=options.port, cause=error) from None
            server = Server(Path(folder), 0)
        with server, contextlib.suppress(KeyboardInterrupt):
            print(f"Life Lab is at {server.url} (Ctrl+C stops it)", flush=True)
            if not options.no_browser:
                # A text-mode browser would block until it is closed.
                threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
            server.serve_forever()
