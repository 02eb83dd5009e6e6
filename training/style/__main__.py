"""Fit the style engine: one set of weights for each fold, then the shipped ones.

python -m training.style --data DATA [--folds a b c shipped] [--stages ...]

Each fold is saved after every stage, so a run can be repeated from any stage on.
"""

import argparse
import shutil
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

from inktrace.style.lexicon import lexicon_for
from inktrace.style.model import SHIPPED, StyleModel, load_model
from training.corpora import training_corpora
from training.style.crowds import fit_crowds
from training.style.folds import (
    FOLDS,
    LEFT_OUT,
    SHIPPED_FOLD,
    backgrounds_of,
    corpora_of,
    settings_of,
)
from training.style.known import fit_known, held_out_scores
from training.style.links import fit_links
from training.style.pairs import fit_pairs
from training.style.voices import fit_distinctness, fit_placing
from training.style.weights import fit_trait_weights

_CARD = Path(__file__).with_name("card.md")


def _start(_: StyleModel | None, data: Path, fold: str) -> StyleModel:
    backgrounds = backgrounds_of(data, fold)
    lexicons = {language: lexicon_for(language, []) for language in backgrounds}
    model = StyleModel(np.empty(0), np.empty(0), {}, lexicons, backgrounds)
    return replace(model, trait_weights=fit_trait_weights(model, settings_of(data, fold)))


def _measure(model: StyleModel, data: Path, fold: str) -> StyleModel:
    """A fold is measured on what it left out. The shipped weights quote all the folds."""
    if fold == SHIPPED_FOLD:
        others = [load_model(FOLDS / other) for other in LEFT_OUT if other != fold]
        found = [(code, other.held_out(code)) for other in others for code in model.backgrounds]
    else:
        unseen = [c for c in training_corpora(data).values() if c.kind in LEFT_OUT[fold]]
        found = [(corpus.language, held_out_scores(model, corpus)) for corpus in unseen]
    found = [(code, scores) for code, scores in found if scores is not None]
    tables = {
        f"held out {code}": np.hstack([s for c, s in found if c == code]) for code, _ in found
    }
    return replace(model, tables={**model.tables, **tables})


_STAGES: dict[str, Callable[..., StyleModel]] = {
    "start": _start,
    "pairs": lambda model, data, fold: fit_pairs(model, settings_of(data, fold)),
    "links": lambda model, data, fold: fit_links(
        model, settings_of(data, fold), corpora_of(data, fold)
    ),
    "crowds": lambda model, data, fold: fit_crowds(model, settings_of(data, fold), data),
    "known": lambda model, data, fold: fit_known(model, settings_of(data, fold)),
    "placing": lambda model, data, fold: fit_placing(model, settings_of(data, fold), data),
    "distinctness": lambda model, data, fold: fit_distinctness(model, settings_of(data, fold)),
    "measure": _measure,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds the corpora in card.md")
    parser.add_argument("--folds", nargs="+", choices=LEFT_OUT, default=list(LEFT_OUT))
    parser.add_argument("--stages", nargs="+", choices=_STAGES, default=list(_STAGES))
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    for fold in arguments.folds:
        for stage in arguments.stages:
            started = time.monotonic()
            model = None if stage == "start" else load_model(FOLDS / fold)
            _STAGES[stage](model, arguments.data, fold).save(FOLDS / fold, _CARD.read_text("utf-8"))
            print(f"{fold}: {stage} took {time.monotonic() - started:.0f} s", flush=True)
        if fold == SHIPPED_FOLD:
            shutil.copytree(FOLDS / fold, SHIPPED, dirs_exist_ok=True)


if __name__ == "__main__":
    main()
