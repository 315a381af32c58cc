"""Installs what the tests need, and runs them. Arguments go to pytest."""

import os
import sys

from environment import install, run

install("fit", "dev")
os.environ["QT_QPA_PLATFORM"] = "offscreen"
if sys.platform == "win32":
    os.environ["PYTHONUTF8"] = "1"  # the tests read and write text as other systems do
    os.environ["QT_QPA_FONTDIR"] = os.path.expandvars(r"%SystemRoot%\Fonts")  # offscreen has none
run("python", "-m", "scripts.qt_libraries")
run("pytest", "--numprocesses=auto", "--dist=worksteal", "--quiet", *sys.argv[1:])
