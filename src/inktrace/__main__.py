"""`python -m inktrace`."""

from inktrace.cli import run

run()
