"""Replacing a folder whole or not at all."""

from pathlib import Path


def replace_folder(target: Path, draft: Path) -> None:
    """`draft` lies in a scratch folder on the same disk, and what was at `target` ends up there."""
    earlier = draft.with_name(f"{draft.name}.earlier")
    try:
        if target.exists():
            target.rename(earlier)
        draft.rename(target)
    finally:
        if earlier.exists() and not target.exists():
            earlier.rename(target)
