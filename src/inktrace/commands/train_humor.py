"""`train humor`: fit a ranker to replies that people rated."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np

from inktrace.arrays import Floats, Ints
from inktrace.commands.humor import MOST_CHARACTERS
from inktrace.commands.method_options import refuse_unused
from inktrace.commands.methods import DEFAULT, check_method
from inktrace.commands.score_humor import labels_in, prompt_numbers
from inktrace.commands.trained import Fitted, save_trained
from inktrace.content.humor import ranker
from inktrace.content.humor.features import BACKBONE, Reply, describe
from inktrace.corpus.hashtag_wars import read_hashtags
from inktrace.corpus.tables import PathLike, Table, read_table
from inktrace.corpus.tables.table import cell_text
from inktrace.errors import InputError
from inktrace.metrics.humor import ranking_measures
from inktrace.neural.encoders import Embedder
from inktrace.output.listings import ScoreResult
from inktrace.papers.resources import Resources
from inktrace.progress import track
from inktrace.saved import check_destination, kind_for

MOST_REPLIES = 100_000
_FOLDS, _NETWORK_FOLDS = 5, 3


def train_humor(
    data: PathLike,
    *,
    save: PathLike,
    method: str = DEFAULT,
    backbone: str | None = None,
    vectors: PathLike | None = None,
) -> ScoreResult:
    """`data` is a #HashtagWars folder, or a table of `text`, `prompt` and `score` or `label`."""
    check_method("humor", method)
    refuse_unused(method, **{"vectors": vectors} if method == DEFAULT else {"backbone": backbone})
    check_destination(save)
    table = read_hashtags(Path(data)) or read_table(data, ("text", "prompt"))
    replies, labels = read_rated_replies(table)
    prompts = prompt_numbers([reply.prompt for reply in replies])
    if method == DEFAULT:
        fitted = _fit_ranker(replies, labels, prompts, backbone or BACKBONE)
    else:
        fitted = _fit_network(method, replies, labels, prompts, vectors)
    brevity = -np.array([len(reply.joke) for reply in replies], float)
    baseline = ranking_measures(brevity, labels, prompts)["pair_accuracy"]
    fitted.measures["shortest_first_pair_accuracy"] = baseline
    trained_on = f"{len(replies):,} replies to {prompts.max() + 1:,} prompts"
    return save_trained(save, "humor", method, fitted, table, trained_on, "prompt")


def read_rated_replies(table: Table) -> tuple[list[Reply], Floats]:
    """Sorted, so that nothing depends on the ids or on the order of the rows."""
    given = [Reply(cell_text(row["prompt"]).strip(), cell_text(row["text"])) for row in table.rows]
    rated = sorted(zip(given, labels_in(table).tolist(), strict=True))
    if len(rated) > MOST_REPLIES or any(len(r.prompt + r.text) > MOST_CHARACTERS for r in given):
        raise InputError(
            f"{table.name}: it is past the limit of {MOST_REPLIES:,} replies of "
            f"{MOST_CHARACTERS:,} characters each. Give a sample of the short ones."
        )
    first = {reply.prompt: label for reply, label in rated}
    if len({reply.prompt for reply, label in rated if label != first[reply.prompt]}) < 2:
        raise InputError(
            f"{table.name}: there is too little to learn from. Give at least two prompts whose "
            "replies differ in their ratings."
        )
    return [reply for reply, _ in rated], np.array([label for _, label in rated])


def _fit_ranker(replies: Sequence[Reply], labels: Floats, prompts: Ints, backbone: str) -> Fitted:
    encoder = Embedder(backbone)
    features = describe(replies, encoder)
    held_out, bare = np.zeros((2, len(replies)))
    for fold in np.unique(prompts % _FOLDS):
        out = prompts % _FOLDS == fold
        one = ranker.Ranker.fitted(features, prompts, labels, np.flatnonzero(~out))
        held_out[out], bare[out] = one.scores(features)[out], one.bare_scores(features)[out]
    measures = ranking_measures(held_out, labels, prompts)
    if features.clutter.any():
        without = ranking_measures(bare, labels, prompts)
        measures |= {f"{name}_without_tags": value for name, value in without.items()}
    whole = ranker.Ranker.fitted(features, prompts, labels, np.arange(len(replies)))
    settings = {"backbone": backbone, "backbone_sha256": encoder.backbone.digest}
    return Fitted(ranker.KIND, ranker.FORMAT_VERSION, settings, asdict(whole), measures)


def _fit_network(
    method: str, replies: Sequence[Reply], labels: Floats, prompts: Ints, vectors: PathLike | None
) -> Fitted:
    from inktrace.papers.freskura import tournament

    given = Resources.of(None, vectors=vectors)
    encoded = tournament.encode(replies, method, given.vectors)
    held_out = np.zeros(len(replies))
    for fold in track(np.unique(prompts % _NETWORK_FOLDS), "Cross-validating"):
        out = prompts % _NETWORK_FOLDS == fold
        network = tournament.fit(method, encoded, labels, prompts, ~out)
        held_out[out] = tournament.play(network, encoded, prompts, out)[out]
    whole = tournament.fit(method, encoded, labels, prompts, np.ones(len(replies), bool))
    return Fitted(
        kind_for("humor", method),
        tournament.FORMAT_VERSION,
        {"resources": given.digests(), "vector_size": encoded.vector_size},
        {name: values.numpy() for name, values in whole.state_dict().items()},
        ranking_measures(held_out, labels, prompts),
    )
