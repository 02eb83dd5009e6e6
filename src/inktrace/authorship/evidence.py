"""How strongly a questioned text points to each of several known authors.

A text is first compared with an author's texts alone. Where there are other people's texts too,
other candidates' or a reference's, they become the background, which sharpens the comparison.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from inktrace.arrays import Bools, Floats, Ints, row_blocks
from inktrace.authorship.alone import Asked, AuthorAlone
from inktrace.authorship.lineup import Lineup
from inktrace.authorship.pieces import cut_to
from inktrace.style.counting import Counts, count_features
from inktrace.style.lexicon import Lexicon
from inktrace.style.model import StyleModel
from inktrace.workers import in_parallel

AMONG_FEW, AMONG_MANY = "known among few", "known among many"
MOST_OF_FEW = 4
"""Up to so many authors each get the slow look of `AuthorAlone`. More are background enough."""

_SHORTLIST, _OTHERS_COMPARED = 2, 10
_HALF_TRUSTED_PIECES = 4
_ALONE = -4  # its place in `Known.inputs`
_PIECE_CHARACTERS = 3000
_MOST_PIECES, _MOST_REFERENCE_PIECES, _FEWEST_PIECES = 2500, 300, 5
_CHARACTERS_AT_ONCE, _QUESTIONS_AT_ONCE = 1_000_000, 128
_SUREST_LOG10 = 2.0


@dataclass(frozen=True)
class Reference:
    """Other people's texts, measured once for any number of cases."""

    pieces: Counts
    lexicon: Lexicon

    @classmethod
    def of(cls, texts: Sequence[str], language: str, model: StyleModel) -> "Reference":
        ordered = sorted(texts)
        pieces = [piece for text in ordered for piece in cut_to(text, _PIECE_CHARACTERS)]
        kept = _evenly(len(pieces), _MOST_REFERENCE_PIECES)
        lexicon = model.lexicon(language, ordered)
        return cls(count_features([pieces[i] for i in kept], lexicon), lexicon)


