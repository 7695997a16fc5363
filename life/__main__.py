import sys
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

from life.cli.main import main


class _DecoderFinder:
    """In a clone with nothing installed, text beyond ASCII is read with the site's own chardet."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name != "chardet" or not Path(__file__).parents[1].joinpath("pyproject.toml").is_file():
            return None
        from life.site import libraries

        return PathFinder.find_spec(name, [str(libraries.distribution().locate_file(""))])


sys.meta_path.append(_DecoderFinder())
sys.exit(main())
