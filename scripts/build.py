"""Builds the download into dist/ and proves that it runs. On Linux it makes the .deb too."""

import shutil
import sys
from ctypes.util import find_library

from environment import install, run

PROGRAMS = "Xvfb xdotool import tesseract dpkg-shlibdeps desktop-file-validate appstreamcli"
PACKAGES = (
    "xvfb xdotool imagemagick tesseract-ocr dpkg-dev desktop-file-utils appstream "
    "libwayland-cursor0"
)

install("bundle")
if sys.platform == "linux":
    if not (all(map(shutil.which, PROGRAMS.split())) and find_library("wayland-cursor")):
        sys.exit(f"The build needs these first: sudo apt install {PACKAGES}")
    run("python", "-m", "scripts.qt_libraries", "xcb")
run("pyinstaller", "--noconfirm", "--log-level=ERROR", "build.spec")
run("python", "-m", "shipping.proof")
run("python", "-m", "shipping.archive")
if sys.platform == "linux":
    run("python", "-m", "shipping.deb")
