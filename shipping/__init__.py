"""Makes the download and proves that it runs. None of this is installed with the app."""

import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DIST = ROOT / "dist"
BUNDLE = DIST / "tidebook"
APP_ID = "local.tidebook.Tidebook"  # under no real domain, as the project has none
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
VERSION: str = PROJECT["version"]
