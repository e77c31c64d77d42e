"""The `spacy-attr` command. Commands import spaCy only when they run, so that help is quick."""

import typer

from .annotate import annotate
from .evaluate import evaluate
from .messages import reporting_errors
from .render import render
from .train import train

app = typer.Typer(
    help="Find what a product is (its head) and which attribute each of its modifiers sets.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for _command in (annotate, train, evaluate, render):
    app.command()(reporting_errors(_command))
