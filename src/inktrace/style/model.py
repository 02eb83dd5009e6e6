"""The style engine's fitted weights, and how they are stored."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from inktrace.arrays import Floats, Ints
from inktrace.errors import InputError
from inktrace.saved import load_saved, save_model
from inktrace.style.background import Background
from inktrace.style.counting import Counts, count_features
from inktrace.style.lexicon import Lexicon, lexicon_for
from inktrace.style.migration import from_format_1
from inktrace.style.network import Network
from inktrace.style.pairs import compare

SHIPPED = Path(__file__).parent.parent / "weights" / "style"
FEATURES_VERSION = 1
"""Of the normaliser, the tokeniser, the views and their hashes, on which stored keys depend."""

_KIND, _FORMAT_VERSION = "style", 2


@dataclass(frozen=True)
class StyleModel:
    trait_weights: Floats
    """For texts in a collection: see `Usage.weights`."""
    view_weights: Floats
    """For two texts alone: see `PairSums.evidence`."""
    networks: Mapping[str, Network]
    lexicons: Mapping[str, Lexicon]
    backgrounds: Mapping[str, Background]
    tables: Mapping[str, Floats] = field(default_factory=dict)
    """Thresholds and measured scores, named by the commands that use them."""
    digest: str = ""

    @property
    def measured_languages(self) -> tuple[str, ...]:
        return tuple(sorted(self.backgrounds))

    def held_out(self, language: str) -> Floats | None:
        """Verifications by weights that had not seen the authors, a column each: the natural log
        ratio, 1 if the author was the same, and the words in the shorter side."""
        return self.tables.get(f"held out {language}")

    def lexicon(self, language: str, texts: Sequence[str]) -> Lexicon:
        return self.lexicons.get(language) or lexicon_for(language, texts)

    def count(self, texts: Sequence[str], language: str) -> Counts:
        return count_features(texts, self.lexicon(language, texts))

    def log_ratios(self, counts: Counts, first: Ints, second: Ints, language: str) -> Floats:
        """For pairs of texts, the natural log of how much likelier one author is than two."""
        sums = compare(counts, first, second, self.backgrounds.get(language))
        return self.networks[sums.network](sums.evidence(self.view_weights))

    def save(self, folder: str | Path, card: str) -> None:
        arrays = {"trait_weights": self.trait_weights, "view_weights": self.view_weights}
        arrays |= {f"tables/{name}": table for name, table in self.tables.items()}
        for group in ("networks", "lexicons", "backgrounds"):
            for name, part in getattr(self, group).items():
                arrays |= {f"{group}/{name}/{f.name}": getattr(part, f.name) for f in fields(part)}
        for name in arrays:
            if name.endswith(("/nuisance", "/spreads", "/kinds")):
                arrays[name] = arrays[name].astype(np.float16)
        settings = {"features_version": FEATURES_VERSION}
        save_model(folder, _KIND, _FORMAT_VERSION, settings=settings, arrays=arrays, card=card)


def load_model(folder: str | Path | None = None) -> StyleModel:
    """The model in `folder`, or the shipped one."""
    return _shipped() if folder is None else _load(folder)


@cache
def _shipped() -> StyleModel:
    return _load(SHIPPED)


def _load(folder: str | Path) -> StyleModel:
    saved = load_saved(folder, _KIND, _FORMAT_VERSION)
    if saved.settings["features_version"] != FEATURES_VERSION:
        raise InputError(f"{folder}: a later version of inktrace made this model. Upgrade.")
    stored = saved.arrays
    if saved.version == 1:
        stored = from_format_1(stored, load_saved(SHIPPED, _KIND, _FORMAT_VERSION).arrays)
    nested: dict[str, Any] = {"networks": {}, "lexicons": {}, "backgrounds": {}, "tables": {}}
    for name, array in stored.items():
        *parents, leaf = name.split("/")
        place = nested
        for parent in parents:
            place = place.setdefault(parent, {})
        place[leaf] = array.astype(np.float32) if array.dtype.kind == "f" else array
    for group, part in (("networks", Network), ("lexicons", Lexicon), ("backgrounds", Background)):
        nested[group] = {name: part(**arrays) for name, arrays in nested[group].items()}
    return StyleModel(**nested, digest=saved.digest)
