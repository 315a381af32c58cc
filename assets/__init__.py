"""Files that ship with Tidebook: fitted parameters, the symptom catalogue, theme and icons."""

from importlib.resources import files


def read_asset(name: str) -> bytes:
    """The content of a bundled file, named by its path within this package."""
    return (files(__name__) / name).read_bytes()
