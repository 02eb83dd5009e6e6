"""The command line: options only, one module a command."""

import errno
import gc
import io
import os
import sys
from collections.abc import Sequence

from cyclopts import App, CycloptsError, Parameter

from inktrace import __version__
from inktrace.errors import InputError
from inktrace.output.terminal import printable

_OBJECTS_A_COLLECTION = 200_000

app = App(
    name="inktrace",
    help="Who wrote a text, and where its author changes.",
    version=__version__,
    default_parameter=Parameter(negative=()),
    result_action="return_value",
    suppress_keyboard_interrupt=False,
)
app.command("inktrace.cli.score:score", help="Give a shared task's official measures.")
app.command("inktrace.cli.methods:methods", help="List the methods and their citations.")
app.command("inktrace.cli.cluster:cluster", help="Find which documents share an author.")
app.command("inktrace.cli.diarize:diarize", help="Find where the author changes in a document.")
app.command("inktrace.cli.verify:verify", help="Weigh the evidence that one person wrote a text.")
app.command("inktrace.cli.verify:attribute", help="Find which of several people wrote a text.")
app.command(
    "inktrace.cli.hard_words:hard_words", help="Mark the words that a reader will stumble on."
)
app.command("inktrace.cli.humor:humor", help="Rank replies by how funny they are.")
app.command("inktrace.cli.sentiment:sentiment", help="Say how positive each text is.")
app.command("inktrace.cli.similarity:similarity", help="Score how alike texts are in meaning.")
app.command("inktrace.cli.download:download", help="Fetch the encoders for offline use.")
app.command(
    "inktrace.cli.profile:profile", help="Predict authors' traits, with a model that you train."
)
app.command("inktrace.cli.date:date", help="Estimate when an English text was written.")
app.command("inktrace.cli.screen:screen", help="Find what to read first in a large chat log.")
app.command("inktrace.cli.ask:ask", help="Answer a question from your documents.")
app.command("inktrace.cli.train:train", help="Fit a method to labelled data, and save the model.")
app.command("inktrace.cli.read:read", help="Show the text and labels that the commands would see.")


def run() -> None:
    """The program. A command makes many objects and little cyclic garbage, and the collector's
    passes over them, on the way and at exit, would take a fifth of a short run."""
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    try:
        main()
    finally:
        gc.freeze()


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command. Exit 2 for bad input or usage; return on success."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        app(arguments, exit_on_error=False, print_error=False)
        sys.stdout.flush()
    except (InputError, CycloptsError) as error:
        print(f"inktrace: error: {printable(str(error))}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        _discard_output()
        sys.exit(141)
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
        _discard_output()
        print("inktrace: error: the disk is full. Free some space and run again.", file=sys.stderr)
        sys.exit(2)


def _discard_output() -> None:
    """Python flushes standard output once more on exit, and would complain again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
