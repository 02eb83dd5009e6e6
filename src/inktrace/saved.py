"""A saved model: a folder of arrays, JSON with a format version, and a card. Never a pickle."""

import hashlib
import io
import json
import os
import tempfile
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from inktrace.corpus.json_file import json_file
from inktrace.errors import InputError
from inktrace.folders import replace_folder

_HEADER, _ARRAYS, _CARD = "model.json", "arrays.npz", "README.md"


@dataclass(frozen=True)
class SavedModel:
    settings: Mapping[str, Any]
    arrays: Mapping[str, NDArray[Any]]
    digest: str
    """The SHA-256 of the settings and arrays, for provenance."""
    version: int


def check_destination(folder: str | os.PathLike[str]) -> None:
    """Refuse a place that holds anything but an earlier model. Call it before a long training."""
    path = Path(folder)
    if not path.exists():
        return
    if path.is_dir():
        names = {entry.name for entry in path.iterdir()}
        if not names or (_HEADER in names and names <= {_HEADER, _ARRAYS, _CARD}):
            return
    raise InputError(f"{path}: saving here would replace other files. Choose a new folder.")


def save_model(
    folder: str | os.PathLike[str],
    kind: str,
    version: int,
    *,
    settings: Mapping[str, object],
    arrays: Mapping[str, NDArray[Any]],
    card: str,
) -> None:
    """Write the whole folder or leave what was there. `kind` names what may load it."""
    check_destination(folder)
    target = Path(folder).resolve()
    packed = io.BytesIO()
    np.savez(packed, allow_pickle=False, **arrays)
    header = {
        "kind": kind,
        "format_version": version,
        "arrays_sha256": hashlib.sha256(packed.getbuffer()).hexdigest(),
        "settings": settings,
    }
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".inktrace-", dir=target.parent) as scratch:
            draft = Path(scratch, "new")
            draft.mkdir()
            (draft / _ARRAYS).write_bytes(packed.getbuffer())
            (draft / _HEADER).write_text(json.dumps(header, indent=1) + "\n", "utf-8")
            (draft / _CARD).write_text(card, "utf-8")
            replace_folder(target, draft)
    except OSError as error:
        raise InputError(
            f"{folder}: cannot be written ({error.strerror}). Choose another place."
        ) from error


def kind_for(command: str, method: str) -> str:
    """What a model that this method trained says that it is for."""
    return command if method == "default" else f"{command} --method {method}"


def saved_kind(folder: str | os.PathLike[str]) -> str | None:
    """What a saved model is for; None if `folder` is not one."""
    header = Path(folder, _HEADER)
    if not header.is_file():
        return None
    with json_file(header, "a saved model's description") as described:
        return str(described["kind"])


def load_saved(folder: str | os.PathLike[str], kind: str, version: int) -> SavedModel:
    """Read a model of this kind, whose format is `version` or an earlier one."""
    path = Path(folder)
    if not (path / _HEADER).is_file():
        raise InputError(
            f"{path}: this is not a saved model, as it has no {_HEADER}. "
            "Give the folder that `inktrace train` saved."
        )
    try:
        described = (path / _HEADER).read_text("utf-8")
        header = json.loads(described)
        found_kind, found_version = header["kind"], header["format_version"]
        if found_kind == kind and found_version in range(1, version + 1):
            packed = (path / _ARRAYS).read_bytes()
            if hashlib.sha256(packed).hexdigest() != header["arrays_sha256"]:
                raise ValueError(f"{_ARRAYS} has changed since it was saved")
            with np.load(io.BytesIO(packed), allow_pickle=False) as arrays:
                digest = hashlib.sha256(described.encode()).hexdigest()
                return SavedModel(header["settings"], dict(arrays), digest, found_version)
    except (OSError, ValueError, KeyError, TypeError, zipfile.BadZipFile) as error:
        raise InputError(
            f"{path}: the model is damaged ({error}). Copy it or train it again."
        ) from error
    if found_kind != kind:
        raise InputError(
            f"{path}: this model is for `{found_kind}`, not for `{kind}`. Give one trained for it."
        )
    raise InputError(
        f"{path}: the model has format {found_version}, and this version of inktrace reads "
        f"formats up to {version}. Upgrade inktrace."
    )
