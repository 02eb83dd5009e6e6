"""The dating model: for each phrase, a curve of how much it favours each period."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from inktrace.arrays import Floats, Ints
from inktrace.corpus.tables import PathLike
from inktrace.saved import load_saved, save_model
from inktrace.style.keys import table_of

SHIPPED = Path(__file__).parents[2] / "weights" / "date"
_KIND, _FORMAT_VERSION = "date", 1


@dataclass(frozen=True)
class DatingModel:
    language: str
    first: int
    last: int
    """The years that it can answer."""
    keys: Ints
    """The phrases, sorted."""
    levels: Ints
    steps: Floats
    """A phrase's curve, at the knots, is its levels times its step."""
    terms: Ints
    """See `terms.term_table`."""
    lags: Floats
    """See `anchors.fit_lags`."""
    log_prior: Floats
    """At the same years as the curves."""
    sharpness: float = 1.0
    """The factor on the evidence of language that makes the 80% interval cover 80%."""
    digest: str = ""

    @cached_property
    def key_table(self) -> Ints:
        return table_of(self.keys)

    @cached_property
    def years(self) -> Ints:
        return np.arange(self.first, self.last + 1)

    @cached_property
    def knots(self) -> Floats:
        """The years at which the curves are given."""
        return np.linspace(self.first, self.last, len(self.log_prior))

    @cached_property
    def to_years(self) -> Floats:
        """Multiplying curves by this gives their value in every year."""
        return interpolation(self.knots, self.years).astype(float)

    @cached_property
    def scales(self) -> Floats:
        """The steps, in a type that is quick to compute with."""
        return self.steps.astype(np.float32)

    def curves(self, rows: Ints) -> Floats:
        return self.levels[rows] * self.scales[rows, None]

    def save(self, folder: PathLike, card: str) -> None:
        names = ("language", "first", "last", "sharpness")
        arrays = ("keys", "levels", "steps", "terms", "lags", "log_prior")
        save_model(
            folder,
            _KIND,
            _FORMAT_VERSION,
            settings={name: getattr(self, name) for name in names},
            arrays={name: getattr(self, name) for name in arrays},
            card=card,
        )


def load_dating_model(folder: PathLike | None = None) -> DatingModel:
    if folder is None:
        return _shipped()
    saved = load_saved(folder, _KIND, _FORMAT_VERSION)
    return DatingModel(**saved.settings, **saved.arrays, digest=saved.digest)  # type: ignore[arg-type]


@cache
def _shipped() -> DatingModel:
    return load_dating_model(SHIPPED)


def quantised(curves: Floats) -> tuple[Ints, Floats]:
    """Levels and steps. Only a curve's shape matters, so it is centred first."""
    centred = curves - curves.mean(axis=1, keepdims=True)
    steps = np.maximum(np.abs(centred).max(axis=1) / 63, 1e-4).astype(np.float16)
    return np.round(centred / steps[:, None]).astype(np.int8), steps


def interpolation(knots: Floats | Ints, years: Floats | Ints) -> Floats:
    """The matrix that takes values at the knots to values in the years; level beyond the ends."""
    return np.array([np.interp(years, knots, unit) for unit in np.eye(len(knots))], np.float32)