class Known:
    """The texts of one or more authors, all in one language. No result depends on their order,
    nor on the other questioned texts."""

    def __init__(
        self,
        authors: Sequence[Sequence[str]],
        language: str,
        model: StyleModel,
        reference: Reference | None = None,
    ) -> None:
        self._language, self._model = language, model
        ordered = [sorted(own) for own in authors]
        works = [text for own in ordered for text in own]
        self._lexicon = reference.lexicon if reference else model.lexicon(language, works)
        self._authors = [AuthorAlone(own, language, model, self._lexicon) for own in ordered]
        self._lineup: Lineup | None = None
        if reference is None and len(authors) == 1:
            return
        self._piece_size = max(_PIECE_CHARACTERS, sum(map(len, works)) // _MOST_PIECES)
        cut = [cut_to(work, self._piece_size) for work in works]
        work_of = np.repeat(np.arange(len(works)), [len(own) for own in cut])
        author_of = np.repeat(np.arange(len(authors)), [len(own) for own in authors])[work_of]
        pieces = count_features([piece for own in cut for piece in own], self._lexicon)
        self._pooled = pieces.pooled(_runs(author_of))
        if reference:
            pieces = Counts.joined([pieces, reference.pieces])
        if len(pieces) >= _FEWEST_PIECES:
            self._lineup = Lineup(pieces, author_of, work_of, language, model)
            if self.network == AMONG_FEW:
                self._usual_alone = [
                    author.mean_ratio(_others(pieces, author_of == number))
                    for number, author in enumerate(self._authors)
                ]

    @property
    def has_background(self) -> bool:
        """Whether there was enough text by other people to weigh each author against."""
        return self._lineup is not None

    @property
    def network(self) -> str:
        """The one that weighs `inputs`."""
        return AMONG_FEW if len(self._authors) <= MOST_OF_FEW else AMONG_MANY

    def log_ratios(self, questioned: Sequence[str]) -> Floats:
        """Natural logs of how much likelier each text is by each author than by someone else of
        the same kind; a row a text. Not yet held within `surest_log10`."""
        usual = sum(map(len, questioned)) // len(questioned) + 1
        at_once = int(np.clip(_CHARACTERS_AT_ONCE // usual, 1, _QUESTIONS_AT_ONCE))
        if len(questioned) <= at_once:
            return self._weighed(questioned)
        # The first text fills the caches that the threads then share.
        first, rest = self._weighed(questioned[:1]), questioned[1:]
        blocks = (rest[at] for at in row_blocks(len(rest), at_once))
        return np.vstack([first, *in_parallel(self._weighed, blocks)])

    def inputs(self, questioned: Sequence[str]) -> Floats:
        """What the network weighs, given a background; the last axes are text and author."""
        assert self._lineup is not None
        cut = [cut_to(text, self._piece_size) for text in questioned]
        each = np.array([len(own) for own in cut])
        pieces = count_features([piece for own in cut for piece in own], self._lexicon)
        counts = pieces.pooled(np.split(np.arange(len(pieces)), np.cumsum(each)[:-1]))
        ranks = self._lineup.measure(pieces, each)
        is_few = self.network == AMONG_FEW
        alone = self._alone(questioned) if is_few else self._shortlisted(counts, ranks[0])
        lead = alone - alone.mean(axis=1, keepdims=True)
        lengths = np.log(counts.words[:, None] + 1), np.log(self._pooled.words + 1)
        beyond_others = [alone - self._usual_alone] if is_few else []
        measured = np.broadcast_arrays(*ranks, *beyond_others, alone, lead, *lengths)
        return np.array(measured, np.float32)

    def _weighed(self, questioned: Sequence[str]) -> Floats:
        if self._lineup is None:
            return self._alone(questioned)
        inputs = self.inputs(questioned)
        ratios = self._model.networks[self.network](inputs)
        if self.network == AMONG_MANY:
            return ratios
        # A background of a few pieces is mostly chance, and someone is always nearest in it.
        trust = self._lineup.others / (self._lineup.others + _HALF_TRUSTED_PIECES)
        return np.asarray(trust * ratios + (1 - trust) * inputs[_ALONE])

    def _alone(self, questioned: Sequence[str]) -> Floats:
        asked = Asked.of(questioned, self._lexicon)
        return np.column_stack([author.log_ratios(asked) for author in self._authors])

    def _shortlisted(self, texts: Counts, scores: Floats) -> Floats:
        """The engine's ratio for each text's likeliest authors. The rest get the least of those."""
        best = np.argsort(-scores, axis=1, kind="stable")[:, :_SHORTLIST]
        first, second = np.repeat(np.arange(len(texts)), _SHORTLIST), len(texts) + best.ravel()
        both = Counts.joined([texts, self._pooled])
        listed = self._model.log_ratios(both, first, second, self._language).reshape(best.shape)
        ratios = np.repeat(listed.min(axis=1, keepdims=True), scores.shape[1], axis=1)
        np.put_along_axis(ratios, best, listed, axis=1)
        return ratios


def surest_log10(model: StyleModel, language: str) -> float:
    """The strongest ratio to report: `n` measured pairs cannot show errors under 1 in `n`."""
    scores = model.held_out(language)
    if scores is None:
        return _SUREST_LOG10 / 2
    same = int(scores[1].sum())
    return min(_SUREST_LOG10, float(np.log10(min(same, scores.shape[1] - same) + 1)))


def _others(pieces: Counts, is_own: Bools) -> Counts:
    """A few pieces by other people. Where all write alike, these too get a high ratio alone with
    the author's texts, and a questioned text must beat it to say anything."""
    others = np.setdiff1d(np.arange(len(pieces)), np.flatnonzero(is_own))
    return pieces.selected(others[_evenly(len(others), _OTHERS_COMPARED)])


def _evenly(size: int, most: int) -> Ints:
    return np.unique(np.linspace(0, size - 1, most).astype(int))


def _runs(labels: Ints) -> list[Ints]:
    """The places of each run of equal labels."""
    return np.split(np.arange(len(labels)), np.flatnonzero(np.diff(labels)) + 1)
