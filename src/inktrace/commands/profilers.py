"""Training, saving and loading the profiler behind each `profile --method`."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Protocol

from inktrace.arrays import Ints
from inktrace.authorship.profiling.findings import Findings
from inktrace.authorship.profiling.linear import LinearProfiler
from inktrace.authorship.profiling.traits import Guesses, Trait
from inktrace.commands.methods import DEFAULT
from inktrace.corpus.tables import PathLike
from inktrace.papers.resources import Resources, check_trained_with
from inktrace.runs import once_a_run
from inktrace.saved import kind_for, load_saved, save_model
from inktrace.style.model import FEATURES_VERSION

_FORMAT_VERSION = 1


class Profiler(Protocol):
    def guess(self, texts: Sequence[str]) -> list[Guesses]: ...

    def arrays(self) -> Mapping[str, Any]: ...


@dataclass(frozen=True)
class ProfileModel:
    profiler: Profiler
    language: str
    short_characters: int
    """A text under this length is much shorter than the training authors'."""
    traits: Sequence[Findings]
    digest: str = ""


def train_profiler(
    method: str,
    texts: Sequence[str],
    language: str,
    traits: Sequence[Trait],
    folds: Sequence[Ints],
    resources: Resources,
) -> tuple[Profiler, list[Guesses]]:
    """The profiler, and for each trait its guesses for the authors when held out."""
    if method == DEFAULT:
        return LinearProfiler.train(texts, language, traits, folds)
    from inktrace.papers.profiling.profiler import PaperProfiler

    return PaperProfiler.train(method, texts, traits, folds, resources)


def save_profile_model(
    folder: PathLike, method: str, model: ProfileModel, resources: Resources, card: str
) -> None:
    settings = {
        "features_version": FEATURES_VERSION,
        "language": model.language,
        "short_characters": model.short_characters,
        "resources": resources.digests(),
        "traits": [asdict(findings) for findings in model.traits],
    }
    arrays = model.profiler.arrays()
    save_model(
        folder,
        kind_for("profile", method),
        _FORMAT_VERSION,
        settings=settings,
        arrays=arrays,
        card=card,
    )


@once_a_run
def load_profile_model(folder: PathLike, method: str, resources: Resources) -> ProfileModel:
    saved = load_saved(folder, kind_for("profile", method), _FORMAT_VERSION)
    settings = saved.settings
    check_trained_with(folder, settings["resources"], resources.digests())
    traits = [Findings(**findings) for findings in settings["traits"]]
    profiler: Profiler
    if method == DEFAULT:
        profiler = LinearProfiler.from_arrays(saved.arrays, len(traits))
    else:
        from inktrace.papers.profiling.profiler import PaperProfiler

        profiler = PaperProfiler.from_arrays(method, saved.arrays, resources)
    return ProfileModel(
        profiler, settings["language"], settings["short_characters"], traits, saved.digest
    )
