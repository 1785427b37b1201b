"""Puts the built site and the models into the wheel, so that an installed `strokewise serve` has its page."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = TemporaryDirectory()
        if version == "editable":
            return
        sys.path.insert(0, self.root)
        from tools.environment import install_node_packages
        from tools.site import build_site

        site = Path(self._scratch.name, "site")
        install_node_packages(development=False)
        build_site(site)
        build_data["force_include"] |= {
            str(site): "strokewise/site",
            f"{self.root}/model": "strokewise/model",
        }

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()
