"""Find the authors of one document's units.

All the evidence says where the authors would be. Unless the user says that there are several,
only evidence that is blind to topic says whether they are different people. An intrusion is
too short for that, so there all the evidence counts, against an alarm level of its own.
"""

from collections.abc import Sequence

import numpy as np

from inktrace.arrays import Bools, Floats, Ints
from inktrace.authorship.decisions import AuthorRange, Voices
from inktrace.authorship.distinctness import merges
from inktrace.authorship.placing import Placing
from inktrace.authorship.turns import Measured
from inktrace.blas import serial_blas
from inktrace.odds import sigmoid
from inktrace.style.model import StyleModel

_FEWEST_SUSPECTS, _MOST_SUSPECTS, _WORDS_A_SUSPECT = 3, 12, 600
_LESS_ONCE_ALARMED = 1.5


@serial_blas()
def find_voices(
    units: Sequence[str],
    language: str,
    authors: AuthorRange,
    model: StyleModel,
    *,
    paragraph_starts: Bools,
    intrusions: bool,
) -> Voices:
    """For two or more units, and a range that they can meet."""
    document = Measured.of(units, paragraph_starts, language, model)
    placing = Placing.of(document, authors.fewest, model)
    if authors.fewest > 1:
        labels, sure = placing.grouped(authors), 1.0
    else:
        intruders = _intruding_voices(placing, authors.most) if intrusions else None
        labels, sure = intruders or _distinct_voices(placing, authors.most)
    if labels.max() == 0:
        return Voices(labels, np.full(len(labels), sure))
    voices = placing.refined(labels, max(authors.fewest, 2))
    placed = sigmoid(model.networks["placed"](placing.confidence_inputs(voices)))
    return Voices(voices.labels, sure * placed)


def suspected_voices(placing: Placing, most: int | None = None) -> Ints:
    """Two or more voices, to be tested. A short document cannot support many."""
    room = placing.passages.document.counts.words.sum() // _WORDS_A_SUSPECT
    allowed = min(int(np.clip(room + 2, _FEWEST_SUSPECTS, _MOST_SUSPECTS)), most or _MOST_SUSPECTS)
    return placing.refined(placing.grouped(AuthorRange(min(3, allowed), allowed)), 2).labels


def strangeness(placing: Placing, most: int | None = None) -> tuple[Ints, Floats]:
    """Two or more voices, and each one's log odds against being the main one's author."""
    labels = placing.refined(placing.grouped(AuthorRange(2, most)), 2).labels
    words = placing.words_by_voice(labels)
    main, shares = words.sum(axis=0).argmax(), words / words.sum(axis=0)
    links = np.clip(shares.T @ placing.links @ shares[:, main], 1e-6, 1 - 1e-6)
    return labels, np.where(np.arange(len(links)) == main, -np.inf, np.log((1 - links) / links))


def _intruding_voices(placing: Placing, most: int | None) -> tuple[Ints, float] | None:
    """Once one voice is beyond the alarm level, the others need less."""
    labels, odds = strangeness(placing, most)
    excess = odds - placing.alarm_level("intrusion levels")
    if excess.max() <= 0:
        return None
    kept = np.where(excess[labels] > -_LESS_ONCE_ALARMED, labels, odds.argmin())
    return np.unique(kept, return_inverse=True)[1], float(sigmoid(excess.max()))


def _distinct_voices(placing: Placing, most: int | None) -> tuple[Ints, float]:
    """The most voices that all differ beyond the alarm level, and how sure that answer is."""
    document, model = placing.passages.document, placing.model
    level, strongest = placing.alarm_level("alarm levels"), -np.inf
    for step in merges(document, suspected_voices(placing, most), model):
        if step.log_odds > level:
            return step.labels, float(sigmoid(np.array(step.log_odds)))
        strongest = max(strongest, step.log_odds)
    return np.zeros(len(document.counts), np.int64), float(sigmoid(np.array(-strongest)))
