"""Installs what the tests need, and runs them. Arguments go to pytest."""

import os
import sys

from environment import install, run

install("fit", "dev")
os.environ["QT_QPA_PLATFORM"] = "offscreen"
run("python", "-m", "scripts.qt_libraries")
run("pytest", "--numprocesses=auto", "--dist=worksteal", "--quiet", *sys.argv[1:])
