"""Training on pairs for one epoch, and ranking by the number of pairs won."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np

from inktrace.arrays import Bools, Floats, Ints
from inktrace.content.humor.features import Reply
from inktrace.content.sentiment.tweets import HASHTAG, MENTION, URL, plain_characters
from inktrace.corpus.tables import PathLike
from inktrace.errors import InputError, needs_extra
from inktrace.papers.freskura.network import CHARACTERS, VARIANTS, Network
from inktrace.papers.resources import Resources, check_trained_with
from inktrace.papers.word_vectors import pretrained_vectors
from inktrace.saved import kind_for, load_saved

with needs_extra("train", "The method freskura"):
    import torch

FORMAT_VERSION = 1
MOST_REPLIES = 2000
_TOKEN = re.compile(r"\w+(?:'\w+)?|\S")
_LETTERS_A_WORD, _LEARNING_RATE, _BLOCK = 16, 0.0002, 10


@dataclass(frozen=True)
class Encoded:
    tweets: list[torch.Tensor]
    """Each tweet's words, as rows of the two tables. Row 0 is padding."""
    vectors: torch.Tensor
    spellings: torch.Tensor

    @property
    def vector_size(self) -> int:
        return self.vectors.shape[1]

    def read_by(self, network: Network, rows: Ints) -> torch.Tensor:
        tweets = [self.tweets[row] for row in rows]
        words = torch.nn.utils.rnn.pad_sequence(tweets, batch_first=True)
        lengths = torch.tensor([len(tweet) for tweet in tweets])
        return network.read(self.vectors[words], self.spellings[words], lengths)


def encode(replies: Sequence[Reply], method: str, vectors: Path | None) -> Encoded:
    _check_contests([reply.prompt for reply in replies], method)
    tweets = [_tokens(reply.text) for reply in replies]
    words = ["", *sorted({word for tweet in tweets for word in tweet})]
    table = np.zeros((len(words), 0))
    if VARIANTS[method].words:
        lower = [word.lower() for word in words]
        found = pretrained_vectors(vectors, lower[1:])
        table = np.array([found[w] if w in found else np.zeros(found.vector_size) for w in lower])
        # The learning rate is meant for vectors of about the length of GloVe's.
        table *= 5 / np.maximum(np.linalg.norm(table, axis=1, keepdims=True), 1e-9)
    spellings = np.zeros((len(words), _LETTERS_A_WORD), int)
    for row, word in enumerate(words):
        codes = [min(max(ord(letter), 1), CHARACTERS - 1) for letter in word[:_LETTERS_A_WORD]]
        spellings[row, : len(codes)] = codes
    rows = {word: row for row, word in enumerate(words)}
    return Encoded(
        [torch.tensor([rows[word] for word in tweet] or [0]) for tweet in tweets],
        torch.tensor(table, dtype=torch.float32),
        torch.tensor(spellings),
    )


def fit(method: str, encoded: Encoded, labels: Floats, prompts: Ints, used: Bools) -> Network:
    """Each pair with different labels is seen once, in both orders."""
    random = np.random.default_rng(0)
    blocks = list(_blocks(labels, prompts, used, random))
    with torch.random.fork_rng():
        torch.manual_seed(0)
        network = Network(VARIANTS[method], encoded.vector_size)
        optimiser = torch.optim.Adam(network.parameters(), _LEARNING_RATE)
        for number in random.permutation(len(blocks)):
            some, others = blocks[number]
            a, b = encoded.read_by(network, np.append(some, others)).tensor_split([len(some)])
            losses = torch.nn.functional.softplus(
                torch.stack([-network.compare(a, b), network.compare(b, a).T])
            )
            loss = losses[:, torch.tensor(labels[some, None] > labels[others])].sum() / _BLOCK**2
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            optimiser.step()
    return network.eval()


def play(network: Network, encoded: Encoded, prompts: Ints, used: Bools) -> Floats:
    """The share of its pairs that each reply wins. The odds decide between equal shares."""
    shares = np.zeros(len(prompts))
    with torch.inference_mode():
        for prompt in np.unique(prompts[used]):
            rows = np.flatnonzero(prompts == prompt)
            batches = np.array_split(rows, len(rows) // 100 + 1)
            tweets = torch.cat([encoded.read_by(network, batch) for batch in batches])
            odds = torch.cat([network.compare(some, tweets) for some in torch.split(tweets, 100)])
            lead = odds - odds.T
            wins = (lead > 0).sum(1) + lead.sigmoid().mean(1)
            shares[rows] = wins.numpy() / len(rows)
    return shares


@dataclass(frozen=True)
class Tournament:
    method: str
    network: Network
    vectors: Path | None
    digests: dict[str, str]

    def rate(self, replies: Sequence[Reply]) -> Floats:
        encoded = encode(replies, self.method, self.vectors)
        prompts = np.unique([reply.prompt for reply in replies], return_inverse=True)[1]
        return play(self.network, encoded, prompts, np.ones(len(replies), bool))


def load_tournament(folder: PathLike, method: str, vectors: PathLike | None) -> Tournament:
    saved = load_saved(folder, kind_for("humor", method), FORMAT_VERSION)
    given = Resources.of(None, vectors=vectors)
    check_trained_with(folder, saved.settings["resources"], given.digests())
    network = Network(VARIANTS[method], saved.settings["vector_size"])
    network.load_state_dict({name: torch.tensor(values) for name, values in saved.arrays.items()})
    return Tournament(method, network.eval(), given.vectors, {method: saved.digest})


def _tokens(text: str) -> list[str]:
    """As in GloVe's Twitter vocabulary, one token stands for every link, handle or hashtag."""
    return _TOKEN.findall(
        HASHTAG.sub(" # ", MENTION.sub(" @ ", URL.sub(" url ", plain_characters(text))))
    )


def _blocks(
    labels: Floats, prompts: Ints, used: Bools, random: np.random.Generator
) -> Iterator[tuple[Ints, Ints]]:
    """Batches of pairs: some replies that beat another, against some that lose to another."""
    for prompt in np.unique(prompts[used]):
        rows = random.permutation(np.flatnonzero(prompts == prompt))
        own = labels[rows]
        sides = (rows[own > own.min()], rows[own < own.max()])
        parts = [[side[at : at + _BLOCK] for at in range(0, len(side), _BLOCK)] for side in sides]
        yield from ((some, others) for some, others in product(*parts))


def _check_contests(prompts: Sequence[str], method: str) -> None:
    names, sizes = np.unique(prompts, return_counts=True)
    if sizes.max() > MOST_REPLIES:
        raise InputError(
            f"The prompt {str(names[sizes.argmax()])!r} has {sizes.max():,} replies, and {method} "
            f"compares every pair of at most {MOST_REPLIES:,}. Use the default method."
        )
