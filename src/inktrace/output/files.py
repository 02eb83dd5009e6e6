"""Writing files safely: whole or not at all, and never over an input."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from inktrace.errors import InputError
from inktrace.folders import replace_folder

_PART = re.compile(r"part-\d{6}\.parquet")


def write_atomic(path: Path, content: str | bytes) -> None:
    with drafted(path) as draft:
        draft.write_bytes(content.encode(errors="replace") if isinstance(content, str) else content)


@contextmanager
def drafted(path: Path) -> Iterator[Path]:
    """An empty file beside `path`, renamed once written, so a failure leaves what was there."""
    target = path.resolve()
    draft = target.with_name(f".inktrace-{os.urandom(6).hex()}.part")
    with _explained(path):
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.touch(exist_ok=False)
            if target.exists():
                shutil.copymode(target, draft)
            yield draft
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def scratch_beside(path: Path) -> Iterator[Path]:
    """A hidden folder on the disk that is to hold `path`."""
    place = path.resolve().parent
    with _explained(path):
        place.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".inktrace-", dir=place) as scratch:
            yield Path(scratch)


@contextmanager
def drafted_parts(path: Path) -> Iterator[Path]:
    """As `drafted`, for a folder of parts."""
    with scratch_beside(path) as scratch:
        draft = scratch / "new"
        draft.mkdir()
        yield draft
        check_output_parts(path, ())
        replace_folder(path.resolve(), draft)


def part_name(number: int) -> str:
    return f"part-{number:06}.parquet"


def check_output_parts(folder: Path, inputs: Sequence[Path]) -> None:
    """Refuse a place that holds anything but an earlier output's parts, or that holds an input."""
    check_output_folder(folder, ())
    with _explained(folder):
        held = list(folder.iterdir()) if folder.exists() else []
    if not all(_PART.fullmatch(path.name) and path.is_file() for path in held):
        raise InputError(
            f"{folder}: this folder holds other files. Name a new one, or a file such as rows.csv."
        )
    if held and any(folder.samefile(source.resolve().parent) for source in inputs):
        raise InputError(f"{folder}: this is an input, and would be overwritten. Write elsewhere.")


def check_output(path: Path, inputs: Iterable[Path]) -> None:
    """Refuse an output file that cannot be written or that is one of `inputs`, by any name."""
    with _explained(path):
        _check_writable(path.absolute().parent, path)
        if not path.exists():
            return
    if not path.is_file():
        raise InputError(f"{path}: this is a folder or a device. Give a file's name.")
    if not os.access(path, os.W_OK):
        raise InputError(f"{path}: this file is read-only. Use another name.")
    if any(os.access(source, os.F_OK) and path.samefile(source) for source in inputs):
        raise InputError(f"{path}: this is an input, and would be overwritten. Write elsewhere.")


def check_output_folder(folder: Path, inputs: Iterable[Path]) -> None:
    """Refuse an output folder that cannot be written or that lies within one of `inputs`."""
    with _explained(folder):
        _check_writable(folder.absolute(), folder)
    for source in inputs:
        if folder.resolve().is_relative_to(source.resolve()):
            raise InputError(
                f"{folder}: writing here could overwrite files in the input {source}. "
                "Choose a folder outside it."
            )


def _check_writable(folder: Path, output: Path) -> None:
    existing = next(place for place in (folder, *folder.parents) if place.exists())
    if not (existing.is_dir() and os.access(existing, os.W_OK)):
        raise InputError(
            f"{output}: {existing} is not a folder that you can write to. Choose another place."
        )


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            f"{path}: it cannot be written ({error.strerror}). Choose another place."
        ) from error
