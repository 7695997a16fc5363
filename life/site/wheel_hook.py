"""Builds the site into the wheel, so that the installed package needs no Node."""

import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._site = tempfile.mkdtemp()
        if version == "editable":
            return  # An editable install builds from its checkout.
        sys.path.insert(0, self.root)
        from life.site import builder

        builder.build(Path(self._site))
        build_data["force_include"][self._site] = "life/_site"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        shutil.rmtree(self._site)
