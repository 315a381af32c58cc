"""Installs Tidebook if need be, and runs it with these arguments."""

import subprocess
import sys

from environment import TOOLS, install

install()
sys.exit(subprocess.call([TOOLS / "tidebook", *sys.argv[1:]]))
