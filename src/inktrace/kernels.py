"""Compiled loops.

They copy arrays element by element: assigning one to a slice takes Numba seconds to compile.
"""

from collections.abc import Callable
from typing import ParamSpec, TypeVar, cast

import numba
from numba.extending import register_jitable

P = ParamSpec("P")
R = TypeVar("R")


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    """Compile with Numba: cached on disk, and releasing the GIL so that threads run in parallel."""
    return cast("Callable[P, R]", numba.njit(cache=True, nogil=True, error_model="numpy")(function))


def subroutine(function: Callable[P, R]) -> Callable[P, R]:
    """For kernels to call. A kernel would be compiled anew for each constant that it is given."""
    return register_jitable(error_model="numpy")(function)
