"""Bringing a style model that an earlier release saved up to today's format."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Arrays: TypeAlias = Mapping[str, NDArray[Any]]

_ALONE, _NEW_INPUTS = "networks/known alone", 8
# A refit never changed these, so nothing of the user's is lost with them.
_SUPERSEDED = ("networks/known among", "networks/link", "networks/neighbours", "networks/share")


def from_format_1(stored: Arrays, shipped: Arrays) -> Arrays:
    """The refitted parts give the answers that they gave: what they never measured weighs 0."""
    arrays = {**stored, **{name: a for name, a in shipped.items() if name.startswith(_SUPERSEDED)}}
    for name, keys in stored.items():
        if name.startswith("backgrounds/") and name.endswith("/keys"):
            arrays[name.removesuffix("keys") + "kinds"] = np.empty((len(keys), 0), np.float32)
    arrays[f"{_ALONE}/ranges"] = np.pad(stored[f"{_ALONE}/ranges"], ((0, _NEW_INPUTS), (0, 0)))
    arrays[f"{_ALONE}/first"] = np.insert(stored[f"{_ALONE}/first"], [-1] * _NEW_INPUTS, 0, axis=1)
    return arrays
