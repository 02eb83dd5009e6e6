"""Training, saving and loading the screener behind each `screen --method`."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Protocol

from inktrace.arrays import Bools, Floats, Ints
from inktrace.commands.methods import DEFAULT
from inktrace.content.screening.decision import Curve, Goal
from inktrace.content.screening.evidence import Evidence, LineScreener
from inktrace.corpus.chats import ChatLog
from inktrace.corpus.tables import PathLike
from inktrace.saved import kind_for, load_saved, save_model
from inktrace.style.model import FEATURES_VERSION

_FORMAT_VERSION = 1


class Screener(Protocol):
    def evidence(self, log: ChatLog) -> Evidence: ...

    def arrays(self) -> Mapping[str, Any]: ...


@dataclass(frozen=True)
class ScreenModel:
    screener: Screener
    calibration: Floats
    curve: Curve
    goal: Goal
    line_cut: float
    flagged_share: float
    """Of the training participants. The probabilities assume about the same."""
    digest: str = ""


def train_screener(
    method: str, log: ChatLog, flagged: Bools, folds: Ints, *, pairs_only: bool
) -> tuple[Screener, Evidence]:
    if method == DEFAULT:
        return LineScreener.train(log, flagged, folds)
    from inktrace.papers.sitnik import Sitnik

    return Sitnik.train(method, log, flagged, folds, pairs_only=pairs_only)


def save_screen_model(folder: PathLike, method: str, model: ScreenModel, card: str) -> None:
    settings = {
        "features_version": FEATURES_VERSION,
        "goal": asdict(model.goal),
        "line_cut": model.line_cut,
        "flagged_share": model.flagged_share,
    }
    arrays = {**model.screener.arrays(), **vars(model.curve), "calibration": model.calibration}
    save_model(
        folder,
        kind_for("screen", method),
        _FORMAT_VERSION,
        settings=settings,
        arrays=arrays,
        card=card,
    )


def load_screen_model(folder: PathLike, method: str) -> ScreenModel:
    saved = load_saved(folder, kind_for("screen", method), _FORMAT_VERSION)
    arrays, settings = saved.arrays, saved.settings
    screener: Screener
    if method == DEFAULT:
        screener = LineScreener.from_arrays(arrays)
    else:
        from inktrace.papers.sitnik import Sitnik

        screener = Sitnik.from_arrays(method, arrays)
    return ScreenModel(
        screener,
        arrays["calibration"],
        Curve(arrays["thresholds"], arrays["precisions"], arrays["recalls"]),
        Goal(**settings["goal"]),
        settings["line_cut"],
        settings["flagged_share"],
        saved.digest,
    )
