"""The three uses of an encoder: embedding texts, classifying them, and marking their tokens.

Each takes a hub name, a model's folder or an adapter's folder. No row's result depends on the
other rows, and a long text is read in windows to its end.
"""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from inktrace.arrays import Floats, Ints, blocks_by_size
from inktrace.errors import InputError
from inktrace.neural.adapter import is_adapter, load_adapter
from inktrace.neural.backbone import MINILM, find_backbone
from inktrace.neural.runtime import Output, Runtime
from inktrace.neural.windows import Window, Windower
from inktrace.saved import SavedModel

# Rows are tokenised about this much at a time, which bounds the memory that they take.
_CHARACTERS_AT_ONCE, _OVERHEAD_OF_A_ROW = 2_000_000, 50


@dataclass(frozen=True)
class TokenValues:
    """What the model gives for one window."""

    values: Floats
    """One row for each token of the text, or of a pair's second text."""
    offsets: Ints
    """Each token's start and end in that text."""
    first: Floats
    """The row of the window's opening token, where a reader puts "no answer"."""


class Encoder:
    _first_token_only: ClassVar[bool] = False
    _architecture: ClassVar[str] = ""

    def __init__(self, model: str | os.PathLike[str] = MINILM, *, int8: bool = True) -> None:
        self.adapter: SavedModel | None
        self.backbone, self.adapter = (
            load_adapter(model) if is_adapter(model) else (find_backbone(model), None)
        )
        self.settings: Mapping[str, Any] = self.adapter.settings if self.adapter else {}
        self._int8 = int8
        built_as = " ".join(self.backbone.config.get("architectures") or ["bare encoder"])
        if not self.adapter and self._architecture not in built_as:
            raise InputError(
                f"{model}: this is a {built_as}. Give a model made For{self._architecture}."
            )
        self.windower = Windower(self.backbone, self.settings.get("window", self.backbone.window))

    @property
    def digests(self) -> dict[str, str]:
        """The hashes of its weights, for provenance."""
        adapter = {"adapter": self.adapter.digest} if self.adapter else {}
        return {self.backbone.name: self.backbone.digest, **adapter}

    @cached_property
    def runtime(self) -> Runtime:
        """Built and cached on disk at first use."""
        return Runtime(
            self.backbone, self.adapter, first_token_only=self._first_token_only, int8=self._int8
        )

    def prepare(self) -> None:
        """Build the runnable form now."""
        _ = self.runtime

    def _means(
        self,
        texts: Sequence[str],
        seconds: Sequence[str] | None,
        output: Output,
        pool: Callable[[Floats], Floats],
    ) -> Floats:
        """Each row's mean over its windows, weighted by their lengths."""
        if not len(texts):
            return self._means([""], None, output, pool)[:0]
        means = []
        for rows in _blocks(texts, seconds):
            windows = self.windower.cut(texts[rows], None if seconds is None else seconds[rows])
            values = np.array(self.runtime.run(windows, output, pool))
            lengths = np.array([[len(window.ids)] for window in windows], np.float32)
            starts = np.flatnonzero(np.diff([window.row for window in windows], prepend=-1))
            totals = np.add.reduceat(values * lengths, starts)
            means.append(totals / np.add.reduceat(lengths, starts))
        return np.concatenate(means)

    def _by_token(
        self, windows: Sequence[Window], rows: int, output: Output
    ) -> list[list[TokenValues]]:
        found: list[list[TokenValues]] = [[] for _ in range(rows)]
        for window, values in zip(windows, self.runtime.run(windows, output), strict=True):
            assert window.offsets is not None
            found[window.row].append(TokenValues(values[window.text], window.offsets, values[0]))
        return found


class Embedder(Encoder):
    def embed(self, texts: Sequence[str]) -> Floats:
        """One vector of unit length a text."""
        pool = _first_token if self.backbone.pools_first_token else _mean_token
        vectors = self._means(texts, None, "states", pool)
        vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)
        return vectors

    def token_states(self, texts: Sequence[str]) -> list[TokenValues]:
        """The last layer's state of every token of each text, its windows joined."""
        windows = self.windower.cut(texts, offsets=True)
        return [
            TokenValues(
                np.concatenate([part.values for part in parts]),
                np.concatenate([part.offsets for part in parts]),
                parts[0].first,
            )
            for parts in self._by_token(windows, len(texts), "states")
        ]


class Classifier(Encoder):
    """A classifier or regressor of single texts, or of pairs (a cross-encoder)."""

    _first_token_only = True
    _architecture = "SequenceClassification"

    def logits(self, texts: Sequence[str], seconds: Sequence[str] | None = None) -> Floats:
        """One row a text or pair, before any softmax or sigmoid."""
        return self._means(texts, seconds, "logits", _first_token)

    def features(self, texts: Sequence[str], seconds: Sequence[str] | None = None) -> Floats:
        """The states that its head reads, on which another head can be fitted."""
        return self._means(texts, seconds, "states", _first_token)


class SpanReader(Encoder):
    """A model with a head on every token, as for extractive question answering."""

    _architecture = "QuestionAnswering"

    def logits(
        self, questions: Sequence[str], passages: Sequence[str], overlap: int = 64
    ) -> list[list[TokenValues]]:
        """For each pair, its windows, whose columns are the start and end logits."""
        windows = self.windower.cut(questions, passages, overlap=overlap, offsets=True)
        return self._by_token(windows, len(questions), "logits")


def _blocks(texts: Sequence[str], seconds: Sequence[str] | None) -> list[slice]:
    sizes = np.array([len(text) + _OVERHEAD_OF_A_ROW for text in texts])
    if seconds is not None:
        sizes += [len(text) for text in seconds]
    return blocks_by_size(sizes, _CHARACTERS_AT_ONCE)


def _first_token(values: Floats) -> Floats:
    return values[:, 0].copy()


def _mean_token(values: Floats) -> Floats:
    return np.asarray(values.mean(axis=1))
