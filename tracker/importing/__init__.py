"""Brings her history from elsewhere: `read` a path, show its `plan`, then `merge` it."""

from tracker.importing.dates import DateOrder
from tracker.importing.errors import AmbiguousDates, Cancelled, PasswordNeeded, WrongPassword
from tracker.importing.found import Found, Remark, Skipped
from tracker.importing.merging import Conflict, merge
from tracker.importing.preview import Plan, plan
from tracker.importing.reading import SOURCES, read

__all__ = [
    "SOURCES",
    "AmbiguousDates",
    "Cancelled",
    "Conflict",
    "DateOrder",
    "Found",
    "PasswordNeeded",
    "Plan",
    "Remark",
    "Skipped",
    "WrongPassword",
    "merge",
    "plan",
    "read",
]
