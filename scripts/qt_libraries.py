"""Gets Qt's system libraries where it can, and otherwise says which are missing."""

import os
import shutil
import subprocess
import sys

from tracker.errors import TidebookError
from ui.desktop.requirements import check_desktop

try:
    check_desktop()
except TidebookError as error:
    if os.geteuid() != 0 or not shutil.which("apt-get"):
        sys.exit(str(error))
    packages = str(error.values["packages"]).split()
    subprocess.run(["apt-get", "update", "-qq"], check=True)
    subprocess.run(["apt-get", "install", "-qq", "--yes", *packages], check=True)
