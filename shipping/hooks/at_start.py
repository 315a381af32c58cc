"""Runs first in the bundle. Python turns a bare C locale into UTF-8, but not once it is frozen."""

import locale
import os
import sys

if sys.platform == "linux" and locale.setlocale(locale.LC_CTYPE) == "C":
    os.environ["LC_CTYPE"] = "C.UTF-8"  # or Qt complains
