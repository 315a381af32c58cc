"""Fitted parameters on disk, each file with a record of how it was made."""

from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray

from assets import read_asset

Values = TypeVar("Values")


class Provenance(msgspec.Struct, frozen=True, omit_defaults=True):
    data: str
    command: str
    seed: int
    notes: tuple[str, ...] = ()  # what was set rather than learned, and from where


def read_parameters(name: str, kind: type[Values], path: Path | None = None) -> Values:
    """The bundled parameters `name`.json, or those that `tidebook fit` wrote to `path`."""
    content = path.read_bytes() if path else read_asset(f"parameters/{name}.json")
    parts = msgspec.json.decode(content, type=dict[str, msgspec.Raw])
    return msgspec.json.decode(parts["values"], type=kind)


def read_arrays(name: str, path: Path | None = None) -> dict[str, NDArray[Any]]:
    """The bundled arrays `name`.npz, or those that `tidebook fit` wrote to `path`."""
    with np.load(path or BytesIO(read_asset(f"parameters/{name}.npz"))) as archive:
        return {key: archive[key] for key in archive if key != "provenance"}


def write_parameters(path: Path, values: object, provenance: Provenance) -> None:
    """Saves a mapping of arrays as .npz, or a dataclass or Struct as .json, by the suffix."""
    draft = path.with_stem(f".{path.stem}.draft")  # a failed write leaves the old fit whole
    try:
        if path.suffix == ".npz":
            assert isinstance(values, Mapping)
            record = msgspec.json.encode(provenance).decode()
            np.savez_compressed(draft, provenance=record, **values)
        else:
            document = {"provenance": provenance, "values": values}
            content = msgspec.json.encode(document, enc_hook=lambda array: array.tolist())
            draft.write_bytes(msgspec.json.format(content) + b"\n")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
